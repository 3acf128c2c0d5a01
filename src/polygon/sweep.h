// Checking a polygon, and finding how its rings lie to each other, in O(n log n).
#pragma once

#include <vector>

#include "polygon/rings.h"

namespace gridlight::polygon {

struct Topology {
    struct Nesting {
        int parent = -1;  ///< The ring directly around it.
        bool is_hole = false;
        bool is_counter_clockwise = false;
    };
    /// A vertex of one ring in the middle of another's edge.
    struct Split {
        int edge;
        DVec2 point;
    };

    std::vector<Nesting> rings;
    std::vector<DVec2> junctions;  ///< Where rings touch. They are in the order of comes_before().
    std::vector<Split> splits;
};

/// Throws, with the ring and the coordinates, unless the polygon is valid.
Topology topology_of(const Rings& rings);

}  // namespace gridlight::polygon
