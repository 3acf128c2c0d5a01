// The sweep of Shamos and Hoey ("Geometric intersection problems", 1976), which also lets rings touch. It takes the
// vertices by x and then by y, so that an upright edge leans to the right.
#include "polygon/sweep.h"

#include <fmt/core.h>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <set>

namespace gridlight::polygon {
namespace {

/// What is left of an edge, in the sweep's direction.
struct Strand {
    Edge line;
    int edge;

    /// 1 if the point is above it, and -1 if below.
    int side(DVec2 point) const { return point == line.from || point == line.to ? 0 : side_of(line, {point}); }
    bool straddles(const Strand& other) const { return other.side(line.from) * other.side(line.to) < 0; }
};

/// A strand can take the place of one that ends where it starts.
struct Slot {
    mutable Strand strand;
};

struct IsBelow {
    using is_transparent = void;  // NOLINT(readability-identifier-naming): the standard's name

    bool operator()(const Slot& slot, DVec2 point) const { return slot.strand.side(point) > 0; }
    bool operator()(const Slot& lower, const Slot& upper) const {
        const Strand &a = lower.strand, &b = upper.strand;
        if (a.line.from == b.line.from) return a.side(b.line.to) > 0;
        return comes_before(a.line.from, b.line.from) ? a.side(b.line.from) > 0 : b.side(a.line.from) < 0;
    }
};

struct Vertex {
    DVec2 point;
    int number;
};

/// But for rounding.
DVec2 crossing_of(Edge a, Edge b) {
    const auto height = [&](DVec2 point) {
        using Long = long double;
        return fabsl((Long{b.to.x} - b.from.x) * (Long{point.y} - b.from.y) -
                     (Long{b.to.y} - b.from.y) * (Long{point.x} - b.from.x));
    };
    const long double before = height(a.from), both = before + height(a.to);
    return a.from + (a.to - a.from) * (both > 0 ? static_cast<double>(before / both) : 0);
}

class Sweep {
public:
    explicit Sweep(const Rings& rings) : rings_(rings), places_(rings.points().size()), is_met_(rings.count()) {
        topology_.rings.resize(rings.count());
    }

    Topology run() && {
        std::vector<Vertex> vertices;
        vertices.reserve(places_.size());
        for (const DVec2 point : rings_.points()) vertices.push_back({point, static_cast<int>(vertices.size())});
        tbb::parallel_sort(vertices, [](const Vertex& a, const Vertex& b) {
            return a.point != b.point ? comes_before(a.point, b.point) : a.number < b.number;
        });
        for (auto first = vertices.begin(); first != vertices.end();) {
            const auto last =
                std::find_if(first, vertices.end(), [&](const Vertex& v) { return v.point != first->point; });
            pass(first->point, {first, last});
            first = last;
        }
        return std::move(topology_);
    }

private:
    /// The strands that the sweep is within, from the lowest.
    using Front = std::set<Slot, IsBelow>;
    using Place = Front::const_iterator;

    void pass(DVec2 here, std::span<const Vertex> vertices) {
        Place first = take_edges(here, vertices);
        if (first == front_.end()) first = front_.lower_bound(here);
        while (first != front_.begin() && std::prev(first)->strand.side(here) == 0) --first;
        Place last = first;
        for (; last != front_.end() && last->strand.side(here) == 0; ++last) {
            const Strand& arriving = last->strand;
            if (arriving.line.to == here) continue;
            starting_.push_back({{here, arriving.line.to}, arriving.edge});
            topology_.splits.push_back({arriving.edge, here});
        }
        std::ranges::sort(starting_, [](const Strand& a, const Strand& b) { return a.side(b.line.to) > 0; });
        check_overlaps();
        if (std::distance(first, last) + starting_.size() > 2) check_junction(here, first, last);

        for (const Strand& strand : starting_) {
            const Place place = first == last ? front_.insert(last, {strand}) : first++;
            place->strand = strand;
            places_[strand.edge] = place;
            nest(place);
        }
        front_.erase(first, last);
        check_neighbours(last);
        if (!starting_.empty()) check_neighbours(places_[starting_.front().edge]);
    }

    /// Lists the vertices' edges that start here, and returns the place of any that ends here.
    Place take_edges(DVec2 here, std::span<const Vertex> vertices) {
        starting_.clear();
        Place ending = front_.end();
        const auto take = [&](int edge, int far_vertex) {
            const DVec2 far = rings_.points()[far_vertex];
            if (comes_before(here, far)) return starting_.push_back({{here, far}, edge});
            ending = places_[edge];
        };
        for (const Vertex& vertex : vertices) {
            take(vertex.number, rings_.next(vertex.number));
            take(rings_.previous(vertex.number), rings_.previous(vertex.number));
        }
        return ending;
    }

