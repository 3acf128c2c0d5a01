// A GPU's kernels that have a thread for each pixel: deep iteration, and colouring.
#include "fractal/kernels.h"
#include "fractal/lanes.h"
#include "gridlight/for_each.h"

namespace gridlight::fractal::cuda {
namespace {

template <class Sample>
struct RunDeep {
    DeepJob<Sample> job;

    GRIDLIGHT_HD void operator()(Index at) const {
        const scalar::Two<int> pixel{static_cast<int>(at.x), static_cast<int>(at.y)};
        scalar::escape::deliver(job.window, true, pixel, scalar::escape::DeepOrbit<Sample>(job, pixel).run());
    }
};

struct ColorPixel {
    ColorJob job;

    GRIDLIGHT_HD void operator()(Index at) const {
        const std::int32_t color = scalar::escape::pixel_color(job, static_cast<int>(at.x), static_cast<int>(at.y));
        reinterpret_cast<std::int32_t*>(job.pixels)[at.y * job.width + at.x] = color;
    }
};

}  // namespace

template <class Sample>
void iterate(const Device& device, const DeepJob<Sample>& job, std::optional<Shape> block) {
    // The pixels of a warp lie close together, and so keep in step.
    constexpr Shape two_patches{patch_width, 2 * patch_height};
    for_each(device, {job.window.width, job.window.rows}, RunDeep<Sample>{job}, {.block = block.value_or(two_patches)});
}

void color(const Device& device, const ColorJob& job) {
    for_each(device, {job.width, job.rows}, ColorPixel{job});
}

template void iterate(const Device&, const DeepJob<std::uint32_t>&, std::optional<Shape>);
template void iterate(const Device&, const DeepJob<Escape>&, std::optional<Shape>);

}  // namespace gridlight::fractal::cuda
