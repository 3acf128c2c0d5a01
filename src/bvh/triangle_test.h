// The watertight test of Woop, Benthin and Wald (2013), with a distance that is right to a stated share.
//
// Vertices are sheared so that the ray is the z axis. Each lands on the same floats in all its triangles, and the signs
// of the edge functions on those floats are exact. So no ray slips between triangles.
#pragma once

#include "bvh/tree.h"

namespace gridlight::bvh {

/// The most that a hit's t is off, as a share of it.
constexpr float t_tolerance = 0x1p-14F;

/// A ray, with its axes turned so that it runs mostly along the last.
struct Shear {
    int axis;  ///< Which that is.
    Vec3 origin;
    Vec2 slope;
    float t_per_z;

    GRIDLIGHT_INLINE static int after(int axis) { return axis == 2 ? 0 : axis + 1; }
    GRIDLIGHT_INLINE static int before(int axis) { return axis == 0 ? 2 : axis - 1; }

    GRIDLIGHT_INLINE static Shear of(Vec3 origin, Vec3 direction) {
        const Vec3 size = magnitudes(direction);
        const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
        const auto turned = [&](Vec3 vector) {
            const auto pick = [&](float x, float y, float z) { return axis == 0 ? x : axis == 1 ? y : z; };
            return Vec3(pick(vector.y, vector.z, vector.x), pick(vector.z, vector.x, vector.y),
                        pick(vector.x, vector.y, vector.z));
        };
        const Vec3 along = turned(direction);
        const float t_per_z = scalar::reciprocal(along.z);
        return {axis, turned(origin), Vec2(along) * t_per_z, t_per_z};
    }
};

/// A triangle as a ray sees it. Each member holds the three vertices' values.
template <class Real>
struct Sheared {
    using Corners = scalar::Three<Real>;

    Corners x, y, z;
    std::int32_t triangle;

    GRIDLIGHT_INLINE Sheared(const StoredTriangle& stored, const Shear& ray) {
        const auto from = [](const Row& row, Real origin) {
            return Corners{row.a - origin, row.b - origin, row.c - origin};
        };
        const Row deep = fetch(stored.rows[ray.axis]);
        z = from(deep, ray.origin.z);
        x = mul_add(z, -ray.slope.x, from(fetch(stored.rows[Shear::after(ray.axis)]), ray.origin.x));
        y = mul_add(z, -ray.slope.y, from(fetch(stored.rows[Shear::before(ray.axis)]), ray.origin.y));
        triangle = deep.triangle;
    }
};

/// Whether edge functions put the ray outside their triangle.
template <class Real>
GRIDLIGHT_INLINE bool differ_in_sign(const scalar::Three<Real>& areas) {
    return ((areas.x < 0) | (areas.y < 0) | (areas.z < 0)) & ((areas.x > 0) | (areas.y > 0) | (areas.z > 0));
}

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
GRIDLIGHT_INLINE SeenPoint locate(const scalar::Three<double>& exact, const Sheared<double>& fine) {
    const SeenPoint corners[] = {{{fine.x.x, fine.y.x, fine.z.x}, {0, 0}},
                                 {{fine.x.y, fine.y.y, fine.z.y}, {1, 0}},
                                 {{fine.x.z, fine.y.z, fine.z.z}, {0, 1}}};
    const bool is_on[] = {exact.x == 0, exact.y == 0, exact.z == 0};  // The edge opposite each corner.
    const int edges_touched = is_on[0] + is_on[1] + is_on[2];
    if (edges_touched == 2) return corners[!is_on[0] ? 0 : !is_on[1] ? 1 : 2];

    const scalar::Three<double> areas = cross(fine.x, fine.y);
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

/// For what floats leave in doubt: a ray through an edge, a hit close to the origin on a large triangle, a grazing ray,
/// and extreme scales.
GRIDLIGHT_INLINE Crossing cross_precisely(const StoredTriangle& stored, const Shear& ray) {
    const Sheared<float> seen(stored, ray);
    // Products of floats are exact as doubles.
    const scalar::Three<double> exact =
        cross(scalar::Three<double>{seen.x.x, seen.x.y, seen.x.z}, scalar::Three<double>{seen.y.x, seen.y.y, seen.y.z});
    const double area = exact.x + exact.y + exact.z;
    if (differ_in_sign(exact) || !(fabs(area) > 0)) return no_crossing();
    const SeenPoint point = locate(exact, Sheared<double>(stored, ray));
    const double t = point.position.z * ray.t_per_z;
    if (!(fabs(t) <= FLT_MAX)) return no_crossing();
    return {static_cast<float>(t) + 0.0F, point.barycentrics, (area < 0) != (ray.t_per_z < 0)};
}

/// A bound on the error in the z of a hit. Rounding moves the vertices, and the slope of the triangle magnifies that.
GRIDLIGHT_INLINE float depth_error(const Sheared<float>& seen, float per_area) {
    constexpr float rounding = 0x1p-22F;
    const float breadth =
        fabsf(seen.x.x) + fabsf(seen.x.y) + fabsf(seen.x.z) + fabsf(seen.y.x) + fabsf(seen.y.y) + fabsf(seen.y.z);
    const float depth = fabsf(seen.z.y - seen.z.x) + fabsf(seen.z.z - seen.z.x);
    return (fabsf(seen.z.x) + depth + breadth) * fmaf(depth * fabsf(per_area), breadth * rounding, rounding);
}

/// What floats make of a crossing.
struct Estimate {
    Crossing crossing;
    bool is_sure;
    bool is_behind;  ///< Surely, however far off it is.
};

/// For edge functions that do not differ in sign.
GRIDLIGHT_INLINE Estimate estimate_crossing(const Sheared<float>& seen, const scalar::Float3& areas, float t_per_z) {
    const float area = areas.x + areas.y + areas.z, per_area = scalar::reciprocal(area);
    const scalar::Float2 weights = scalar::Float2{areas.y, areas.z} * per_area;
    const float t = blend(seen.z.x, seen.z.y, seen.z.z, weights) * t_per_z;
    const float error = depth_error(seen, per_area) * fabsf(t_per_z);
    const bool is_in_range = (fabsf(area) > 0x1p-100F) & (fabsf(area) < 0x1p100F);
    const bool is_off_outline = weights.x * weights.y * areas.x != 0;
    return {{t, {weights.x, weights.y}, (area < 0) != (t_per_z < 0)},
            is_in_range && is_off_outline && t * t_tolerance > error && t <= FLT_MAX,
            is_in_range && t < -error};
}

}  // namespace gridlight::bvh
