// Replacing curves by straight edges between points on them.
#pragma once

#include <span>
#include <vector>

#include "io/drawings/curve.h"

namespace gridlight::io {

/// How many edges `flattened` makes, found without making them. It may be past any integer, or not a number.
double edge_count(std::span<const Curve> curves, double tolerance);

/// Corners of edges that stay within `tolerance` of a row of curves. Among them are the ends of all curves, and the
/// points where an arc reaches furthest in x or y.
std::vector<DVec2> flattened(std::span<const Curve> curves, double tolerance);

/// Exact for lines and arcs, and nearly so for Bezier curves. Throws if a coordinate is past a polygon's range.
PolygonBounds bounds_of_curves(std::span<const Curve> curves);

}  // namespace gridlight::io
