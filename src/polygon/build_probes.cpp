#include <algorithm>
#include <glm/geometric.hpp>

#include "polygon/build.h"

namespace gridlight::polygon {
namespace {

struct Probe {
    DVec2 point;
    double radius;
};

/// Goes along a ring, in the probes' units.
class Tracer {
public:
    explicit Tracer(std::span<const Edge> ring) : ring_(ring), here_(ring.front().from) {}

    /// Goes so far, or to the ring's end, and notes the vertices that it passes and the point where it stops.
    void advance(double length) {
        for (; !ring_.empty(); ring_ = ring_.subspan(1)) {
            const DVec2 end = ring_.front().to;
            const double left = glm::distance(here_, end);
            if (left > length) {
                here_ += (end - here_) * (length / left);
                break;
            }
            length -= left;
            passed_.push_back(here_ = end);
        }
        passed_.push_back(here_);
    }

    /// The probe of the next stretch, at its middle.
    Probe probe(double length) {
        passed_.assign(1, here_);
        advance(length / 2);
        Probe made{here_, 0};
        advance(length / 2);
        for (const DVec2 point : passed_) made.radius = std::max(made.radius, glm::distance(point, made.point));
        return made;
    }

private:
    std::span<const Edge> ring_;
    DVec2 here_;
    std::vector<DVec2> passed_;
};

double length_of(std::span<const Edge> edges) {
    double length = 0;
    for (const Edge& edge : edges) length += glm::distance(edge.from, edge.to);
    return length;
}

/// Each ring has one, and a share of the rest by its length.
std::vector<Probe> finest_probes(std::span<const Edge> edges, std::span<const int> ring_starts, int count) {
    const int ring_count = static_cast<int>(ring_starts.size()) - 1;
    const double total = length_of(edges);
    std::vector<Probe> probes;
    double so_far = 0;
    for (int ring = 0; ring < ring_count; ++ring) {
        const auto own = edges.subspan(ring_starts[ring], ring_starts[ring + 1] - ring_starts[ring]);
        const double length = length_of(own);
        so_far += length;
        const int own_count =
            ring + 1 + static_cast<int>(std::lround((count - ring_count) * so_far / total) - std::ssize(probes));
        Tracer tracer(own);
        for (int index = 0; index < own_count; ++index) probes.push_back(tracer.probe(length / own_count));
    }
    return probes;
}

/// The one of them that needs the least disc to hold all.
Probe probe_around(std::span<const Probe> children) {
    Probe best{{}, std::numeric_limits<double>::infinity()};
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
    if (2 * boundary.ring_count() > finest_count) return {};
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
