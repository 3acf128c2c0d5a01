// Triangles of any size and shape, as one exact span of samples for each row.
// The cost follows the rows and the covered samples and not the box, so a sliver is as cheap as its length.
#pragma once

#include <cmath>

#include "raster/target.h"
#include "raster/vertex.h"

namespace gridlight::raster {

/// A triangle of at least this many pixels, and this thick, is worth testing for occlusion tile by tile.
constexpr float large_area = 2048;
constexpr float large_thickness = 8;

/// The columns from `begin` up to, and without, `end`.
struct Span {
    int begin, end;
};

/// Where an edge crosses the rows.
struct Crossing {
    double slope, offset;

    /// The first column at or to the right of the edge. That is inside for a left edge and outside for a right one,
    /// as the top-left rule has it.
    GRIDLIGHT_INLINE int column_at(int row) const {
        return static_cast<int>(floor(fma(slope, static_cast<double>(row), offset)));
    }
};

/// The true crossings are multiples of 1 / (256 dy) pixel. Moving the line back by half of that turns rounding up into
/// rounding down, and leaves a margin four times the worst error of a double, so column_at() is exact.
GRIDLIGHT_INLINE Crossing crossing_of(SubPixel top, SubPixel bottom) {
    const double dx = bottom.x - top.x;
    const double per_dy = 1.0 / greater(bottom.y - top.y, 1);  // A level edge crosses no row.
    return {dx * per_dy, (top.x - (top.y * dx + 0.5) * per_dy) / subpixels + 1};
}

struct alignas(16) ScanTriangle {
    Box box;
    DepthPlane plane;
    int middle_row;  ///< The first row that the lower edge crosses.
    std::uint32_t id;
    int view;
    Crossing spine, upper, lower;  ///< The spine runs from the top vertex to the bottom one.

    /// For a row of the box. The span may reach outside the image.
    GRIDLIGHT_INLINE Span span_at(int row) const {
        const Crossing side = row < middle_row ? upper : lower;
        const int one = spine.column_at(row), other = side.column_at(row);
        return {lesser(one, other), greater(one, other)};
    }

    /// For a row of the box, between the sides of `region`. It is empty if its end is not past its beginning.
    GRIDLIGHT_INLINE Span span_within(int row, Box region) const {
        const Span span = span_at(row);
        return {greater(span.begin, region.left), lesser(span.end, region.right)};
    }

    GRIDLIGHT_INLINE float nearness_at(int x, int y) const {
        return scalar::nearness_at(plane, static_cast<float>(x - box.left), static_cast<float>(y - box.top));
    }
};

/// How a back end should draw a triangle. It has no effect on the result.
struct Footprint {
    float mean_span = 0;  ///< In pixels; 0 if there is nothing to draw.
    bool is_large = false;
};

GRIDLIGHT_INLINE std::int64_t wide_cross(SubPixel a, SubPixel b) {
    return std::int64_t{a.x} * b.y - std::int64_t{a.y} * b.x;
}

GRIDLIGHT_INLINE void order_by_height(SubPixel& upper, SubPixel& lower) {
    const SubPixel first = upper;
    if (lower.y >= upper.y) return;
    upper = lower;
    lower = first;
}

/// Fills in `triangle`, unless it is culled or its box is empty.
GRIDLIGHT_INLINE Footprint set_up(const ScreenVertex& a, const ScreenVertex& b, const ScreenVertex& c, const Draw& draw,
                                  std::uint32_t id, ScanTriangle& triangle) {
    const Box box = box_of(a, b, c);
    const std::int64_t area = wide_cross(b.position - a.position, c.position - a.position);
    if (box.is_empty() || area == 0 || static_cast<float>(area) * draw.culled_sign > 0) return {};

    SubPixel top = a.position, middle = b.position, bottom = c.position;
    order_by_height(top, middle);
    order_by_height(middle, bottom);
    order_by_height(top, middle);
    triangle = {box,
                depth_plane(a, b, c, static_cast<float>(area), box),
                scalar::first_sample(middle.y, box.bottom),
                id,
                draw.view,
                crossing_of(top, bottom),
                crossing_of(top, middle),
                crossing_of(middle, bottom)};

    const float pixels = fabsf(static_cast<float>(area)) / (2 * subpixels * subpixels);
    const float seen = lesser(pixels, static_cast<float>(box.area()));
    const float mean_span = pixels * subpixels / static_cast<float>(bottom.y - top.y);
    return {lesser(mean_span, static_cast<float>(box.width())),
            seen >= large_area && seen >= large_thickness * static_cast<float>(greater(box.width(), box.height()))};
}

/// What a triangle does to a tile.
struct TileCover {
    bool touches = false;             ///< If false, it covers none of the tile's samples.
    bool covers = false;              ///< It covers them all.
    float nearest = 0, farthest = 0;  ///< Bounds on its nearness there.
};

GRIDLIGHT_INLINE TileCover cover_of(const ScanTriangle& triangle, Box tile) {
    const Box shared = intersection(triangle.box, tile);
    if (shared.is_empty()) return {};
    const int last_column = shared.right - 1, last_row = shared.bottom - 1;

    // The outline is straight but for the middle vertex, so it reaches farthest at the end rows or beside that vertex.
    const Span top = triangle.span_at(shared.top), bottom = triangle.span_at(last_row);
    Span reach{lesser(top.begin, bottom.begin), greater(top.end, bottom.end)};
    if (shared.top < triangle.middle_row && triangle.middle_row <= last_row) {
        const int above = triangle.upper.column_at(triangle.middle_row - 1);
        const int below = triangle.lower.column_at(triangle.middle_row);
        reach = {lesser(reach.begin, lesser(above, below)), greater(reach.end, greater(above, below))};
    }
    if (reach.begin >= tile.right || reach.end <= tile.left) return {};

    const bool covers = shared.height() == tile.height() && greater(top.begin, bottom.begin) <= tile.left &&
                        lesser(top.end, bottom.end) >= tile.right;
    const bool rightwards = triangle.plane.per_column > 0, downwards = triangle.plane.per_row > 0;
    return {true, covers,
            triangle.nearness_at(rightwards ? last_column : shared.left, downwards ? last_row : shared.top),
            triangle.nearness_at(rightwards ? shared.left : last_column, downwards ? shared.top : last_row)};
}

}  // namespace gridlight::raster
