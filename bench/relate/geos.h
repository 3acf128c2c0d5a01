// GEOS as a peer, driven the fastest way that gives all six relations.
#pragma once

#include <string>

#include "gridlight/relate.h"

namespace gridlight::bench {

struct GeosRun {
    std::vector<Relation> relations;
    double milliseconds;  ///< Without reading or preparing the polygons.
};

/// Each of the CPU's threads prepares the polygon with more vertices, and moves a copy of the other. Sums are rounded.
/// With angles it is always B that moves.
GeosRun relate_with_geos(const Device& cpu, const Polygon& a, const Polygon& b, const Placements& placements);

std::string geos_version();

}  // namespace gridlight::bench
