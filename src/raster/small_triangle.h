// Small triangles: one thread tests each sample of the box with 32-bit edge functions (Pineda, 1988).
#pragma once

#include "raster/target.h"
#include "raster/vertex.h"

namespace gridlight::raster {

/// The most samples in the box of a small triangle.
constexpr int small_box_samples = 64;
/// How far, in sub-pixels, its vertices may lie from the first one if no edge function is to overflow.
constexpr float small_reach = 1 << 14;

enum class Route {
    nowhere,  ///< It covers no sample.
    small,  ///< draw_small() takes it.
    scan,  ///< It is larger or needs clipping: assemble() and scan_triangle.h take it.
};

GRIDLIGHT_INLINE Route route_of(const ScreenVertex& a, const ScreenVertex& b, const ScreenVertex& c) {
    const Cell least = least_cell(a.cell, b.cell, c.cell), greatest = greatest_cell(a.cell, b.cell, c.cell);
    if (greatest >= clipped_cell) [[unlikely]] {
        const bool is_beyond_one_plane = least >= clipped_cell && (a.position.x & b.position.x & c.position.x) != 0;
        return is_beyond_one_plane ? Route::nowhere : Route::scan;
    }
    const int samples = box_between(least, greatest).area();
    if (samples == 0) return Route::nowhere;
    // The box stops at the image's sides, so it does not tell how long the triangle is.
    const Vec2 to_b(b.position - a.position), to_c(c.position - a.position);
    const float reach = greater(greater(fabsf(to_b.x), fabsf(to_b.y)), greater(fabsf(to_c.x), fabsf(to_c.y)));
    return samples <= small_box_samples && reach < small_reach ? Route::small : Route::scan;
}

GRIDLIGHT_INLINE int cross(SubPixel a, SubPixel b) {
    return a.x * b.y - a.y * b.x;
}

/// For an edge of a triangle with positive area, where y points down: 0 for a top or left edge, else -1.
/// Added to the edge function, it gives a sample on a shared edge to exactly one triangle.
GRIDLIGHT_INLINE int top_left_bias(SubPixel edge) {
    // Positive if the edge goes up, or is level and goes right.
    const int direction = edge.x - edge.y * 0x10000;
    return (direction - 1) >> 31;
}

/// Calls `write(x, y, key)` for each sample that a triangle on the small route covers.
template <class Write>
GRIDLIGHT_INLINE void draw_small(const ScreenVertex& a, const ScreenVertex& b, const ScreenVertex& c, int culled_sign,
                                 std::uint32_t id, const Write& write) {
    const int area = cross(b.position - a.position, c.position - a.position);
    const int sign = area < 0 ? -1 : 1;
    if (area == 0 || sign == culled_sign) return;

    const Box box = box_of(a, b, c);
    const DepthPlane plane = depth_plane(a, b, c, static_cast<float>(area), box);
    const SubPixel corner = SubPixel(box.left, box.top) * subpixels - a.position;
    const SubPixel ab = (b.position - a.position) * sign, ca = (a.position - c.position) * sign, bc = -ab - ca;

    // The three edge functions add up to the area. A sample is inside where none is negative. Samples lie whole pixels
    // apart, so dividing by the pixel's size and rounding down keeps every sign.
    const int from_ab = cross(ab, corner), from_ca = cross(ca, corner), from_bc = area * sign - from_ab - from_ca;
    glm::ivec3 at_row(from_ab + top_left_bias(ab), from_bc + top_left_bias(bc), from_ca + top_left_bias(ca));
    at_row >>= subpixel_bits;

    int y = box.top;
    float row = 0;
    do {
        glm::ivec3 edges = at_row;
        int x = box.left;
        float column = 0;
        do {
            if ((edges.x | edges.y | edges.z) >= 0) write(x, y, make_key(scalar::nearness_at(plane, column, row), id));
            edges -= glm::ivec3(ab.y, bc.y, ca.y);
            column += 1;
        } while (++x < box.right);
        at_row += glm::ivec3(ab.x, bc.x, ca.x);
        row += 1;
    } while (++y < box.bottom);
}

}  // namespace gridlight::raster
