#include "relate/edge_pairs.h"

#include <algorithm>

#include "grid/algorithms.h"
#include "gridlight/for_each.h"
#include "harness.h"
#include "polygon/predicates.h"

namespace gridlight::bench {
namespace {

using polygon::Edge;

Buffer<Edge> edges_of(const Device& device, const Polygon& polygon) {
    std::vector<Edge> edges;
    for (const Ring& ring : polygon.rings) {
        DVec2 last = ring.points.back();
        for (const DVec2 point : ring.points) {
            if (point != last) edges.push_back({std::exchange(last, point), point});
        }
    }
    return {device, edges};
}

GRIDLIGHT_INLINE bool straddles(Edge line, Edge edge) {
    const DVec2 along = line.to - line.from, from = edge.from - line.from, to = edge.to - line.from;
    return (along.x * from.y - along.y * from.x) * (along.x * to.y - along.y * to.x) < 0;
}

/// An index is an offset, an edge of B, and a run of A's edges.
struct CrossEdges {
    const Edge *a, *b;
    const DVec2* offsets;
    int run;
    std::uint8_t* do_cross;

    GRIDLIGHT_HD void operator()(Index at) const {
        const Edge moved{b[at.y].from + offsets[at.x], b[at.y].to + offsets[at.x]};
        for (const Edge* own = a + at.z * run; own != a + (at.z + 1) * run; ++own) {
            if (straddles(*own, moved) && straddles(moved, *own)) do_cross[at.x] = 1;
        }
    }
};

}  // namespace

double edge_pairs_milliseconds(const Device& device, const Polygon& a, const Polygon& b, std::span<const DVec2> offsets,
                               std::span<const Relation> relations) {
    const Buffer<Edge> a_edges = edges_of(device, a), b_edges = edges_of(device, b);
    const int a_count = static_cast<int>(a_edges.size());
    Buffer<std::uint8_t> do_cross(device, offsets.size());
    const auto time_with = [&](int run) {
        return median_milliseconds(device, [&] {
            clear(device, do_cross.data(), do_cross.size());
            for_each(device, {std::ssize(offsets), std::ssize(b_edges), a_count / run},
                     CrossEdges{a_edges.data(), b_edges.data(), offsets.data(), run, do_cross.data()});
        });
    };
    const double milliseconds = std::min(time_with(1), time_with(a_count));
    const auto agrees = [](std::uint8_t crosses, Relation relation) {
        return crosses == 0 || relation == Relation::overlap;
    };
    if (!std::ranges::equal(do_cross.download(), relations, agrees))
        throw Error("edges cross where there is no overlap");
    return milliseconds;
}

}  // namespace gridlight::bench
