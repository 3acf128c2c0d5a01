// The layout of an environment map.
#pragma once

#include <cmath>

#include "gridlight/pixel.h"
#include "scene/geometry.h"

namespace gridlight {

/// The unit vector of a place on the map, which is from 0 to 1 from its top-left corner.
GRIDLIGHT_INLINE Vec3 direction_at(Vec2 place) {
    const float azimuth = 2 * pi * (place.x - 0.5F), from_top = pi * place.y;
    return {sinf(from_top) * cosf(azimuth), cosf(from_top), sinf(from_top) * sinf(azimuth)};
}

GRIDLIGHT_INLINE Vec3 direction_of_texel(int x, int y, Size size) {
    return direction_at((Vec2(x, y) + 0.5F) / Vec2(size.width, size.height));
}

}  // namespace gridlight
