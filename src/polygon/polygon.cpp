#include "gridlight/polygon.h"

#include <fmt/core.h>

#include "polygon/motion.h"
#include "polygon/sweep.h"

namespace gridlight {

PolygonBounds bounds_of(const Polygon& polygon) {
    std::vector<DVec2> corners;
    for (const Ring& ring : polygon.rings) {
        const auto [min, max] = polygon::bounds_around(ring.points);
        if (!ring.points.empty()) corners.insert(corners.end(), {min, max});
    }
    if (corners.empty()) polygon::refuse(polygon, "the polygon has no points");
    return polygon::bounds_around(corners);
}

std::vector<int> enclosing_rings(const Polygon& polygon) {
    std::vector<int> parents;
    for (const auto& ring : topology_of(polygon::Rings(polygon, {})).rings) parents.push_back(ring.parent);
    return parents;
}

Polygon turned(Polygon polygon, double degrees) {
    if (!std::isfinite(degrees)) throw Error(fmt::format("an angle of {} is not finite", degrees));
    const polygon::Turn turn = polygon::turn_by(degrees);
    for (Ring& ring : polygon.rings) {
        for (DVec2& point : ring.points) point = turn(point);
    }
    return polygon;
}

}  // namespace gridlight
