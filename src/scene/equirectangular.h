// The layout of an environment map.
#pragma once

#include <cmath>
#include <numbers>

#include "gridlight/math.h"
#include "gridlight/pixel.h"

namespace gridlight {

inline constexpr float pi = std::numbers::pi_v<float>;

/// The unit vector through a texel's centre.
GRIDLIGHT_INLINE Vec3 direction_of_texel(int x, int y, Size size) {
    const float azimuth = 2 * pi * ((static_cast<float>(x) + 0.5F) / static_cast<float>(size.width) - 0.5F);
    const float from_top = pi * (static_cast<float>(y) + 0.5F) / static_cast<float>(size.height);
    return {sinf(from_top) * cosf(azimuth), cosf(from_top), sinf(from_top) * sinf(azimuth)};
}

}  // namespace gridlight
