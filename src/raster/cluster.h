// A cluster of a prepared mesh: neighbouring triangles with their own copy of the vertices, each transformed once.
#pragma once

#include <cmath>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "raster/scalar_math.h"

namespace gridlight::raster {

/// A patch of 128 vertices has about 200 triangles. Both are whole warps.
constexpr int cluster_vertices = 128;
constexpr int cluster_triangles = 224;

struct alignas(8) ClusterTriangle {
    std::uint32_t slots;  ///< Of its three vertices, a byte each.
    std::uint32_t index;  ///< In the mesh.

    GRIDLIGHT_INLINE std::uint32_t slot(int corner) const { return slots >> (8 * corner) & 0xFF; }
};

/// Spare vertex slots repeat the first vertex and spare triangles are that one point, so nothing has to be counted.
struct alignas(64) Cluster {
    float x[cluster_vertices], y[cluster_vertices], z[cluster_vertices];
    ClusterTriangle triangles[cluster_triangles];
};

/// Not finite if a vertex is not.
struct ClusterBounds {
    Vec3 center, half_size;
    Vec3 normal;  ///< Roughly the mean of its triangles', of any length.
};

/// On a closed surface, clusters that face away lie behind the others. This only picks the order of drawing.
GRIDLIGHT_INLINE bool faces_away(const ClusterBounds& bounds, const Vec4& eye) {
    return glm::dot(bounds.normal, Vec3(eye) - bounds.center * eye.w) < 0;
}

/// Whether to test a cluster against what is drawn in its box. A few samples are drawn about as fast as they are read,
/// and very many are seldom all hidden.
GRIDLIGHT_INLINE bool is_worth_testing(Box box, bool is_facing_away) {
    constexpr int fewest_facing = 128, fewest_away = 16, most = 4096;
    return box.area() >= (is_facing_away ? fewest_away : fewest_facing) && box.area() <= most;
}

enum class Placing {
    out_of_view,  ///< None of the triangles can reach the image.
    unclipped,    ///< No vertex needs clipping.
    unknown,
};

GRIDLIGHT_INLINE Placing placing_of(const ClusterBounds& bounds, const ClipMatrix& to_clip, Size size) {
    // Well above the rounding error of a transformed vertex, over the sum of its terms' magnitudes.
    constexpr float tolerance = 0x1p-19F;
    const Vec3 center = bounds.center;
    const Vec3 reach = bounds.half_size + (glm::abs(center) + bounds.half_size) * tolerance;
    struct Interval {
        float low, high;
    };
    const auto interval_of = [&](const Vec4& row) {
        const float middle = fmaf(row.x, center.x, fmaf(row.y, center.y, fmaf(row.z, center.z, row.w)));
        const float radius = fmaf(fabsf(row.x), reach.x,
                                  fmaf(fabsf(row.y), reach.y, fmaf(fabsf(row.z), reach.z, fabsf(row.w) * tolerance)));
        return Interval{middle - radius, middle + radius};
    };
    const Interval x = interval_of(to_clip.x), y = interval_of(to_clip.y), z = interval_of(to_clip.z),
                   w = interval_of(to_clip.w);

    // The image's sides are each moved out by a pixel. Every comparison is false for a NaN.
    const auto misses = [&](Interval along, int pixels) {
        return along.high < -subpixels * w.high || along.low > static_cast<float>((pixels + 1) * subpixels) * w.high;
    };
    if (w.high < 0 || z.high < 0 || z.low > w.high || misses(x, size.width) || misses(y, size.height))
        return Placing::out_of_view;
    const bool is_unclipped = scalar::needs_no_clipping({x.low, y.low, z.low, w.low}) &&
                              scalar::needs_no_clipping({x.high, y.high, z.high, w.low}) && w.high <= greatest_w;
    return is_unclipped ? Placing::unclipped : Placing::unknown;
}

}  // namespace gridlight::raster
