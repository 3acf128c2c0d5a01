// Removing the repeated points and repeated lines that real drawings have.
#include <algorithm>
#include <glm/geometric.hpp>
#include <set>

#include "io/drawings/trace.h"

namespace gridlight::io {
namespace {

/// A closing edge is a detail of the shape unless its neighbours are this many times as long.
constexpr double least_hook_ratio = 10;

bool ends_in_hook(const std::vector<DVec2>& points, double gap) {
    const DVec2 before = points.back() - points[points.size() - 2], closing = points.front() - points.back(),
                after = points[1] - points.front();
    const double longest = std::min(gap, std::min(glm::length(before), glm::length(after)) / least_hook_ratio);
    return glm::length(closing) <= longest && (glm::dot(before, closing) < 0 || glm::dot(closing, after) < 0);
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

void tidy(std::vector<DVec2>& points, bool is_loop, const Nearness& nearness) {
    const auto are_one = [&](DVec2 a, DVec2 b) { return glm::distance(a, b) <= nearness.noise; };
    std::size_t last = 0;
    for (const DVec2 point : points) {
        if (!are_one(points[last], point)) points[++last] = point;
    }
    points.resize(last + 1);
    if (!is_loop) return;
    while (points.size() > 1 && are_one(points.front(), points.back())) points.pop_back();
    if (points.size() > 3 && ends_in_hook(points, nearness.gap)) points.pop_back();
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
