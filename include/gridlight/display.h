// How a picture shows its light, and what lies behind the scene.
#pragma once

#include "gridlight/math.h"

namespace gridlight {

/// How light becomes the colours of a screen.
enum class ToneMap {
    neutral,  ///< Khronos PBR Neutral, which keeps base colours and rolls highlights off.
    agx,      ///< Filmic, with a wide range.
    none,     ///< Clips at 1.
};

/// What shows where no surface does.
struct Background {
    enum class Kind { transparent, color, environment };

    Kind kind = Kind::transparent;
    Vec3 color{1.0F};  ///< Linear. It gives no light, and is neither exposed nor tone-mapped.
};

}  // namespace gridlight
