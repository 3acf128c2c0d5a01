// Exact questions about a point and an edge. The point may be moved by a shift, and that sum is never rounded.
#pragma once

#include "gridlight/polygon.h"
#include "polygon/exact_sign.h"

namespace gridlight::polygon {

struct alignas(16) Edge {
    DVec2 from, to;

    double taxicab_length() const { return fabs(to.x - from.x) + fabs(to.y - from.y); }
};

/// The real point `point + shift`.
struct Moved {
    DVec2 point, shift{0, 0};
};

/// The sign of value + shift - other.
GRIDLIGHT_INLINE int compare(double value, double shift, double other) {
    const double sum = value + shift;
    return sum != other ? sign(sum - other) : sign(rounding_of_sum(value, shift));
}

/// 1 if the point comes after the other by x and then by y, -1 if before, and 0 if they are one.
GRIDLIGHT_INLINE int compare(Moved moved, DVec2 other) {
    const int by_x = compare(moved.point.x, moved.shift.x, other.x);
    return by_x != 0 ? by_x : compare(moved.point.y, moved.shift.y, other.y);
}

GRIDLIGHT_INLINE bool comes_before(DVec2 a, DVec2 b) {
    return a.x != b.x ? a.x < b.x : a.y < b.y;
}

/// An exact vector.
struct Step {
    Sum x, y;
};

GRIDLIGHT_INLINE Step step_to(Moved moved, DVec2 from) {
    return {{moved.point.x, -from.x, moved.shift.x}, {moved.point.y, -from.y, moved.shift.y}};
}

GRIDLIGHT_INLINE Step step_along(Edge edge) {
    // Adding -0 changes no double, so the compiler leaves it out.
    return {{edge.to.x, -edge.from.x, -0.0}, {edge.to.y, -edge.from.y, -0.0}};
}

namespace formulas {

struct Cross {
    Edge edge;
    Moved point;

    GRIDLIGHT_INLINE Polynomial<2, 2> polynomial() const {
        const Step along = step_along(edge), out = step_to(point, edge.from);
        return {{{along.x, out.y}, {-along.y, out.x}}};
    }
};

struct Dot {
    Edge edge;
    Moved point;

    GRIDLIGHT_INLINE Polynomial<2, 2> polynomial() const {
        const Step along = step_along(edge), out = step_to(point, edge.from);
        return {{{along.x, out.x}, {along.y, out.y}}};
    }
};

/// The square of the distance between two points, less that of `reach`.
struct PastVertex {
    DVec2 vertex;
    Moved point;
    double reach;

    GRIDLIGHT_INLINE Polynomial<3, 2> polynomial() const {
        const Step out = step_to(point, vertex);
        return {{{out.x, out.x}, {out.y, out.y}, {Sum{-reach}, Sum{reach}}}};
    }
};

/// The same for the distance from the edge's line, times the square of its length.
struct PastLine {
    Edge edge;
    Moved point;
    double reach;

    GRIDLIGHT_INLINE Polynomial<6, 4> polynomial() const {
        const Step along = step_along(edge), out = step_to(point, edge.from);
        return {{{along.x, out.y, along.x, out.y},
                 {-along.x, out.y, along.y, out.x},
                 {-along.x, out.y, along.y, out.x},
                 {along.y, out.x, along.y, out.x},
                 {Sum{-reach}, along.x, Sum{reach}, along.x},
                 {Sum{-reach}, along.y, Sum{reach}, along.y}}};
    }
};

}  // namespace formulas

/// 1 if the point is on the left of the edge's line, -1 on its right, and 0 on it.
GRIDLIGHT_INLINE int side_of(Edge edge, Moved point) {
    return exact_sign(formulas::Cross{edge, point});
}

/// The same, where no step of it is rounded.
GRIDLIGHT_INLINE int side_without_rounding(Edge edge, Moved point) {
    const DVec2 along = edge.to - edge.from, out = point.point - edge.from + point.shift;
    return sign(along.x * out.y - along.y * out.x);
}

/// Whether the point is nearer than `reach` to the edge. Its end is left to the edge that starts there.
GRIDLIGHT_INLINE bool is_within(double reach, Edge edge, Moved point) {
    using namespace formulas;
    if (exact_sign(PastVertex{edge.from, point, reach}) < 0) return true;
    return exact_sign(Dot{edge, point}) > 0 && exact_sign(Dot{{edge.to, edge.from}, point}) > 0 &&
           exact_sign(PastLine{edge, point, reach}) < 0;
}

}  // namespace gridlight::polygon
