// What is known so far of two polygons. Each piece of one's boundary tells what lies on both its sides, and every
// region that the two divide the plane into has such a piece. So findings only add up, in any order.
#pragma once

#include "gridlight/relate.h"

namespace gridlight::polygon {

struct Findings {
    static constexpr unsigned contact = 1, shared_area = 2, first_only = 4, second_only = 8;
    /// The screen could not tell on which side something lies.
    static constexpr unsigned doubt = 16;

    unsigned bits = 0;

    GRIDLIGHT_INLINE bool has(unsigned all) const { return (bits & all) == all; }
    GRIDLIGHT_INLINE Findings operator|(Findings more) const { return {bits | more.bits}; }
    GRIDLIGHT_INLINE Findings where(bool is_so) const { return {bits * unsigned{is_so}}; }
    /// With the first polygon as the second.
    GRIDLIGHT_INLINE Findings swapped() const {
        return {(bits & ~(first_only | second_only)) | (bits & first_only) << 1 | (bits & second_only) >> 1};
    }
};

/// What a piece of the first polygon's boundary shows, by how it lies to the second polygon.
namespace piece {
GRIDLIGHT_INLINE Findings inside() {
    return {Findings::shared_area | Findings::second_only};
}
GRIDLIGHT_INLINE Findings outside() {
    return {Findings::first_only};
}
/// By 1 for outside and -1 for inside.
GRIDLIGHT_INLINE Findings on_side(int side) {
    return outside().where(side > 0) | inside().where(side < 0);
}
/// On its boundary, and running the same way.
GRIDLIGHT_INLINE Findings along() {
    return {Findings::shared_area};
}
GRIDLIGHT_INLINE Findings against() {
    return {Findings::first_only | Findings::second_only};
}
}  // namespace piece

GRIDLIGHT_INLINE Relation relation_of(Findings all) {
    if (!all.has(Findings::shared_area)) return all.has(Findings::contact) ? Relation::touch : Relation::apart;
    if (all.has(Findings::first_only)) return all.has(Findings::second_only) ? Relation::overlap : Relation::b_in_a;
    return all.has(Findings::second_only) ? Relation::a_in_b : Relation::equal;
}

}  // namespace gridlight::polygon
