// A cluster of a prepared mesh: neighbouring triangles with their own copy of the vertices, each transformed once.
#pragma once

#include <cmath>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "raster/screen.h"

namespace gridlight::raster {

/// A patch of 128 vertices has about 200 triangles. Both are whole warps.
constexpr int cluster_vertices = 128;
constexpr int cluster_triangles = 224;

/// Three vertex slots and the triangle's own slot, a byte each.
struct Corners {
    std::uint32_t bytes;

    GRIDLIGHT_INLINE std::uint32_t byte(int index) const {
#ifdef __CUDA_ARCH__
        return __byte_perm(bytes, 0, 0x4440 + index);
#else
        return bytes >> (8 * index) & 0xFF;
#endif
    }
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

struct ClusterBounds {
    Vec3 center, half_size;
};

/// True only if none of the cluster's triangles can reach the image.
GRIDLIGHT_INLINE bool is_out_of_view(const ClusterBounds& bounds, const ClipMatrix& to_clip, Size size) {
    // Well above the rounding error of a transformed vertex, over the sum of its terms' magnitudes.
    constexpr float tolerance = 0x1p-19F;
    const Vec4 center(bounds.center, 1), half_size(bounds.half_size, 0);
    const Vec4 slack = (glm::abs(center) + half_size) * tolerance;
    const auto misses = [&](const Vec4& row, int pixels) {
        // The image's two sides along one axis, each moved out by a pixel.
        const float half = static_cast<float>(pixels) * (subpixels / 2.0F);
        const Vec4 from_middle = row - half * to_clip.w, reach = (half + subpixels) * to_clip.w;
        const float error = glm::dot(glm::abs(row) + 2.0F * glm::abs(reach), slack);
        const auto is_outside = [&](const Vec4& plane) {
            return glm::dot(plane, center) + glm::dot(glm::abs(plane), half_size) + error < 0;
        };
        return is_outside(reach + from_middle) || is_outside(reach - from_middle);
    };
    return misses(to_clip.x, size.width) || misses(to_clip.y, size.height);
}

}  // namespace gridlight::raster