    void check_overlaps() const {
        for (std::size_t index = 1; index < starting_.size(); ++index) {
            const Strand &a = starting_[index - 1], &b = starting_[index];
            if (a.side(b.line.to) != 0) continue;
            const DVec2 end = std::min(a.line.to, b.line.to, comes_before);
            refuse(ring_of(a), "runs along", ring_of(b),
                   fmt::format("from {} to {}", rings_.text(a.line.from), rings_.text(end)));
        }
    }

    /// Around the point, each ring has to come twice, and they have to nest like brackets.
    void check_junction(DVec2 here, Place first, Place last) {
        std::vector<int> around, open;
        for (const Strand& strand : starting_) around.push_back(ring_of(strand));
        while (last != first) around.push_back(ring_of((--last)->strand));
        std::vector<int> sorted = around;
        std::ranges::sort(sorted);
        for (std::size_t index = 2; index < sorted.size(); ++index) {
            if (sorted[index] != sorted[index - 2]) continue;
            refuse(sorted[index], "crosses or touches", sorted[index], "at " + rings_.text(here));
        }
        std::set<int> seen;
        for (const int ring : around) {
            if (seen.insert(ring).second) {
                open.push_back(ring);
                continue;
            }
            if (open.back() != ring) refuse(ring, "crosses", open.back(), "at " + rings_.text(here));
            open.pop_back();
        }
        topology_.junctions.push_back(here);
    }

    void check_neighbours(Place upper) const {
        if (upper == front_.begin() || upper == front_.end()) return;
        const Strand &a = std::prev(upper)->strand, &b = upper->strand;
        if (!a.straddles(b) || !b.straddles(a)) return;
        refuse(ring_of(a), "crosses", ring_of(b),
               fmt::format("at {}, where the edge {} meets that {}", rings_.text(crossing_of(a.line, b.line)),
                           ends_of(a), ends_of(b)));
    }

    /// A ring's first strand is its lowest at its first vertex, and has the ring's inside above it.
    void nest(Place place) {
        const int ring = ring_of(place->strand);
        if (is_met_[ring]) return;
        is_met_[ring] = true;
        Topology::Nesting& nesting = topology_.rings[ring];
        nesting.is_counter_clockwise = runs_forward(place->strand);
        if (place == front_.begin()) return;
        const Strand& below = std::prev(place)->strand;
        const Topology::Nesting& neighbour = topology_.rings[ring_of(below)];
        nesting.parent = runs_forward(below) == neighbour.is_counter_clockwise ? ring_of(below) : neighbour.parent;
        nesting.is_hole = nesting.parent >= 0 && !topology_.rings[nesting.parent].is_hole;
    }

    int ring_of(const Strand& strand) const { return rings_.ring_of(strand.edge); }
    bool runs_forward(const Strand& strand) const { return rings_.points()[strand.edge] != strand.line.to; }

    std::string ends_of(const Strand& strand) const {
        return fmt::format("from {} to {}", rings_.text(rings_.points()[strand.edge]),
                           rings_.text(rings_.points()[rings_.next(strand.edge)]));
    }

    [[noreturn]] void refuse(int ring, std::string_view does, int other, std::string_view where) const {
        rings_.refuse(
            std::max(ring, other),
            fmt::format("{} {} {}", does, ring == other ? "itself" : rings_.name(std::min(ring, other)), where));
    }

    const Rings& rings_;
    Front front_;
    std::vector<Place> places_;  ///< Of each edge, while it is in the front.
    std::vector<Strand> starting_;
    std::vector<bool> is_met_;
    Topology topology_;
};

void check_roles(const Rings& rings, const Topology& topology) {
    for (int ring = 0, outline = -1; ring < rings.count(); ++ring) {
        const Topology::Nesting& nesting = topology.rings[ring];
        const auto refuse = [&](std::string_view role, int other, std::string_view fault) {
            rings.refuse(ring,
                         fmt::format("is {} through {} that {} {}", role, rings.text(rings.points()[rings.start(ring)]),
                                     fault, other < 0 ? "an outline" : rings.name(other)));
        };
        if (rings.role(ring) == Ring::Role::outline && nesting.is_hole)
            refuse("an outline", nesting.parent, "lies within");
        if (rings.role(ring) == Ring::Role::hole && (outline < 0 || nesting.parent != outline))
            refuse("a hole", outline, "does not lie directly within");
        if (!nesting.is_hole) outline = ring;
    }
}

}  // namespace

Topology topology_of(const Rings& rings) {
    Topology topology = Sweep(rings).run();
    check_roles(rings, topology);
    return topology;
}

}  // namespace gridlight::polygon
