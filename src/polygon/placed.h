// Polygons where a query puts them.
#pragma once

#include "polygon/layout.h"
#include "polygon/motion.h"

namespace gridlight::polygon {

/// Of the two in a query, only one is turned or moved.
struct Placed {
    const Prepared* polygon;
    Turn turn;
    DVec2 offset{0, 0};

    /// Turned, but not moved.
    GRIDLIGHT_INLINE Edge edge(int index) const {
        const Edge own = polygon->edges[index];
        return turn.cosine == 1 && turn.sine == 0 ? own : Edge{turn(own.from), turn(own.to)};
    }

    /// What to add to its turned points to compare them with those of the other. It is exact.
    GRIDLIGHT_INLINE DVec2 shift_to(const Placed& other) const { return offset - other.offset; }
};

/// From one polygon's own coordinates to another's, but for rounding.
struct Motion {
    Turn turn;
    DVec2 shift{0, 0};

    GRIDLIGHT_INLINE DVec2 operator()(DVec2 point) const { return turn(point) + shift; }
    GRIDLIGHT_INLINE Motion inverse() const { return {turn.inverse(), -turn.inverse()(shift)}; }
};

/// B, placed against A.
struct Query {
    Placed a, b;

    GRIDLIGHT_INLINE Motion b_to_a() const { return {b.turn, b.offset}; }
    GRIDLIGHT_INLINE bool is_a_smaller() const { return a.polygon->radius < b.polygon->radius; }
    GRIDLIGHT_INLINE const Prepared& smaller() const { return *(is_a_smaller() ? a.polygon : b.polygon); }
    GRIDLIGHT_INLINE const Prepared& larger() const { return *(is_a_smaller() ? b.polygon : a.polygon); }
    GRIDLIGHT_INLINE bool is_on_lattice() const {
        return a.polygon->is_whole && b.polygon->is_whole && b.turn.is_exact() && b.offset.x == rint(b.offset.x) &&
               b.offset.y == rint(b.offset.y);
    }
    GRIDLIGHT_INLINE double slack(double reach) const {
        return slack_for(a.polygon->magnitude + b.polygon->magnitude + fabs(b.offset.x) + fabs(b.offset.y) + reach);
    }
};

}  // namespace gridlight::polygon
