// A valid polygon's edges, in the order and the direction that queries need.
#pragma once

#include <algorithm>
#include <vector>

#include "polygon/layout.h"
#include "polygon/rings.h"

namespace gridlight::polygon {

/// As in Prepared. Rings that are near each other in the plane are so in the lists.
struct Boundary {
    std::vector<Edge> edges;
    std::vector<Links> links;
    std::vector<int> ring_starts;  ///< Each ring's first edge, and then the number of edges.
    PolygonBounds bounds;

    int ring_count() const { return static_cast<int>(ring_starts.size()) - 1; }
    /// Of its largest coordinate.
    double magnitude() const { return std::max({-bounds.min.x, -bounds.min.y, bounds.max.x, bounds.max.y}); }
};

/// Throws unless the polygon is valid.
Boundary boundary_of(const Rings& rings);

}  // namespace gridlight::polygon
