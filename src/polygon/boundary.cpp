#include "polygon/boundary.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "polygon/sweep.h"

namespace gridlight::polygon {
namespace {

/// Puts them in the order of a k-d tree's leaves.
void gather_neighbours(std::span<int> order, const Rings& rings) {
    if (order.size() <= 2) return;
    const auto anchor = [&](int ring) { return rings.points()[rings.start(ring)]; };
    const auto [min, max] = bounds_around(order, anchor);
    const int axis = max.x - min.x > max.y - min.y ? 0 : 1;
    const std::size_t half = std::bit_floor(order.size() - 1);
    std::ranges::nth_element(order, order.begin() + half, {}, [&](int ring) { return anchor(ring)[axis]; });
    gather_neighbours(order.first(half), rings);
    gather_neighbours(order.subspan(half), rings);
}

/// With the inside on its left, and with a vertex wherever another ring touches it. The splits are in their edges'
/// order.
std::vector<DVec2> loop_of(int ring, const Rings& rings, const Topology& topology) {
    std::vector<DVec2> loop;
    auto split = std::ranges::lower_bound(topology.splits, rings.start(ring), {}, &Topology::Split::edge);
    for (int vertex = rings.start(ring); vertex < rings.start(ring + 1); ++vertex) {
        const DVec2 point = rings.points()[vertex];
        loop.push_back(point);
        const std::ptrdiff_t first_split = std::ssize(loop);
        for (; split != topology.splits.end() && split->edge == vertex; ++split) loop.push_back(split->point);
        std::sort(loop.begin() + first_split, loop.end(), comes_before);
        if (comes_before(loop.back(), point)) std::reverse(loop.begin() + first_split, loop.end());
    }
    if (topology.rings[ring].is_counter_clockwise == topology.rings[ring].is_hole) std::ranges::reverse(loop);
    return loop;
}

/// An edge at a junction.
struct Spoke {
    Edge outwards;
    int edge;
    bool arrives;
};

/// By junction, and then counter-clockwise from just past straight down.
bool is_earlier(const Spoke& first, const Spoke& second) {
    const Edge &a = first.outwards, &b = second.outwards;
    if (a.from != b.from) return comes_before(a.from, b.from);
    if (comes_before(a.from, a.to) != comes_before(b.from, b.to)) return comes_before(a.from, a.to);
    return side_of(a, {b.to}) > 0;
}

/// Around a junction, edges leave and arrive by turns.
void link_junctions(Boundary& boundary, std::span<const DVec2> junctions) {
    std::vector<Spoke> spokes;
    for (int index = 0; index < std::ssize(boundary.edges); ++index) {
        const Edge edge = boundary.edges[index];
        if (!std::ranges::binary_search(junctions, edge.from, comes_before)) continue;
        const int previous = boundary.links[index].left;
        spokes.push_back({edge, index, false});
        spokes.push_back({{edge.from, boundary.edges[previous].from}, previous, true});
    }
    std::ranges::sort(spokes, is_earlier);
    for (auto first = spokes.begin(); first != spokes.end();) {
        const auto last =
            std::find_if(first, spokes.end(), [&](const Spoke& s) { return s.outwards.from != first->outwards.from; });
        const std::ptrdiff_t count = last - first;
        for (std::ptrdiff_t at = 0; at < count; ++at) {
            if (first[at].arrives) continue;
            Links& links = boundary.links[first[at].edge];
            links.left = first[(at + 1) % count].edge;
            links.right = first[(at + count - 1) % count].edge;
        }
        first = last;
    }
}

}  // namespace

Boundary boundary_of(const Rings& rings) {
    Topology topology = topology_of(rings);
    std::ranges::sort(topology.splits, {}, &Topology::Split::edge);
    std::vector<int> order(rings.count());
    std::iota(order.begin(), order.end(), 0);
    gather_neighbours(order, rings);

    Boundary boundary{.ring_starts = {0}, .bounds = bounds_around(rings.points())};
    boundary.edges.reserve(rings.points().size() + topology.splits.size());
    boundary.links.reserve(boundary.edges.capacity());
    for (const int ring : order) {
        const std::vector<DVec2> loop = loop_of(ring, rings, topology);
        const int first = boundary.ring_starts.back(), count = static_cast<int>(loop.size());
        for (int at = 0; at < count; ++at) {
            const int previous = first + (at == 0 ? count : at) - 1;
            boundary.edges.push_back({loop[at], loop[at + 1 == count ? 0 : at + 1]});
            boundary.links.push_back({boundary.ring_count(), previous, previous});
        }
        boundary.ring_starts.push_back(first + count);
    }
    link_junctions(boundary, topology.junctions);
    return boundary;
}

}  // namespace gridlight::polygon
