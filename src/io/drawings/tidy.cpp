// Removing the repeated points and repeated lines that real drawings have.
#include <algorithm>
#include <glm/geometric.hpp>
#include <set>

#include "io/drawings/trace.h"

namespace gridlight::io {
namespace {

/// A closing edge is a detail of the shape unless its neighbour is this many times as long.
constexpr double least_hook_ratio = 30;

/// Whether the closing edge is short, and runs back within the gap beside a neighbouring edge, which is part of
/// `curve`.
bool doubles_back(DVec2 closing, DVec2 neighbour, const Curve& curve, double gap) {
    const double length = glm::length(neighbour);
    return glm::dot(closing, neighbour) < 0 && std::abs(glm::dot(closing, quarter_turned(neighbour))) <= gap * length &&
           least_hook_ratio * glm::length(closing) <= std::max(length, glm::distance(curve.start, curve.end));
}

void drop_hook(std::vector<DVec2>& points, const std::vector<Curve>& curves, double gap) {
    const DVec2 last = points.back(), closing = points.front() - last;
    if (!doubles_back(closing, last - points[points.size() - 2], curves.back(), gap) &&
        !doubles_back(closing, points[1] - points.front(), curves.front(), gap)) {
        return;
    }
    while (points.size() > 3 && glm::distance(points.back(), last) <= glm::length(closing)) points.pop_back();
}

/// The same for all ways to run through the points.
std::vector<Cell> signature_of(const std::vector<DVec2>& points, bool is_loop, double noise) {
    std::vector<Cell> forward;
    forward.reserve(points.size());
    for (const DVec2 point : points) forward.push_back(cell_of(point, noise));
    std::vector<Cell> backward(forward.rbegin(), forward.rend());
    if (is_loop) {
        std::ranges::rotate(forward, std::ranges::min_element(forward));
        std::ranges::rotate(backward, std::ranges::min_element(backward));
    }
    return std::min(forward, backward);
}

}  // namespace

void tidy(Trace& trace, const Nearness& nearness) {
    std::vector<DVec2>& points = trace.points;
    const auto are_one = [&](DVec2 a, DVec2 b) { return glm::distance(a, b) <= nearness.noise; };
    std::size_t last = 0;
    for (const DVec2 point : points) {
        if (!are_one(points[last], point)) points[++last] = point;
    }
    points.resize(last + 1);
    if (!trace.path->is_closed || points.size() == 1) return;
    if (are_one(points.front(), points.back())) {
        points.pop_back();
    } else {
        drop_hook(points, trace.path->curves, nearness.gap);
    }
}

void drop_duplicates(std::vector<Trace>& traces, bool are_loops, const Nearness& nearness, Omissions& omissions) {
    if (traces.size() < 2) return;
    std::set<std::vector<Cell>> seen;
    std::erase_if(traces, [&](const Trace& trace) {
        const bool is_new = seen.insert(signature_of(trace.points, are_loops, nearness.noise)).second;
        if (!is_new) omissions.note("duplicates are left out", trace.path->name);
        return !is_new;
    });
}

}  // namespace gridlight::io
