// The steps of a wave. On the CPU each runs on the calling thread.
#pragma once

#include <optional>

#include "gridlight/launch.h"
#include "gridlight/ray_scene.h"
#include "render/trace/wave.h"

namespace gridlight::trace {

/// The first `count` of the current paths get their hits.
void find_hits(const Device& device, const RayScene& trees, const Wave& wave, std::uint32_t count);
/// The first `count` connections add the light that gets through.
void add_unblocked_light(const Device& device, const RayScene& trees, const Wave& wave, std::uint32_t count);
/// The same hits as the rasteriser's passes other than colour have: of any surface that is not cut away.
void find_surfaces(const Device& device, const RayScene& trees, const TracedView& scene, std::span<const Ray> rays,
                   RayHit* hits);

// start_paths() fills the current queue from the camera. shade_hits() empties it, into the next one and the
// connections.

namespace cpu {
void start_paths(const Wave& wave);
void shade_hits(const Wave& wave, std::uint32_t count);

/// Its wave then stays in the L2 cache.
constexpr int most_paths = 2048;
}  // namespace cpu

namespace cuda {
void start_paths(const Device& device, const Wave& wave);
void shade_hits(const Device& device, const Wave& wave, std::uint32_t count, std::optional<Shape> block);
}  // namespace cuda

/// For a for_each over the items of a wave.
inline LaunchOptions within_wave(const Device& device, int count) {
    return {.block = device.is_cuda() ? std::nullopt : std::optional(Shape{count})};
}

}  // namespace gridlight::trace
