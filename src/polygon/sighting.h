// How an edge of one polygon lies to an edge of the other.
#pragma once

#include "polygon/findings.h"
#include "polygon/placed.h"

namespace gridlight::polygon {

/// A visiting edge, as seen from an edge of its host.
class Sighting {
public:
    enum class Place { away, at_start, in_middle };

    GRIDLIGHT_INLINE Sighting(Edge host, Edge visitor, DVec2 shift, bool is_on_lattice = false)
        : is_on_lattice_(is_on_lattice),
          host_(host),
          start_{visitor.from, shift},
          end_{visitor.to, shift},
          start_side_(side(host, start_)),
          end_side_(side(host, end_)) {}

    GRIDLIGHT_INLINE bool is_to_one_side() const { return start_side_ * end_side_ > 0; }
    GRIDLIGHT_INLINE bool straddles() const { return start_side_ * end_side_ < 0; }

    /// Where the visitor starts on the host's edge. That edge's end is left to the edge that starts there.
    GRIDLIGHT_INLINE Place place_of_start() const {
        if (start_side_ != 0) return Place::away;
        const int to_start = compare(start_, host_.from);
        if (to_start == 0) return Place::at_start;
        return to_start * compare(start_, host_.to) < 0 ? Place::in_middle : Place::away;
    }

    /// What the visitor shows where it leaves the middle of the host's edge.
    GRIDLIGHT_INLINE Findings leaving_middle() const {
        if (end_side_ != 0) return piece::on_side(-end_side_);
        return runs_alike() ? piece::along() : piece::against();
    }

    /// What it shows where it leaves the start of that edge, which has this index in the host.
    GRIDLIGHT_INLINE Findings leaving_start(const Placed& host, int index) const {
        if (end_side_ == 0 && runs_alike()) return piece::along();
        const DVec2 left = corner_before(host, index, &Links::left);
        const int to_left = order_to(left);
        if (to_left <= 0) return to_left < 0 ? piece::inside() : piece::against();
        const DVec2 right = corner_before(host, index, &Links::right);
        const int to_right = right == left ? to_left : order_to(right);
        // Between those two, it is for the edge of another ring to say.
        return to_right > 0 ? piece::outside() : to_right == 0 ? piece::against() : Findings{};
    }

private:
    GRIDLIGHT_INLINE int side(Edge edge, Moved point) const {
        return is_on_lattice_ ? side_without_rounding(edge, point) : side_of(edge, point);
    }

    /// Where the edge on that side arrives from. Edges that a turn has shrunk to a point are passed over.
    GRIDLIGHT_INLINE static DVec2 corner_before(const Placed& host, int index, int Links::* side) {
        while (true) {
            index = host.polygon->links[index].*side;
            const Edge arriving = host.edge(index);
            if (arriving.from != arriving.to) return arriving.from;
        }
    }

    /// For edges in one line.
    GRIDLIGHT_INLINE bool runs_alike() const {
        return comes_before(host_.from, host_.to) == comes_before(start_.point, end_.point);
    }

    /// Going counter-clockwise from the host's edge about its start: -1 if the visitor's end comes before `corner`, 1
    /// if after it, and 0 if they come together. The sides 1, 0 and -1 come in that order.
    GRIDLIGHT_INLINE int order_to(DVec2 corner) const {
        const int corner_side = side(host_, {corner});
        if (corner_side != end_side_) return corner_side < end_side_ ? -1 : 1;
        return end_side_ == 0 ? 0 : side({host_.from, corner}, end_);
    }

    bool is_on_lattice_;
    Edge host_;
    Moved start_, end_;
    int start_side_, end_side_;
};

}  // namespace gridlight::polygon
