// A vertex on its way from a mesh to the image.
#pragma once

#include <cstdint>

#include "raster/draw.h"
#include "raster/scalar_math.h"

namespace gridlight::raster {

using ClipVertex = scalar::Float4;

/// The first sample at or past a vertex, with its column in the low 16 bits and its row in the high ones.
/// By the top-left rule a triangle covers no sample on the right or bottom side of its bounding box, so its samples lie
/// from the least of its three cells up to, and without, the greatest.
using Cell = std::uint32_t;

/// Cells from this one up mark vertices that need clipping.
constexpr Cell clipped_cell = 0xFF00FF00;

struct alignas(16) ScreenVertex {
    SubPixel position;  ///< For a vertex that needs clipping, x has a bit for each depth plane that it is beyond.
    float nearness;
    Cell cell;
};

GRIDLIGHT_INLINE Cell make_cell(int column, int row) {
    return static_cast<Cell>(row) * 0x10000 + static_cast<Cell>(column);
}

GRIDLIGHT_INLINE Box box_between(Cell least, Cell greatest) {
    return {static_cast<int>(least & 0xFFFF), static_cast<int>(least >> 16), static_cast<int>(greatest & 0xFFFF),
            static_cast<int>(greatest >> 16)};
}

/// Column by column and row by row.
GRIDLIGHT_INLINE Cell least_cell(Cell a, Cell b, Cell c) {
#ifdef __CUDA_ARCH__
    return __vimin3_u16x2(a, b, c);
#else
    return make_cell(lesser(lesser(a & 0xFFFF, b & 0xFFFF), c & 0xFFFF), lesser(lesser(a, b), c) >> 16);
#endif
}

GRIDLIGHT_INLINE Cell greatest_cell(Cell a, Cell b, Cell c) {
#ifdef __CUDA_ARCH__
    return __vimax3_u16x2(a, b, c);
#else
    return make_cell(greater(greater(a & 0xFFFF, b & 0xFFFF), c & 0xFFFF), greater(greater(a, b), c) >> 16);
#endif
}

/// False if all three lie between the same two columns or rows of samples, or off the same side of the image.
GRIDLIGHT_INLINE bool may_hold_sample(Cell a, Cell b, Cell c) {
    const Cell differences = (a ^ b) | (a ^ c);
#ifdef __CUDA_ARCH__
    return __vminu2(differences, make_cell(1, 1)) == make_cell(1, 1);
#else
    return lesser(differences & 0xFFFF, differences >> 16) != 0;
#endif
}

GRIDLIGHT_INLINE Box box_of(const ScreenVertex& a, const ScreenVertex& b, const ScreenVertex& c) {
    return box_between(least_cell(a.cell, b.cell, c.cell), greatest_cell(a.cell, b.cell, c.cell));
}

GRIDLIGHT_INLINE bool has_vertices(const MeshView& mesh, Triangle triangle) {
    return greater(greater(triangle.x, triangle.y), triangle.z) < mesh.vertex_count;
}

GRIDLIGHT_INLINE ClipVertex load_position(const MeshView& mesh, std::uint32_t index) {
    const float* at = mesh.coordinates + std::size_t{index} * mesh.components;
    return {at[0], at[1], at[2], mesh.components == 4 ? at[3] : 1.0F};
}

GRIDLIGHT_INLINE ClipVertex load_clip_vertex(const Draw& draw, std::uint32_t index) {
    return scalar::to_clip(draw.to_clip, load_position(draw.mesh, index));
}

GRIDLIGHT_INLINE ScreenVertex snap_vertex(const ClipVertex& clip, SubPixel sample, Size size) {
    const auto snapped = scalar::snap(clip, sample, size);
    return {{snapped.x, snapped.y}, snapped.nearness, make_cell(snapped.column, snapped.row)};
}

/// Snaps a vertex, or marks it as needing clipping. `slot` is below 256 and differs between a triangle's vertices,
/// which gives marked ones different cells and so gets their triangles past may_hold_sample().
GRIDLIGHT_INLINE ScreenVertex project(const ClipVertex& clip, SubPixel sample, Size size, int slot) {
    if (scalar::needs_no_clipping(clip)) [[likely]] {
        return snap_vertex(clip, sample, size);
    }
    const int planes = (clip.z > clip.w ? 1 : 0) | (clip.z < 0 ? 2 : 0);
    return {{planes, 0}, 0, clipped_cell + make_cell(slot, slot)};
}

/// The plane through three vertices, measured from the corner of their box.
/// `area` is cross(b - a, c - a), rounded once from its exact value.
GRIDLIGHT_INLINE DepthPlane depth_plane(const ScreenVertex& a, const ScreenVertex& b, const ScreenVertex& c, float area,
                                        Box box) {
    using scalar::mul_add;
    const Vec2 to_b(b.position - a.position), to_c(c.position - a.position);
    const Vec2 to_corner(SubPixel(box.left, box.top) * subpixels - a.position);
    const float rise_b = b.nearness - a.nearness, rise_c = c.nearness - a.nearness;
    const float scale = scalar::reciprocal(area);
    const float per_x = mul_add(rise_b, to_c.y, -(rise_c * to_b.y)) * scale;
    const float per_y = mul_add(rise_c, to_b.x, -(rise_b * to_c.x)) * scale;
    return {mul_add(per_x, to_corner.x, mul_add(per_y, to_corner.y, a.nearness)), per_x * subpixels, per_y * subpixels,
            lesser(lesser(a.nearness, b.nearness), c.nearness), greater(greater(a.nearness, b.nearness), c.nearness)};
}

}  // namespace gridlight::raster
