// A GPU's kernels that start and shade paths: a thread for each.
#include "gridlight/for_each.h"
#include "render/trace/paths.h"
#include "render/trace/stages.h"

namespace gridlight::trace::cuda {
namespace {

struct StartPath {
    Wave wave;

    GRIDLIGHT_HD void operator()(Index at) const {
        const auto slot = static_cast<std::int32_t>(at.x);
        scalar::start_path(wave, true, slot, corner_of(wave.first_pixel + (slot >> wave.sample_bits), wave.width));
    }
};

struct ShadeHit {
    Wave wave;

    GRIDLIGHT_HD void operator()(Index at) const {
        const auto index = static_cast<std::int32_t>(at.x);
        const RayHit hit = wave.queues.hits[index];
        if (hit.triangle < 0) return scalar::leave_scene(wave, true, index);
        const Owner owner = wave.scene.owners.of(hit);
        scalar::meet_surface(wave, true, index, owner.part, owner.face, {hit.barycentrics.x, hit.barycentrics.y},
                             hit.t);
    }
};

}  // namespace

void start_paths(const Device& device, const Wave& wave) {
    for_each(device, {wave.path_count()}, StartPath{wave});
}

void shade_hits(const Device& device, const Wave& wave, std::uint32_t count, std::optional<Shape> block) {
    // A block's registers are held until its slowest warp ends.
    constexpr Shape small_block{128};
    for_each(device, {count}, ShadeHit{wave}, {.block = block ? Shape{static_cast<int>(block->count())} : small_block});
}

}  // namespace gridlight::trace::cuda
