// The two questions: what a pair of edges shows towards each, and when its answer is certain.
#pragma once

#include "polygon/sighting.h"

namespace gridlight::polygon {

struct Relating {
    using Answer = Relation;
    static constexpr bool has_reach = false;
    static constexpr double reach = 0;  ///< Edges that are further apart show nothing.

    /// Where the edges meet, each boundary has a piece that leaves the contact.
    GRIDLIGHT_INLINE static Findings of_edges(const Query& query, int a_index, int b_index) {
        const auto& [a, b] = query;
        const Edge a_edge = a.edge(a_index), b_edge = b.edge(b_index);
        if (b_edge.from == b_edge.to) return {};  // A turn has shrunk it, and the next edge stands for it.
        const bool is_on_lattice = query.is_on_lattice();
        const Sighting b_seen(a_edge, b_edge, b.shift_to(a), is_on_lattice);
        if (b_seen.is_to_one_side()) return {};
        const Sighting a_seen(b_edge, a_edge, a.shift_to(b), is_on_lattice);
        if (a_seen.is_to_one_side()) return {};
        if (a_seen.straddles() && b_seen.straddles()) return piece::inside() | piece::outside();

        using Place = Sighting::Place;
        const Place a_start = a_seen.place_of_start(), b_start = b_seen.place_of_start();
        if (a_start == Place::away && b_start == Place::away) return {};
        Findings of_a{Findings::contact}, of_b;
        if (a_start == Place::in_middle) of_a = of_a | a_seen.leaving_middle();
        if (b_start == Place::in_middle) of_b = of_b | b_seen.leaving_middle();
        if (b_start != Place::away) of_a = of_a | a_seen.leaving_start(b, b_index);
        if (a_start != Place::away) of_b = of_b | b_seen.leaving_start(a, a_index);
        return of_a | of_b.swapped();
    }

    GRIDLIGHT_INLINE static bool is_settled(Findings so_far) {
        return so_far.has((piece::inside() | piece::outside()).bits);
    }
    GRIDLIGHT_INLINE static Answer answer(Findings all) { return relation_of(all); }
};

/// Here a contact is a gap under the reach.
struct Clearing {
    using Answer = Clearance;
    static constexpr bool has_reach = true;
    double reach;

    GRIDLIGHT_INLINE Findings of_edges(const Query& query, int a_index, int b_index) const {
        const auto& [a, b] = query;
        const Edge a_edge = a.edge(a_index), b_edge = b.edge(b_index);
        const DVec2 shift = b.shift_to(a);
        const bool is_close =
            is_within(reach, a_edge, {b_edge.from, shift}) || is_within(reach, b_edge, {a_edge.from, -shift}) ||
            (Sighting(a_edge, b_edge, shift).straddles() && Sighting(b_edge, a_edge, -shift).straddles());
        return {is_close ? Findings::contact : 0};
    }

    GRIDLIGHT_INLINE static bool is_settled(Findings so_far) {
        return (so_far.bits & (Findings::contact | Findings::shared_area)) != 0;
    }
    GRIDLIGHT_INLINE static Answer answer(Findings all) {
        return is_settled(all) ? Clearance::close : Clearance::clear;
    }
};

}  // namespace gridlight::polygon
