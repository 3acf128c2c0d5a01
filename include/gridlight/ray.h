// Rays, and what queries find with them.
#pragma once

#include <cstdint>
#include <limits>

#include "gridlight/math.h"

namespace gridlight {

/// The points origin + t * direction, for t from t_min to t_max, both included. A t_min below 0 counts as 0.
/// The direction may have any length from 1e-30 to 1e30. A ray with another, with an origin past 1e30, or with a NaN
/// misses everything.
struct alignas(16) Ray {
    Vec3 origin{0.0F};
    float t_min = 0;
    Vec3 direction{0.0F};
    float t_max = std::numeric_limits<float>::infinity();
};

/// A point on a triangle. The default stands for a miss.
struct RayHit {
    float t = std::numeric_limits<float>::infinity();
    Vec2 barycentrics{0.0F};  ///< The weights of the triangle's second and third vertex.
    std::int32_t triangle = -1;
    std::int32_t instance = -1;

    bool operator==(const RayHit&) const = default;
};

/// The point of the triangles that is nearest to another. The default stands for none.
struct ClosestPoint {
    Vec3 position{0.0F};
    float distance = std::numeric_limits<float>::infinity();
    Vec2 barycentrics{0.0F};
    std::int32_t triangle = -1;
    std::int32_t instance = -1;

    bool operator==(const ClosestPoint&) const = default;
};

}  // namespace gridlight
