// Small tools of geometry that several layers use.
#pragma once

#include <glm/geometric.hpp>
#include <numbers>

#include "gridlight/math.h"

namespace gridlight {

inline constexpr float pi = std::numbers::pi_v<float>;

inline DVec3 unit_or_zero(DVec3 vector) {
    const double length = glm::length(vector);
    return length > 0 ? vector / length : vector;
}

/// -1 for a linear map that mirrors, and else 1.
inline double handedness_of(const glm::dmat3& axes) {
    return glm::dot(axes[0], glm::cross(axes[1], axes[2])) < 0 ? -1 : 1;
}

/// What a linear map does to the directions of normals. Unlike its inverse, this exists for one that flattens too.
inline glm::dmat3 normal_matrix(const glm::dmat3& axes) {
    return glm::dmat3(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1])) *
           handedness_of(axes);
}

}  // namespace gridlight
