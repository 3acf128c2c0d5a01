// From a drawing's paths to a polygon's rings. All steps but the last work in the drawing's own frame.
#include <algorithm>
#include <iterator>
#include <limits>

#include "io/drawings/drawing.h"
#include "io/drawings/flatten.h"
#include "io/drawings/trace.h"
#include "io/drawings/units.h"
#include "io/failure.h"

namespace gridlight::io {
namespace {

/// Shares of the drawing's larger side. The first is also the share of each curve's own size.
constexpr double default_tolerance = 1e-4, noise = 1e-10;

double larger_side(const std::vector<Path>& paths) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    DVec2 low(infinity), high(-infinity);
    for (const Path& path : paths) {
        const PolygonBounds bounds = within(path.name, [&] { return bounds_of_curves(path.curves); });
        low = glm::min(low, bounds.min);
        high = glm::max(high, bounds.max);
    }
    return std::max(high.x - low.x, high.y - low.y);
}

/// The tolerance, with its share of each curve's size doubled as often as the limit on vertices demands.
Tolerance affordable(Tolerance tolerance, const std::vector<Path>& paths, Omissions& omissions) {
    const auto count_at = [&](const Tolerance& tried) {
        double count = 0;
        for (const Path& path : paths) count += edge_count(path.curves, tried);
        return count;
    };
    if (const double least = count_at({tolerance.distance}); !(least <= max_polygon_vertices)) {
        fail("{:.9g} vertices are past the limit of {}; a larger tolerance needs fewer", least, max_polygon_vertices);
    }
    if (!tolerance.share) return tolerance;
    double& share = *tolerance.share;
    const double wanted = share;
    while (count_at(tolerance) > max_polygon_vertices) share *= 2;
    if (share > wanted) {
        omissions.note("there are so many curves that the tolerance is coarser",
                       fmt::format("{} of each one's size", share));
    }
    return tolerance;
}

/// Takes a drawing's paths in order.
class LoopFinder {
public:
    LoopFinder(const Nearness& nearness, Omissions& omissions) : nearness_(nearness), omissions_(omissions) {}

    void add(const Path& path, std::vector<DVec2> points) {
        if (!group_.empty() && group_.back().path->nonzero_group != path.nonzero_group) close_group();
        Trace trace{std::move(points), &path};
        tidy(trace, nearness_);
        if (path.is_closed || trace.points.size() == 1) {
            add_loop(std::move(trace), path.nonzero_group ? group_ : loops_);
        } else {
            strokes_.push_back(std::move(trace));
        }
    }

    /// In the order of the file.
    std::vector<Trace> finish() {
        close_group();
        drop_duplicates(strokes_, false, nearness_, omissions_);
        for (Trace& loop : chained(std::move(strokes_), nearness_)) add_loop(std::move(loop), loops_);
        std::ranges::sort(loops_, {}, &Trace::path);
        drop_duplicates(loops_, true, nearness_, omissions_);
        return std::move(loops_);
    }

private:
    void add_loop(Trace loop, std::vector<Trace>& loops) {
        if (loop.points.size() < 3) return omissions_.note("loops without area are left out", loop.path->name);
        loops.push_back(std::move(loop));
    }

    void close_group() {
        drop_duplicates(group_, true, nearness_, omissions_);
        drop_filled_over(group_, omissions_);
        std::ranges::move(group_, std::back_inserter(loops_));
        group_.clear();
    }

    Nearness nearness_;
    Omissions& omissions_;
    std::vector<Trace> loops_, strokes_;
    std::vector<Trace> group_;  ///< The loops of the nonzero group that is being added.
};

double in_unit(double length, const DrawingFrame& from, const DrawingFrame& to) {
    return from.unit && to.unit ? converted(length, *from.unit, *to.unit) : length;
}

Ring ring_of(Trace loop, const Drawing& drawing, const DrawingFrame& target) {
    for (DVec2& point : loop.points) {
        if (drawing.frame.is_y_down != target.is_y_down) point.y = drawing.page_height - point.y;
        point = {in_unit(point.x, drawing.frame, target), in_unit(point.y, drawing.frame, target)};
    }
    return {.points = std::move(loop.points), .name = (loop.path->is_closed ? "" : "the loop with ") + loop.path->name};
}

}  // namespace

Polygon outline_of(const Drawing& drawing, const DrawingFrame& target, std::optional<double> tolerance,
                   const WarningHandler& warn) {
    if (tolerance && !(*tolerance > 0 && std::isfinite(*tolerance))) {
        fail("the tolerance must be a finite number above 0, not {}", *tolerance);
    }
    const double side = larger_side(drawing.paths);
    if (!std::isnormal(noise * side)) fail("the drawing has no outline");
    Omissions omissions;
    const Tolerance wanted = tolerance ? Tolerance{in_unit(*tolerance, target, drawing.frame)}
                                       : Tolerance{default_tolerance * side, default_tolerance};
    const Tolerance own_tolerance = affordable(wanted, drawing.paths, omissions);

    LoopFinder finder({.noise = noise * side, .gap = std::max(wanted.distance, default_tolerance * side)}, omissions);
    for (const Path& path : drawing.paths) finder.add(path, flattened(path.curves, own_tolerance));
    Polygon polygon;
    for (Trace& loop : finder.finish()) polygon.rings.push_back(ring_of(std::move(loop), drawing, target));
    omissions.report(warn);
    if (polygon.rings.empty()) fail("the drawing has no outline");
    return polygon;
}

}  // namespace gridlight::io
