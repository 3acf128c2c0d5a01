// Traces a wave's rays, each batch with the lightest filter that its scene allows.
#include "bvh/trace.h"
#include "bvh/triangle_test.h"
#include "gridlight/for_each.h"
#include "render/trace/filters.h"
#include "render/trace/stages.h"

namespace gridlight::trace {
namespace {

static_assert(shadow_reach < 1 - bvh::t_tolerance);

struct AddIfUnblocked {
    Queues queues;

    GRIDLIGHT_HD void operator()(Index at) const {
        if (queues.is_blocked[at.x] != 0) return;
        const Connection connection = queues.connections[at.x];
        queues.gathered[connection.slot].light += connection.light;
    }
};

}  // namespace

void find_hits(const Device& device, const RayScene& trees, const Wave& wave, std::uint32_t count) {
    const auto trace_with = [&](const auto& filter) {
        bvh::trace(device, trees.view(), {wave.queues.current.rays, count}, bvh::ClosestHits{wave.queues.hits}, filter);
    };
    const Features& features = wave.scene.features;
    if (features.culls || features.has_holes || features.transmits) return trace_with(MeetByChance{wave});
    trace_with(bvh::KeepAll{});
}

void add_unblocked_light(const Device& device, const RayScene& trees, const Wave& wave, std::uint32_t count) {
    const auto trace_with = [&](const auto& filter) {
        bvh::trace(device, trees.view(), {wave.queues.shadow_rays, count}, bvh::AnyHits{wave.queues.is_blocked},
                   filter);
    };
    if (wave.scene.features.has_panes) {
        trace_with(BlockByChance<true>{wave});
    } else if (wave.scene.features.has_holes) {
        trace_with(BlockByChance<false>{wave});
    } else {
        trace_with(bvh::KeepAll{});
    }
    for_each(device, {count}, AddIfUnblocked{wave.queues}, within_wave(device, static_cast<int>(count)));
}

void find_surfaces(const Device& device, const RayScene& trees, const TracedView& scene, std::span<const Ray> rays,
                   RayHit* hits) {
    bvh::trace(device, trees.view(), {rays.data(), static_cast<std::uint32_t>(rays.size())}, bvh::ClosestHits{hits},
               KeepVisible{scene.owners, scene.shading.parts});
}

}  // namespace gridlight::trace
