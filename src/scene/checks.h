// Checks on scene data that other layers make too.
#pragma once

#include <cstddef>
#include <span>

#include "gridlight/math.h"

namespace gridlight {

/// Throws if an index is past the vertices.
void check_indices(std::span<const Triangle> triangles, std::size_t vertex_count);

/// tan(fov / 2) for an angle in degrees. Throws unless it is between 0 and 180.
double half_fov_tangent(double fov);

}  // namespace gridlight
