#include <algorithm>
#include <glm/geometric.hpp>
#include <limits>

#include "polygon/build.h"

namespace gridlight::polygon {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

struct Probe {
    DVec2 point;
    double radius;
};

/// Goes along edges, from one ring to the next in no time.
class Tracer {
public:
    explicit Tracer(std::span<const Edge> edges) : edges_(edges), here_(edges.front().from) {}

    /// The probe of the next stretch, at its middle. The last stretch takes whatever rounding has left over.
    Probe probe(double length, bool is_last) {
        passed_.assign(1, here_);
        advance(length / 2);
        Probe made{here_, 0};
        advance(is_last ? infinity : length / 2);
        for (const DVec2 point : passed_) made.radius = std::max(made.radius, glm::distance(point, made.point));
        return made;
    }

private:
    void advance(double length) {
        while (!edges_.empty()) {
            const DVec2 end = edges_.front().to;
            const double left = glm::distance(here_, end);
            if (left > length) return passed_.push_back(here_ += (end - here_) * (length / left));
            length -= left;
            edges_ = edges_.subspan(1);
            passed_.push_back(here_ = edges_.empty() ? end : edges_.front().from);
            passed_.push_back(end);
        }
    }

    std::span<const Edge> edges_;
    DVec2 here_;
    std::vector<DVec2> passed_;
};

double length_of(std::span<const Edge> edges) {
    double length = 0;
    for (const Edge& edge : edges) length += glm::distance(edge.from, edge.to);
    return length;
}

/// Each ring has one, and a share of the rest by its length. Where rings are many, each group of them has.
std::vector<Probe> finest_probes(std::span<const Edge> edges, std::span<const int> ring_starts, int count) {
    const int ring_count = static_cast<int>(ring_starts.size()) - 1, group_count = std::min(ring_count, count / 2);
    const auto start_of = [&](std::int64_t group) { return ring_starts[group * ring_count / group_count]; };
    const double total = length_of(edges);
    std::vector<Probe> probes;
    double so_far = 0;
    for (int group = 0; group < group_count; ++group) {
        const auto own = edges.subspan(start_of(group), start_of(group + 1) - start_of(group));
        const double length = length_of(own);
        so_far += length;
        const auto own_count = group + 1 + std::lround((count - group_count) * so_far / total) - std::ssize(probes);
        Tracer tracer(own);
        for (auto left = own_count; left > 0; --left) probes.push_back(tracer.probe(length / own_count, left == 1));
    }
    return probes;
}

/// The one of them that needs the least disc to hold all.
Probe probe_around(std::span<const Probe> children) {
    Probe best{{}, infinity};
    for (const Probe& middle : children) {
        double radius = 0;
        for (const Probe& child : children)
            radius = std::max(radius, glm::distance(middle.point, child.point) + child.radius);
        if (radius < best.radius) best = {middle.point, radius};
    }
    return best;
}

}  // namespace

Built<ProbeTree, ChildProbes> build_probes(const Boundary& boundary, DVec2 center, double radius, int height) {
    int node_count = 0, finest_count = 1;
    for (int level = 0; level < height; ++level, finest_count *= fan_out) node_count = first_child(node_count);
    std::vector<Edge> edges = boundary.edges;
    for (Edge& edge : edges) edge = {(edge.from - center) / radius, (edge.to - center) / radius};

    std::vector<Probe> probes = finest_probes(edges, boundary.ring_starts, finest_count);
    probes.insert(probes.begin(), node_count, {});
    std::vector<ChildProbes> nodes(node_count);
    for (int node = node_count - 1; node >= 0; --node) {
        const auto children = std::span(probes).subspan(first_child(node), fan_out);
        probes[node] = probe_around(children);
        for (int slot = 0; slot < fan_out; ++slot) {
            nodes[node].x[slot] = static_cast<float>(children[slot].point.x);
            nodes[node].y[slot] = static_cast<float>(children[slot].point.y);
            nodes[node].radius[slot] = static_cast<float>(children[slot].radius);
        }
    }
    return {{.node_count = node_count}, std::move(nodes)};
}

}  // namespace gridlight::polygon
