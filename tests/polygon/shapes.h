// Polygons for tests.
#pragma once

#include <ostream>

#include "gridlight/relate.h"
#include "support/random.h"

namespace gridlight {

std::ostream& operator<<(std::ostream& out, Relation relation);
std::ostream& operator<<(std::ostream& out, Clearance clearance);
std::ostream& operator<<(std::ostream& out, const Polygon& polygon);

namespace test {

Ring rectangle(DVec2 min, DVec2 max);

/// Of whole numbers from 0 to `side`. It may be invalid, but has no repeated point.
Ring lattice_ring(Random& random, int side, int most_points);

/// A valid one of such rings, which often touch each other.
Polygon lattice_polygon(Random& random, int side);

/// With vertices at even angles about the origin, and at a random radius between the two.
Ring star(Random& random, int points, double least_radius, double most_radius);

/// With every point changed.
template <class Change>
Polygon changed(Polygon polygon, const Change& change) {
    for (Ring& ring : polygon.rings) {
        for (DVec2& point : ring.points) point = change(point);
    }
    return polygon;
}

Relation relation_at(const Device& device, const Polygon& a, const Polygon& b, DVec2 offset = {0, 0},
                     const PolygonOptions& options = {});

/// That of B to A.
Relation swapped(Relation relation);

}  // namespace test
}  // namespace gridlight
