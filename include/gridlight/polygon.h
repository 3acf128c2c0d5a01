// Polygons in the plane: concave, with holes, and in several parts.
#pragma once

#include <cstddef>
#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <vector>

#include "gridlight/error.h"

namespace gridlight {

using DVec2 = glm::dvec2;

/// Of a coordinate's magnitude. There is no least one.
constexpr double max_polygon_coordinate = 1e150;
/// The same in steps of a resolution.
constexpr double max_polygon_steps = 1e14;
/// In all rings of one polygon.
constexpr std::size_t max_polygon_vertices = 10'000'000;

/// A closed line, in either winding. Points may repeat their neighbour or lie in a line, and the last may be the first.
struct Ring {
    enum class Role {
        by_nesting,  ///< A hole if an odd number of rings lie around it, and else an outline.
        outline,     ///< It lies in no other outline, except within a hole.
        hole,        ///< It lies directly in the last outline before it.
    };

    std::vector<DVec2> points;
    Role role = Role::by_nesting;
    std::string name;  ///< What errors call it, such as `path "tab"`. By default "ring N", from 1.
};

/// A ring may not cross or touch itself. Two rings may touch at single points, and may not cross.
struct Polygon {
    std::vector<Ring> rings;
    std::string name;  ///< Errors begin with it, such as with the name of its file.
};

struct PolygonBounds {
    DVec2 min, max;
};

/// Throws if the polygon has no points.
PolygonBounds bounds_of(const Polygon& polygon);

/// For each ring, the one that lies directly around it, or -1. Throws, with the ring and the coordinates, unless the
/// polygon is valid.
std::vector<int> enclosing_rings(const Polygon& polygon);

/// Counter-clockwise about the origin, with the rounding that queries use. Quarter turns are exact.
Polygon turned(Polygon polygon, double degrees);

}  // namespace gridlight
