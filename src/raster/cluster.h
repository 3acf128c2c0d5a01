// A cluster of a prepared mesh: neighbouring triangles with their own copy of the vertices, each transformed once.
#pragma once

#include <cmath>
#include <cstdint>
#include <glm/common.hpp>

#include "raster/scalar_math.h"

namespace gridlight::raster {

/// A patch of 128 vertices has about 200 triangles. Both are whole warps.
constexpr int cluster_vertices = 128;
constexpr int cluster_triangles = 224;

/// Three vertex slots and the triangle's own slot, a byte each.
struct Corners {
    std::uint32_t bytes;

    GRIDLIGHT_INLINE std::uint32_t byte(int index) const { return bytes >> (8 * index) & 0xFF; }
    GRIDLIGHT_INLINE std::uint32_t a() const { return byte(0); }
    GRIDLIGHT_INLINE std::uint32_t b() const { return byte(1); }
    GRIDLIGHT_INLINE std::uint32_t c() const { return byte(2); }
    GRIDLIGHT_INLINE std::uint32_t slot() const { return byte(3); }
};

/// Spare vertex slots repeat the first vertex and spare triangles are that one point, so nothing has to be counted.
struct alignas(64) Cluster {
    float x[cluster_vertices], y[cluster_vertices], z[cluster_vertices];
    Corners corners[cluster_triangles];
    std::uint32_t triangles[cluster_triangles];  ///< Indices in the mesh.
};

/// Not finite if a vertex is not.
struct alignas(8) ClusterBounds {
    Vec3 center, half_size;
};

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
    const bool is_unclipped = scalar::needs_no_clipping<float>({x.low, y.low, z.low, w.low}) &&
                              scalar::needs_no_clipping<float>({x.high, y.high, z.high, w.low}) && w.high <= greatest_w;
    return is_unclipped ? Placing::unclipped : Placing::unknown;
}

}  // namespace gridlight::raster
