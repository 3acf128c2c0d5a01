// The triangle test in double precision, for what floats leave in doubt: a ray through an edge, a hit close to the
// origin on a large triangle, a grazing ray, and extreme scales. It takes the same rays to be inside.
#pragma once

#include "bvh/triangle_test.h"

namespace gridlight::bvh {

/// Where a ray's line meets a triangle.
struct Crossing {
    float t;  ///< Negative or NaN if it does not.
    Vec2 barycentrics;
    bool is_front;
};

GRIDLIGHT_INLINE Crossing no_crossing() {
    return {-1, {0, 0}, false};
}

/// True of every crossing that lies exactly on an edge or a vertex.
GRIDLIGHT_INLINE bool is_on_outline(Vec2 barycentrics) {
    return barycentrics.x == 0 || barycentrics.y == 0 || barycentrics.y == 1 - barycentrics.x;
}

/// A point of a sheared triangle.
struct SeenPoint {
    scalar::Three<double> position;
    Vec2 barycentrics;

    GRIDLIGHT_INLINE double squared_miss() const { return position.x * position.x + position.y * position.y; }
};

/// The point of an edge that is nearest to the ray. Its position is the same for both triangles that share the edge.
GRIDLIGHT_INLINE SeenPoint nearest_on_edge(const SeenPoint& one, const SeenPoint& other) {
    const bool is_ordered =
        one.position.x < other.position.x || (one.position.x == other.position.x && one.position.y < other.position.y);
    const SeenPoint from = is_ordered ? one : other, to = is_ordered ? other : one;
    const scalar::Three<double> along = to.position - from.position;
    const double share =
        -(from.position.x * along.x + from.position.y * along.y) / (along.x * along.x + along.y * along.y);
    if (!(share > 0)) return from;
    if (share >= 1) return to;
    // Rounded so that it and its complement are both exact.
    const float weight = 1 - (1 - static_cast<float>(share));
    return {from.position + along * share, from.barycentrics * (1 - weight) + to.barycentrics * weight};
}

/// `exact` are the edge functions that decide whether the ray hits. `fine` may yet put it just outside.
GRIDLIGHT_INLINE SeenPoint locate(const scalar::Three<double>& exact, const scalar::Sheared<double>& fine) {
    const SeenPoint corners[] = {{{fine.x.x, fine.y.x, fine.z.x}, {0, 0}},
                                 {{fine.x.y, fine.y.y, fine.z.y}, {1, 0}},
                                 {{fine.x.z, fine.y.z, fine.z.z}, {0, 1}}};
    const bool is_on[] = {exact.x == 0, exact.y == 0, exact.z == 0};  // The edge opposite each corner.
    const int edges_touched = is_on[0] + is_on[1] + is_on[2];
    if (edges_touched == 2) return corners[!is_on[0] ? 0 : !is_on[1] ? 1 : 2];

    const scalar::Three<double> areas = fine.areas();
    const double area = areas.x + areas.y + areas.z;
    if (edges_touched == 0 && area != 0 && !differ_in_sign(areas)) {
        const scalar::Two<double> weights = scalar::Two<double>{areas.y, areas.z} * (1 / area);
        return {{0, 0, blend(fine.z.x, fine.z.y, fine.z.z, weights)}, {weights.x, weights.y}};
    }
    SeenPoint nearest{{INFINITY, 0, 0}, {0, 0}};
    GRIDLIGHT_KEEP_LOOP
    for (int edge = 0; edge < 3; ++edge) {
        if (edges_touched == 1 && !is_on[edge]) continue;
        const SeenPoint point = nearest_on_edge(corners[Shear::after(edge)], corners[Shear::before(edge)]);
        if (point.squared_miss() < nearest.squared_miss()) nearest = point;
    }
    return nearest;
}

GRIDLIGHT_INLINE Crossing cross_precisely(const scalar::Encounter& pair) {
    const scalar::Sheared<float> seen(pair);
    // Products of floats are exact as doubles.
    const scalar::Three<double> exact =
        cross(scalar::Three<double>{seen.x.x, seen.x.y, seen.x.z}, scalar::Three<double>{seen.y.x, seen.y.y, seen.y.z});
    const double area = exact.x + exact.y + exact.z;
    if (differ_in_sign(exact) || !(fabs(area) > 0)) return no_crossing();
    const SeenPoint point = locate(exact, scalar::Sheared<double>(pair));
    const double t = point.position.z * pair.t_per_z;
    if (!(fabs(t) <= FLT_MAX)) return no_crossing();
    return {static_cast<float>(t) + 0.0F, point.barycentrics, (area < 0) != (pair.t_per_z < 0)};
}

}  // namespace gridlight::bvh
