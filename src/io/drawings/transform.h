// Affine maps of the plane. Angles are in degrees, so that quarter turns can be exact.
#pragma once

#include <cmath>
#include <glm/mat3x3.hpp>
#include <glm/trigonometric.hpp>

#include "gridlight/polygon.h"

namespace gridlight::io {

using Transform = glm::dmat3;

inline Transform affine(DVec2 x_axis, DVec2 y_axis, DVec2 origin = {0, 0}) {
    return {glm::dvec3(x_axis, 0), glm::dvec3(y_axis, 0), glm::dvec3(origin, 1)};
}

inline DVec2 map_point(const Transform& transform, DVec2 point) {
    return transform * glm::dvec3(point, 1);
}

inline DVec2 map_vector(const Transform& transform, DVec2 vector) {
    return transform * glm::dvec3(vector, 0);
}

/// From x towards y.
inline DVec2 quarter_turned(DVec2 vector) {
    return {-vector.y, vector.x};
}

/// The cosine and the sine.
inline DVec2 direction_at(double degrees) {
    int quarters = 0;
    const double rest = glm::radians(std::remquo(degrees, 90.0, &quarters));
    DVec2 direction(std::cos(rest), std::sin(rest));
    for (int turn = 0; turn < (quarters & 3); ++turn) direction = quarter_turned(direction);
    return direction;
}

inline Transform translation(DVec2 offset) {
    return affine({1, 0}, {0, 1}, offset);
}

inline Transform scaling(DVec2 factors) {
    return affine({factors.x, 0}, {0, factors.y});
}

inline Transform rotation(double degrees) {
    const DVec2 x_axis = direction_at(degrees);
    return affine(x_axis, quarter_turned(x_axis));
}

}  // namespace gridlight::io
