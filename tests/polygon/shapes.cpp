#include "polygon/shapes.h"

#include <fmt/core.h>

#include "polygon/exact.h"

namespace gridlight {

std::ostream& operator<<(std::ostream& out, Relation relation) {
    return out << name_of(relation);
}

std::ostream& operator<<(std::ostream& out, Clearance clearance) {
    return out << name_of(clearance);
}

std::ostream& operator<<(std::ostream& out, const Polygon& polygon) {
    for (const Ring& ring : polygon.rings) {
        out << "\n  ring";
        for (const DVec2 point : ring.points) out << fmt::format(" ({}, {})", point.x, point.y);
    }
    return out << '\n';
}

namespace test {

Ring rectangle(DVec2 min, DVec2 max) {
    return {{min, {max.x, min.y}, max, {min.x, max.y}}};
}

Ring lattice_ring(Random& random, int side, int most_points) {
    Ring ring;
    for (const int count = random.integer(3, most_points); std::ssize(ring.points) < count;) {
        const DVec2 point{random.integer(0, side), random.integer(0, side)};
        if (ring.points.empty() || (point != ring.points.back() && point != ring.points.front()))
            ring.points.push_back(point);
    }
    return ring;
}

Polygon lattice_polygon(Random& random, int side) {
    Polygon polygon;
    if (random.integer(0, 2) == 0) polygon.rings = {rectangle({0, 0}, {side, random.integer(1, side)})};
    for (int tries = random.integer(0, 1) * 40; tries > 0 || polygon.rings.empty(); --tries) {
        polygon.rings.push_back(lattice_ring(random, side, polygon.rings.empty() ? 7 : 3));
        if (!is_valid(polygon)) polygon.rings.pop_back();
    }
    return polygon;
}

Ring star(Random& random, int points, double least_radius, double most_radius) {
    Ring ring;
    for (int index = 0; index < points; ++index) {
        const double angle = 2 * std::numbers::pi * index / points;
        ring.points.push_back(DVec2(std::cos(angle), std::sin(angle)) * random.uniform(least_radius, most_radius));
    }
    return ring;
}

Relation relation_at(const Device& device, const Polygon& a, const Polygon& b, DVec2 offset,
                     const PolygonOptions& options) {
    return relate({device, a, options}, {device, b, options}, {.offsets = {&offset, 1}}).at(0);
}

Relation swapped(Relation relation) {
    return relation == Relation::a_in_b ? Relation::b_in_a : relation == Relation::b_in_a ? Relation::a_in_b : relation;
}

}  // namespace test
}  // namespace gridlight
