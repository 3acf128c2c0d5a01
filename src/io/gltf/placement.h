// The translation, rotation and scale in which glTF states a transform.
#pragma once

#include <glm/gtc/quaternion.hpp>

#include "gridlight/math.h"

namespace gridlight::io::gltf {

/// From glTF's order of x, y, z and w, at any length. Zero stands for no rotation.
inline glm::dquat unit_quaternion(const glm::dvec4& rotation) {
    return glm::normalize(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z));
}

/// A scaling, then a rotation, then a translation.
struct Placement {
    DVec3 translation{0};
    glm::dvec4 rotation{0, 0, 0, 1};
    DVec3 scale{1};

    DMat4 matrix() const {
        DMat4 result = glm::mat4_cast(unit_quaternion(rotation));
        for (int axis = 0; axis < 3; ++axis) result[axis] *= scale[axis];
        result[3] = glm::dvec4(translation, 1);
        return result;
    }
};

}  // namespace gridlight::io::gltf
