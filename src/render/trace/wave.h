// A wave is some samples of some pixels, whose paths advance together one segment at a time. This is what its kernels
// are given.
#pragma once

#include <cstdint>

#include "gridlight/ray.h"
#include "render/trace/lens.h"
#include "shade/sampling/tables.h"

namespace gridlight::trace {

/// A triangle of a part.
struct Owner {
    std::int32_t part, face;
};

/// From what a ray has hit to what is shaded. Instance 0 is one mesh with the triangles of all parts that are copied.
struct Owners {
    const std::int32_t* copied_parts;     ///< For each of its triangles.
    const std::int32_t* first_triangles;  ///< For each part.
    const std::int32_t* instanced_parts;  ///< For each instance.

    GRIDLIGHT_INLINE Owner of(const RayHit& hit) const {
        if (hit.instance != 0) return {instanced_parts[hit.instance], hit.triangle};
        const std::int32_t part = copied_parts[hit.triangle];
        return {part, hit.triangle - first_triangles[part]};
    }
};

/// What a scene needs of the tracer. What it lacks costs nothing.
struct Features {
    bool culls, has_holes, transmits, has_panes, mirrors;
};

struct TracedView {
    shade::SceneView shading;
    shade::LightsView lights;
    Owners owners;
    Features features;
};

/// What a path has been through.
struct alignas(FourWords) Path {
    Vec3 throughput;
    float density;      ///< Of the direction that it last scattered in.
    std::int32_t slot;  ///< Its pixel's number in the wave, and in the low bits its sample's.
    std::int32_t bounces;
    std::int32_t flags;
    float medium;  ///< The part whose volume it is in, or -1.
};

/// It has been reflected by nothing, so it ends at the background and not at the environment.
constexpr std::int32_t sees_background = 1;
/// A shading normal has sent it into the face that it was to leave, which is therefore flat when it is met again.
constexpr std::int32_t meets_again = 2;
/// It has been scattered widely.
constexpr std::int32_t is_diffuse = 4;

/// A shadow ray stops short of its light by more than the error of a hit's distance.
constexpr float shadow_reach = 1 - 0x1p-12F;

/// Light that a path gets unless its shadow ray is blocked.
struct alignas(FourWords) Connection {
    Vec3 light;
    std::int32_t slot;
};

/// What one path adds to its pixel.
struct alignas(FourWords) Gathered {
    Vec3 light;
    float missed;  ///< 1 if the camera's ray sees the background itself.
};

struct PathQueue {
    Ray* rays;
    Path* paths;
};

/// A GPU serves the atomics on one line of its cache in turn, so each has its own.
struct Counts {
    alignas(128) std::uint32_t paths;
    alignas(128) std::uint32_t connections;
};

/// A wave's memory. Each array has room for all its paths.
struct Queues {
    PathQueue current, next;
    RayHit* hits;
    Ray* shadow_rays;
    Connection* connections;
    std::uint8_t* is_blocked;
    Counts* counts;  ///< Of `next` and the connections.
    // For each slot.
    Gathered* gathered;
    Vec3* backgrounds;  ///< How much of the background shows through glass. Null unless that is kept apart.
};

struct Wave {
    TracedView scene;
    Lens lens;
    int width;  ///< Of the image.
    std::uint32_t seed;
    int most_bounces;
    bool shows_environment;  ///< As the background.

    std::int32_t first_pixel, pixel_count;  ///< Row-major, in the image.
    std::int32_t first_sample;
    int sample_bits;  ///< Each pixel has 2 to this power samples, side by side so that their rays are alike.
    int segment;      ///< How many rays each of the current paths has behind it.
    Queues queues;

    GRIDLIGHT_INLINE int path_count() const { return pixel_count << sample_bits; }
};

/// What a path draws random numbers for, at each segment.
enum class Draw : std::uint32_t { pixel, lens, light_kind, light, lobe, direction, survival, coverage, shadow, count };

GRIDLIGHT_INLINE std::uint32_t dimension_of(Draw draw, int segment) {
    return static_cast<std::uint32_t>(draw) + static_cast<std::uint32_t>(Draw::count) * segment;
}

}  // namespace gridlight::trace
