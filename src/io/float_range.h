// Bringing a file's doubles into what a float holds.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>

#include "gridlight/math.h"

namespace gridlight::io {

/// The upper bound of a factor that has none but to be finite.
inline constexpr double unbounded = std::numeric_limits<float>::max();

/// Exporters write factors outside their range, by rounding or on purpose, so readers clamp them.
inline float clamped(double factor, double low = 0, double high = 1) {
    return static_cast<float>(std::clamp(factor, low, high));
}

inline Vec3 clamped(const DVec3& color, double low = 0, double high = 1) {
    return {clamped(color.r, low, high), clamped(color.g, low, high), clamped(color.b, low, high)};
}

/// For a distance that must be above 0, and that exporters write as 0 to say that there is no limit.
inline float reach_or_infinity(double distance) {
    const float reach = clamped(distance, 0, unbounded);
    return reach > 0 ? reach : std::numeric_limits<float>::infinity();
}

/// Drops the digits that a float does not have. A cast to float and back would say the same, but GCC 12's vectoriser
/// removes such a pair of casts.
inline DVec3 with_float_digits(DVec3 vector) {
    constexpr int extra_digits = std::numeric_limits<double>::digits - std::numeric_limits<float>::digits;
    for (int axis = 0; axis < 3; ++axis) {
        vector[axis] =
            std::bit_cast<double>(std::bit_cast<std::uint64_t>(vector[axis]) >> extra_digits << extra_digits);
    }
    return vector;
}

}  // namespace gridlight::io
