// Replacing curves by straight edges between points on them.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "io/drawings/curve.h"

namespace gridlight::io {

/// How far an edge may be from its curve.
struct Tolerance {
    double distance;
    std::optional<double> share;  ///< Of an arc's radius or a Bezier curve's extent. The smaller bound holds.

    double for_size(double size) const { return share && size > 0 ? std::min(distance, *share * size) : distance; }
};

/// How many edges `flattened` makes, found without making them. It may be past any integer, or not a number.
double edge_count(std::span<const Curve> curves, const Tolerance& tolerance);

/// Corners of edges that stay within `tolerance` of a row of curves. Among them are the ends of all curves, and the
/// points where an arc reaches furthest in x or y. They do not depend on which way a curve runs, or on where a whole
/// ellipse starts.
std::vector<DVec2> flattened(std::span<const Curve> curves, const Tolerance& tolerance);

/// Exact for lines and arcs, and nearly so for Bezier curves. Throws if a coordinate is past a polygon's range.
PolygonBounds bounds_of_curves(std::span<const Curve> curves);

}  // namespace gridlight::io
