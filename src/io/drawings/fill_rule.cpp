// The nonzero rule, for loops that do not cross. The even-odd rule needs no code: it is what nesting does.
#include <glm/geometric.hpp>

#include "io/drawings/trace.h"

namespace gridlight::io {
namespace {

/// 1 or -1, by the sign of the area.
int winding_of(const std::vector<DVec2>& points) {
    double area = 0;
    for (std::size_t index = 2; index < points.size(); ++index) {
        area += glm::dot(quarter_turned(points[index - 1] - points[0]), points[index] - points[0]);
    }
    return area > 0 ? 1 : -1;
}

/// The winding number just within each ring.
std::vector<int> windings_within(const Polygon& polygon) {
    const std::vector<int> enclosing = enclosing_rings(polygon);
    std::vector<std::vector<int>> enclosed(enclosing.size());
    std::vector<int> windings(enclosing.size()), due;
    for (int ring = 0; ring < std::ssize(enclosing); ++ring) {
        (enclosing[ring] < 0 ? due : enclosed[enclosing[ring]]).push_back(ring);
    }
    while (!due.empty()) {
        const int ring = due.back();
        due.pop_back();
        windings[ring] = winding_of(polygon.rings[ring].points) + (enclosing[ring] < 0 ? 0 : windings[enclosing[ring]]);
        due.insert(due.end(), enclosed[ring].begin(), enclosed[ring].end());
    }
    return windings;
}

}  // namespace

void drop_filled_over(std::vector<Trace>& loops, Omissions& omissions) {
    if (loops.size() < 2) return;
    Polygon polygon;
    for (const Trace& loop : loops) polygon.rings.push_back({.points = loop.points, .name = loop.path->name});
    const std::vector<int> windings = windings_within(polygon);

    std::vector<Trace> boundaries;
    for (std::size_t index = 0; index < loops.size(); ++index) {
        const int inside = windings[index], outside = inside - winding_of(loops[index].points);
        if (inside == 0 || outside == 0) {
            boundaries.push_back(std::move(loops[index]));
        } else {
            omissions.note("loops that the nonzero fill rule fills over are no holes, and are left out",
                           loops[index].path->name);
        }
    }
    loops = std::move(boundaries);
}

}  // namespace gridlight::io
