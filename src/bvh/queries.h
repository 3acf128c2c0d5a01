// The public queries, on a tree.
#pragma once

#include "bvh/tree.h"
#include "grid/algorithms.h"
#include "gridlight/ray_scene.h"

namespace gridlight::bvh {

/// An instance's AlphaMask, for kernels. Without alpha it has no holes.
struct Stencil {
    const Triangle* triangles;
    const Vec2* uvs;
    const std::uint8_t* alpha;
    Size size;
    std::uint8_t cutoff;
};

struct Queries {
    const Device& device;
    const TreeView& tree;
    const Stencil* stencils;  ///< One for each instance, or null if none has holes.

    void closest_hits(std::span<const Ray> rays, RayHit* hits) const;
    void any_hits(std::span<const Ray> rays, std::uint8_t* is_hit) const;
    HitLists all_hits(std::span<const Ray> rays) const;
    void closest_points(std::span<const Vec3> points, ClosestPoint* closest, float max_distance) const;
};

}  // namespace gridlight::bvh
