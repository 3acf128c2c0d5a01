// Small triangles: one thread tests each sample of the box with edge functions (Pineda, 1988).
//
// Coordinates are whole numbers of sub-pixels. For a triangle under 16 pixels across, so are all products and sums, and
// below 2^24: floats hold them exactly, and a GPU does float arithmetic at twice the rate of integer arithmetic.
#pragma once

#include "raster/target.h"
#include "raster/vertex.h"

namespace gridlight::raster {

/// The most samples in the box of a small triangle, and the longest side of that box in sub-pixels.
constexpr int small_box_samples = 64;
constexpr float small_side = (1 << 12) - 1;

/// The same limit for one triangle on a GPU. A thread takes its samples in turn, so if the filter makes each wait for
/// memory, a triangle with more than a few would hold up the whole frame.
template <class Filter>
GRIDLIGHT_INLINE unsigned small_samples_for(const Filter& filter, int view, std::uint32_t id) {
    constexpr unsigned few = 6;
    return Filter::is_slow && !filter.is_solid(view, id) ? few : small_box_samples;
}

enum class Route {
    nowhere,  ///< It covers no sample.
    small,    ///< draw_small() takes it.
    scan,     ///< It is larger or needs clipping: assemble() and scan_triangle.h take it.
};

/// For a triangle that has passed may_hold_sample().
GRIDLIGHT_INLINE bool is_small(const ScreenVertex& a, const ScreenVertex& b, const ScreenVertex& c,
                               unsigned most_samples) {
    // The box stops at the image's sides, so the triangle's own size is measured by walking around it.
    const Vec2 to_b(b.position - a.position), to_c(c.position - a.position), across = to_c - to_b;
    const float around_x = fabsf(to_b.x) + fabsf(to_c.x) + fabsf(across.x);
    const float around_y = fabsf(to_b.y) + fabsf(to_c.y) + fabsf(across.y);
    const Cell greatest = greatest_cell(a.cell, b.cell, c.cell), sides = greatest - least_cell(a.cell, b.cell, c.cell);
    return (greater(around_x, around_y) <= 2 * small_side) & ((sides & 0xFFFF) * (sides >> 16) <= most_samples) &
           (greatest < clipped_cell);
}

/// Whether all three vertices lie beyond the near plane, or all beyond the far one.
GRIDLIGHT_INLINE bool is_cut_away(const ScreenVertex& a, const ScreenVertex& b, const ScreenVertex& c) {
    return least_cell(a.cell, b.cell, c.cell) >= clipped_cell && (a.position.x & b.position.x & c.position.x) != 0;
}

GRIDLIGHT_INLINE Route route_of(const ScreenVertex& a, const ScreenVertex& b, const ScreenVertex& c,
                                unsigned most_small_samples = small_box_samples) {
    if (!may_hold_sample(a.cell, b.cell, c.cell)) return Route::nowhere;
    if (is_small(a, b, c, most_small_samples)) return Route::small;
    return is_cut_away(a, b, c) ? Route::nowhere : Route::scan;
}

GRIDLIGHT_INLINE float cross(Vec2 a, Vec2 b) {
    return fmaf(a.x, b.y, -(a.y * b.x));
}

/// For an edge of a triangle with positive area, where y points down: 1 if it goes up, or is level and goes right, and
/// else 0. Added to the edge function, it gives a sample on a shared edge to exactly one triangle: the top-left rule.
GRIDLIGHT_INLINE float top_left_bonus(Vec2 edge) {
    return saturate(fmaf(edge.y, -(small_side + 1), edge.x));
}

GRIDLIGHT_INLINE bool are_positive(Vec3 values) {
    return lesser(lesser(signed_bits_of(values.x), signed_bits_of(values.y)), signed_bits_of(values.z)) > 0;
}

/// Calls `write(x, y, key)` for each sample that a triangle on the small route covers.
template <class Write>
GRIDLIGHT_INLINE void draw_small(const ScreenVertex& a, const ScreenVertex& b, const ScreenVertex& c, float culled_sign,
                                 std::uint32_t id, const Write& write) {
    const Vec2 to_b(b.position - a.position), to_c(c.position - a.position);
    const float area = cross(to_b, to_c), sign = copysignf(1, area);
    if (area == 0 || sign == culled_sign) return;

    const Box box = box_of(a, b, c);
    const DepthPlane plane = depth_plane(a, b, c, area, box);
    const Vec2 corner(SubPixel(box.left, box.top) * subpixels - a.position);
    const Vec2 ab = to_b * sign, ca = to_c * -sign, bc = -ab - ca;

    // The three edge functions add up to the area, and a sample is inside where all are positive.
    const float from_ab = cross(ab, corner), from_ca = cross(ca, corner), from_bc = fabsf(area) - from_ab - from_ca;
    Vec3 at_row(from_ab + top_left_bonus(ab), from_bc + top_left_bonus(bc), from_ca + top_left_bonus(ca));
    const auto step = [](Vec3 edges, float length, float by_ab, float by_bc, float by_ca) {
        return Vec3(fmaf(length, by_ab, edges.x), fmaf(length, by_bc, edges.y), fmaf(length, by_ca, edges.z));
    };

    int y = box.top;
    float row = 0;
    GRIDLIGHT_KEEP_LOOP
    do {
        int x = box.left;
        float column = 0;
        GRIDLIGHT_KEEP_LOOP
        do {
            const bool is_inside =
                are_positive(step(at_row, column, -subpixels * ab.y, -subpixels * bc.y, -subpixels * ca.y));
            if (is_inside) write(x, y, make_key(scalar::nearness_at(plane, column, row), id));
            column += 1;
        } while (++x < box.right);
        at_row = step(at_row, subpixels, ab.x, bc.x, ca.x);
        row += 1;
    } while (++y < box.bottom);
}

}  // namespace gridlight::raster
