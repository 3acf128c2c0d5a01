// Splitting a polygon in space into triangles.
#pragma once

#include <span>
#include <vector>

#include "gridlight/math.h"

namespace gridlight::io {

/// Points to the side from which the corners run counter-clockwise; its length is twice the polygon's area.
DVec3 area_normal(std::span<const DVec3> corners);

/// Replaces `triangles` by n - 2 triples of indices into the n >= 3 `corners`, wound as they are. A convex polygon
/// becomes a fan about its first corner. The triangles cover exactly any flat polygon that does not cross itself.
void triangulate(std::span<const DVec3> corners, std::vector<Triangle>& triangles);

}  // namespace gridlight::io
