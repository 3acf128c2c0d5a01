// What lights a scene. Colours are linear.
#pragma once

#include <limits>
#include <numbers>
#include <string>
#include <vector>

#include "gridlight/math.h"
#include "gridlight/pixel.h"

namespace gridlight {

/// A punctual light in world space, as in glTF's KHR_lights_punctual.
struct Light {
    enum class Kind { directional, point, spot };

    std::string name;
    Kind kind = Kind::point;
    /// Colour times intensity: lux for a directional light, and candela for the others. A white matte surface that
    /// faces pi lux has radiance 1.
    Vec3 intensity{1.0F};
    DVec3 position{0.0};
    Vec3 direction{0, 0, -1};                              ///< Which way it shines; of any length.
    float range = std::numeric_limits<float>::infinity();  ///< Where its light has faded to nothing.
    /// In radians from a spot's direction: its light fades between the two.
    float inner_cone = 0, outer_cone = std::numbers::pi_v<float> / 4;
};

/// Light from infinitely far away.
struct Environment {
    Vec3 color{1.0F};  ///< The radiance from every direction, or a factor on the map if there is one.
    /// An equirectangular map of radiance, row-major. Its top is +Y and its middle +X, with +Z to the right of that.
    Size size;
    std::vector<Vec3> map;
    Mat3 rotation{1.0F};  ///< From the map's axes to the world's.

    /// Soft, neutral lights all around, under which a matte surface shows about its own colour.
    static Environment studio();
};

}  // namespace gridlight
