// Tangents for a normal map on a mesh that has none.
#pragma once

#include <vector>

#include "gridlight/scene.h"

namespace gridlight {

/// One for each corner of each triangle, as Primitive::tangents has them, along the UVs that the binding reads.
/// The primitive has to have that UV set. Where its UVs give no direction, the tangent is zero.
std::vector<Vec4> corner_tangents(const Primitive& primitive, const TextureBinding& binding);

}  // namespace gridlight
