// A polygon's rings as the checks and the sweep read them.
#pragma once

#include <functional>
#include <glm/common.hpp>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "polygon/predicates.h"

namespace gridlight::polygon {

/// All vertices in one list, ring after ring, without repeats. A vertex's number is also that of the edge from it.
class Rings {
public:
    /// Throws if a ring has too few points, or a coordinate is out of range. The polygon has to outlive this.
    Rings(const Polygon& polygon, std::optional<double> resolution);

    int count() const { return static_cast<int>(starts_.size()) - 1; }
    int start(int ring) const { return starts_[ring]; }
    std::span<const DVec2> points() const { return points_; }
    int ring_of(int vertex) const { return ring_of_[vertex]; }
    int next(int vertex) const {
        return vertex + 1 == start(ring_of(vertex) + 1) ? start(ring_of(vertex)) : vertex + 1;
    }
    int previous(int vertex) const {
        return (vertex == start(ring_of(vertex)) ? start(ring_of(vertex) + 1) : vertex) - 1;
    }
    Ring::Role role(int ring) const { return polygon_.rings[ring].role; }

    std::string name(int ring) const;
    /// In the polygon's own units.
    std::string text(DVec2 point) const;
    /// Throws an Error that names the polygon and the ring.
    [[noreturn]] void refuse(int ring, std::string_view fault) const;

private:
    void add(int ring);

    const Polygon& polygon_;
    std::optional<double> resolution_;
    std::vector<DVec2> points_;
    std::vector<int> starts_{0}, ring_of_;
};

/// Of the items' points. Without any, its least corner is above its greatest.
template <class Items, class PointOf = std::identity>
PolygonBounds bounds_around(const Items& items, const PointOf& point_of = {}) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    PolygonBounds bounds{DVec2(infinity), DVec2(-infinity)};
    for (const auto& item : items)
        bounds = {glm::min(bounds.min, point_of(item)), glm::max(bounds.max, point_of(item))};
    return bounds;
}

/// Throws an Error that begins with the polygon's name.
[[noreturn]] void refuse(const Polygon& polygon, std::string_view fault);

/// Throws unless it is a positive length.
void check_length(std::string_view what, double length);

}  // namespace gridlight::polygon
