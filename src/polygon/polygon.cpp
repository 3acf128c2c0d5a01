#include "gridlight/polygon.h"

#include <fmt/core.h>

#include <glm/common.hpp>
#include <limits>

#include "polygon/motion.h"
#include "polygon/sweep.h"

namespace gridlight {

PolygonBounds bounds_of(const Polygon& polygon) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    PolygonBounds bounds{DVec2(infinity), DVec2(-infinity)};
    for (const Ring& ring : polygon.rings) {
        for (const DVec2 point : ring.points) bounds = {glm::min(bounds.min, point), glm::max(bounds.max, point)};
    }
    if (bounds.min.x > bounds.max.x) polygon::refuse(polygon, "the polygon has no points");
    return bounds;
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
