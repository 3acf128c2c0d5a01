// The triangle test in double precision, for what floats leave in doubt: a ray through or close to an edge, a hit close
// to the origin on a large triangle, a grazing ray, and extreme scales.
#pragma once

#include "bvh/batch.h"
#include "bvh/triangle_test.h"

namespace gridlight::bvh {

/// Where a ray's line meets a triangle.
struct Crossing {
    float t;  ///< Negative or NaN if it does not.
    Vec2 barycentrics;
    bool is_front;

    /// From one that is sure.
    GRIDLIGHT_INLINE static Crossing of(const scalar::Estimate& estimate) {
        return {estimate.t,
                {estimate.barycentrics.x, estimate.barycentrics.y},
                scalar::signed_bits_of(estimate.facing) < 0};
    }

    GRIDLIGHT_INLINE Candidate candidate(std::uint32_t ray, std::int32_t triangle, std::int32_t instance) const {
        return {ray, {t, barycentrics, triangle, instance}, is_front};
    }
};

/// True of every crossing that lies exactly on an edge or a vertex.
GRIDLIGHT_INLINE bool is_on_outline(Vec2 barycentrics) {
    return barycentrics.x == 0 || barycentrics.y == 0 || barycentrics.y == 1 - barycentrics.x;
}

/// The vertices' weights, up to a factor. On an edge or a vertex they depend on that alone, so that all triangles which
/// share it find the same t.
GRIDLIGHT_INLINE scalar::Three<double> weights_of(const scalar::Sheared<double>& seen,
                                                  const scalar::Three<double>& areas) {
    const scalar::Three<double> counts{areas.x != 0 ? 1.0 : 0.0, areas.y != 0 ? 1.0 : 0.0, areas.z != 0 ? 1.0 : 0.0};
    const double count = counts.x + counts.y + counts.z;
    if (count == 3) return areas;
    if (count == 1) return counts;
    // Each end of the edge weighs as much as the other is far from the ray.
    const scalar::Three<double> gaps =
        counts * scalar::Three<double>{fabs(seen.x.x) + fabs(seen.y.x), fabs(seen.x.y) + fabs(seen.y.y),
                                       fabs(seen.x.z) + fabs(seen.y.z)};
    return counts * scalar::Three<double>{gaps.y + gaps.z, gaps.z + gaps.x, gaps.x + gaps.y};
}

GRIDLIGHT_INLINE bool have_one_sign(const scalar::Three<double>& values) {
    return (values.x > 0 && values.y > 0 && values.z > 0) || (values.x < 0 && values.y < 0 && values.z < 0);
}

GRIDLIGHT_INLINE Crossing cross_precisely(const scalar::Encounter& pair) {
    const Crossing none{-1, {0, 0}, false};
    const scalar::Sheared<double> seen(pair);
    const scalar::Three<double> areas = seen.areas();
    const double area = areas.x + areas.y + areas.z;
    if (differ_in_sign(areas, 0.0) || !(fabs(area) > 0)) return none;
    // An edge function is also zero beyond the edge's ends, which decides for a triangle that is seen edge-on.
    if (have_one_sign(seen.x) || have_one_sign(seen.y)) return none;

    const scalar::Three<double> raw = weights_of(seen, areas), weights = raw * (1 / (raw.x + raw.y + raw.z));
    const double t = (weights.x * seen.z.x + weights.y * seen.z.y + weights.z * seen.z.z) * pair.t_per_z;
    if (!(t >= 0 && t <= FLT_MAX)) return none;
    const float second = fabsf(static_cast<float>(weights.y));
    return {fabsf(static_cast<float>(t)),
            {second, raw.x == 0 ? 1 - second : fabsf(static_cast<float>(weights.z))},
            (area < 0) != (pair.t_per_z < 0)};
}

}  // namespace gridlight::bvh
