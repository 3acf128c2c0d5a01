#include "polygon/rings.h"

#include <fmt/core.h>

#include "polygon/motion.h"

namespace gridlight::polygon {

void refuse(const Polygon& polygon, std::string_view fault) {
    throw Error(fmt::format("{}{}{}", polygon.name, polygon.name.empty() ? "" : ": ", fault));
}

void check_length(std::string_view what, double length) {
    if (!(length > 0 && length <= max_polygon_coordinate)) {
        throw Error(fmt::format("a {} of {} is not above 0 and at most {}", what, length, max_polygon_coordinate));
    }
}

Rings::Rings(const Polygon& polygon, std::optional<double> resolution) : polygon_(polygon), resolution_(resolution) {
    if (polygon.rings.empty()) polygon::refuse(polygon, "the polygon has no rings");
    std::size_t vertices = 0;
    for (const Ring& ring : polygon.rings) vertices += ring.points.size();
    if (vertices > max_polygon_vertices) {
        polygon::refuse(polygon, fmt::format("{} vertices are past the limit of {}", vertices, max_polygon_vertices));
    }
    points_.reserve(vertices);
    for (int ring = 0; ring < std::ssize(polygon.rings); ++ring) add(ring);
}

void Rings::add(int ring) {
    const std::size_t first = points_.size();
    const double limit = resolution_ ? max_polygon_steps : max_polygon_coordinate;
    for (const DVec2 given : polygon_.rings[ring].points) {
        const DVec2 point =
            resolution_ ? DVec2(whole_steps(given.x, *resolution_), whole_steps(given.y, *resolution_)) : given;
        if (!(fabs(point.x) <= limit && fabs(point.y) <= limit)) {
            const bool is_finite = std::isfinite(given.x) && std::isfinite(given.y);
            refuse(ring,
                   fmt::format("has the point ({}, {}), which is {}", given.x, given.y,
                               is_finite ? fmt::format("past the limit of {:g}{}", limit, resolution_ ? " steps" : "")
                                         : "not finite"));
        }
        if (points_.size() == first || point != points_.back()) points_.push_back(point);
    }
    if (points_.size() > first + 1 && points_.back() == points_[first]) points_.pop_back();

    if (points_.size() < first + 3) {
        std::string has = points_.size() == first ? "none" : "only " + text(points_[first]);
        if (points_.size() == first + 2) has += " and " + text(points_.back());
        refuse(ring, "has too few points: it needs 3 different ones, and has " + has);
    }
    starts_.push_back(static_cast<int>(points_.size()));
    ring_of_.resize(points_.size(), ring);
}

std::string Rings::name(int ring) const {
    const std::string& own = polygon_.rings[ring].name;
    return own.empty() ? fmt::format("ring {}", ring + 1) : own;
}

std::string Rings::text(DVec2 point) const {
    if (!resolution_) return fmt::format("({}, {})", point.x + 0.0, point.y + 0.0);
    return fmt::format("({:.15g}, {:.15g})", point.x * *resolution_ + 0.0, point.y * *resolution_ + 0.0);
}

void Rings::refuse(int ring, std::string_view fault) const {
    const std::string grid = resolution_ ? fmt::format("at a resolution of {}, ", *resolution_) : "";
    polygon::refuse(polygon_, fmt::format("{}{} {}", grid, name(ring), fault));
}

}  // namespace gridlight::polygon
