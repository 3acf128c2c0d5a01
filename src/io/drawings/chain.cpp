// Chaining: traces are the edges of a graph whose nodes are the joints where they end, and loops are its cycles.
#include <algorithm>
#include <glm/geometric.hpp>
#include <map>
#include <optional>
#include <span>

#include "io/drawings/layers.h"
#include "io/drawings/trace.h"
#include "io/failure.h"

namespace gridlight::io {
namespace {

/// Loose ends are paired in rounds whose reach grows by this factor, so that nearer ones find each other first.
constexpr double reach_growth = 4;

/// Trace i starts at end 2i, and stops at end 2i + 1.
using End = std::size_t;

End opposite(End end) {
    return end ^ 1;
}

struct Joint {
    DVec2 point;
    std::vector<End> ends;  ///< Those that no loop has taken yet.
};

class Chainer {
public:
    explicit Chainer(std::vector<Trace> traces) : traces_(std::move(traces)), joint_at_(2 * traces_.size()) {
        std::map<std::pair<double, double>, std::size_t> known;
        for (End end = 0; end < joint_at_.size(); ++end) {
            const DVec2 point = end % 2 == 0 ? traces_[end / 2].points.front() : traces_[end / 2].points.back();
            const auto [place, is_new] = known.try_emplace({point.x, point.y}, joints_.size());
            if (is_new) joints_.push_back({point});
            joint_at_[end] = place->second;
            joints_[place->second].ends.push_back(end);
        }
    }

    /// Only joints with an odd number of ends move, so details smaller than the gap are safe where they are connected.
    void close_gaps(const Nearness& nearness) {
        for (double reach = nearness.noise; reach < nearness.gap;) {
            reach = std::min(reach * reach_growth, nearness.gap);
            std::multimap<Cell, Joint*> waiting;
            for (Joint* joint : loose_joints()) {
                if (Joint* partner = take_near(waiting, joint->point, reach)) {
                    merge(*partner, *joint);
                } else {
                    waiting.emplace(cell_of(joint->point, reach), joint);
                }
            }
        }
        if (const std::vector<Joint*> loose = loose_joints(); !loose.empty()) fail_at_loose_end(loose, nearness.gap);
    }

    /// Walks on from joint to joint, and cuts off a loop whenever it is back at one. So loops that touch stay apart.
    std::vector<Trace> take_loops() {
        std::vector<Trace> loops;
        std::vector<End> walk;
        std::vector<std::optional<std::size_t>> step_from(joints_.size());
        for (std::size_t joint : joint_at_) {
            while (!joints_[joint].ends.empty()) {
                const End end = joints_[joint].ends.back();
                joints_[joint].ends.pop_back();
                step_from[joint] = walk.size();
                walk.push_back(end);
                joint = joint_at_[opposite(end)];
                std::vector<End>& ends = joints_[joint].ends;
                ends.erase(std::prev(std::find(ends.rbegin(), ends.rend(), opposite(end)).base()));
                if (const std::optional<std::size_t> first = step_from[joint]) {
                    const std::span<const End> cycle = std::span(walk).subspan(*first);
                    loops.push_back(loop_along(cycle));
                    for (const End passed : cycle) step_from[joint_at_[passed]].reset();
                    walk.resize(*first);
                }
            }
        }
        return loops;
    }

private:
    std::vector<Joint*> loose_joints() {
        std::vector<Joint*> loose;
        for (Joint& joint : joints_) {
            if (joint.ends.size() % 2 == 1) loose.push_back(&joint);
        }
        return loose;
    }

    static Joint* take_near(std::multimap<Cell, Joint*>& waiting, DVec2 point, double reach) {
        const auto [column, row] = cell_of(point, reach);
        for (const double x : {column - 1, column, column + 1}) {
            const auto last = waiting.upper_bound({x, row + 1});
            for (auto other = waiting.lower_bound({x, row - 1}); other != last; ++other) {
                if (glm::distance(other->second->point, point) <= reach) return waiting.extract(other).mapped();
            }
        }
        return nullptr;
    }

    const Path& path_at(const Joint& joint) const { return *traces_[joint.ends.front() / 2].path; }

    std::string place_of(const Joint& joint) const { return on_layer(path_at(joint).name, path_at(joint).layer); }

    /// An arc gives way, since its end may be computed from an angle where the other's is written in the file.
    void merge(Joint& kept, Joint& moved) {
        const std::vector<Curve>& curves = path_at(kept).curves;
        const Curve& curve = kept.ends.front() % 2 == 0 ? curves.front() : curves.back();
        if (std::holds_alternative<Arc>(curve.shape)) kept.point = moved.point;
        for (const End end : moved.ends) joint_at_[end] = &kept - joints_.data();
        kept.ends.insert(kept.ends.end(), moved.ends.begin(), moved.ends.end());
        moved.ends.clear();
    }

    [[noreturn]] void fail_at_loose_end(std::vector<Joint*> loose, double gap) const {
        const Joint& joint = **std::ranges::min_element(loose, {}, [](Joint* other) { return other->ends.size(); });
        if (joint.ends.size() > 1) {
            fail("{}: the outline branches at ({}, {}), where {} ends meet", place_of(joint), joint.point.x,
                 joint.point.y, joint.ends.size());
        }
        std::erase(loose, &joint);
        const auto distance = [&](const Joint* other) { return glm::distance(other->point, joint.point); };
        const Joint& nearest = **std::ranges::min_element(loose, {}, distance);
        const Path& path = path_at(joint);
        const bool is_one_path = &path == &path_at(nearest);
        if (is_one_path && is_one_line(path)) {
            fail("{}: the line from ({}, {}) to ({}, {}) is part of no closed outline", place_of(joint), joint.point.x,
                 joint.point.y, nearest.point.x, nearest.point.y);
        }
        fail(
            "{}: the outline is open between ({}, {}) and ({}, {}){}; that gap is {:.3g}, and at most {:.3g} is closed",
            place_of(joint), joint.point.x, joint.point.y, nearest.point.x, nearest.point.y,
            is_one_path ? "" : " of " + place_of(nearest), distance(&nearest), gap);
    }

    Trace loop_along(std::span<const End> cycle) {
        Trace loop{.path = traces_[std::ranges::min(cycle) / 2].path};
        for (const End end : cycle) {
            std::vector<DVec2>& points = traces_[end / 2].points;
            if (end % 2 == 1) std::ranges::reverse(points);
            const DVec2 start = joints_[joint_at_[end]].point, stop = joints_[joint_at_[opposite(end)]].point;
            // An end that moves back along its trace must not leave behind the points that it passes.
            const auto first = std::find_if(points.begin() + 1, points.end() - 1, [&](DVec2 point) {
                return glm::distance(point, points.front()) > glm::distance(start, points.front());
            });
            const auto last = std::find_if(points.rbegin() + 1, std::reverse_iterator(first), [&](DVec2 point) {
                return glm::distance(point, points.back()) > glm::distance(stop, points.back());
            });
            loop.points.push_back(start);
            loop.points.insert(loop.points.end(), first, last.base());
        }
        return loop;
    }

    std::vector<Trace> traces_;
    std::vector<Joint> joints_;
    std::vector<std::size_t> joint_at_;  ///< For each end.
};

}  // namespace

std::vector<Trace> chained(std::vector<Trace> traces, const Nearness& nearness) {
    Chainer chainer(std::move(traces));
    chainer.close_gaps(nearness);
    return chainer.take_loops();
}

}  // namespace gridlight::io
