// On which side of a polygon's boundary a point lies, or the rings of another polygon. Sides are 1 for outside and -1
// for inside.
#pragma once

#include "polygon/findings.h"
#include "polygon/placed.h"

namespace gridlight::polygon {

/// Calls `visit(box, first, end)` with a node's box and its range of items. If that returns true, its children follow.
template <class Visit>
GRIDLIGHT_INLINE void descend(const BoxTree& tree, const Visit& visit) {
    for (int node = 0, first = 0, run = (fan_out - 1) * tree.first_item + 1;;) {
        const int end = scalar::lesser(first + run, tree.item_count);
        if (visit(box_of(tree, node), first, end)) {
            node = first_child(node);
            run /= fan_out;
            continue;
        }
        if (end == tree.item_count) return;
        for (first = end; node % fan_out == 0; run *= fan_out) node = parent_of(node);
        ++node;
    }
}

GRIDLIGHT_INLINE bool is_near(const Box& box, DVec2 point, double reach) {
    const DVec2 step = point - box.center;
    return fabs(step.x * box.axis.x + step.y * box.axis.y) <= box.half_length + reach &&
           fabs(step.x * box.axis.y - step.y * box.axis.x) <= box.half_width + reach;
}

/// That of a whole disc, if the polygon's box or field shows it, and else 0. The disc may be off by `slack`.
GRIDLIGHT_INLINE int side_at_a_glance(const Prepared& polygon, DVec2 center, double radius, double slack) {
    if (!is_near(polygon.edge_tree.root, center, radius + slack)) return 1;
    const Field& field = polygon.field;
    if (!can_read(field, slack)) return 0;
    const DVec2 cell = field.in_cells(center);
    if (cell.x < 0 || cell.y < 0 || cell.x >= field.width || cell.y >= field.height) return radius == 0 ? 1 : 0;
    const double moves = field.cells[static_cast<int>(cell.y) * field.width + static_cast<int>(cell.x)];
    return fabs(moves) - 1 >= radius * field.cells_a_unit ? sign(moves) : 0;
}

/// Exactly, and 0 on the boundary, by the edges that cross a ray to the right. A run of edges whose box does not hold
/// the point crosses it as often as its chord does, but for an even number. So the cost does not grow with them.
GRIDLIGHT_INLINE int side_by_crossings(const Placed& host, Moved point, double slack) {
    const Prepared& polygon = *host.polygon;
    const DVec2 own_point = host.turn.inverse()(point.point + point.shift);
    int side = 1;
    const auto cross = [&](Edge chord) {
        const int to_start = compare(point.point.y, point.shift.y, chord.from.y);
        const int to_end = compare(point.point.y, point.shift.y, chord.to.y);
        if (to_start * to_end > 0) return;
        const int left = side_of(chord, point);
        if (left == 0 && compare(point, chord.from) * compare(point, chord.to) <= 0) side = 0;
        if ((to_start < 0) != (to_end < 0) && (left > 0) == (to_end < 0)) side = -side;
    };
    descend(polygon.edge_tree, [&](const Box& box, int first, int end) {
        if (end - first > 1 && is_near(box, own_point, slack)) return true;
        // Of several rings, those in the middle are whole, the first ends at its anchor, and the last starts at its.
        const int first_ring = polygon.links[first].ring, last_ring = polygon.links[end - 1].ring;
        const DVec2 from = host.edge(first).from, to = host.edge(end - 1).to;
        cross({from, first_ring == last_ring ? to : host.turn(polygon.anchors[first_ring])});
        if (first_ring != last_ring) cross({host.turn(polygon.anchors[last_ring]), to});
        return false;
    });
    return side;
}

/// A ring that the host's boundary does not meet is on the side of its anchor. `found` has the visitor first.
/// `look_closer(anchor)` gives the findings of one whose side does not show at a glance.
template <class Question, class LookCloser>
GRIDLIGHT_INLINE Findings with_rings(Findings found, const Prepared& visitor, const Prepared& host,
                                     const Motion& to_host, double slack, const LookCloser& look_closer) {
    descend(visitor.anchor_tree, [&](const Box& box, int first, int end) {
        if (Question::is_settled(found)) return false;
        const int side = side_at_a_glance(host, to_host(box.center), box.half_length + box.half_width, slack);
        found = found | (side == 0 && end - first == 1 ? look_closer(visitor.anchors[first]) : piece::on_side(side));
        return side == 0 && end - first > 1;
    });
    return found;
}

/// Takes what the pairs of edges showed, up to where that settled the question.
template <class Question>
GRIDLIGHT_INLINE typename Question::Answer answer_after_edges(const Query& query, Findings found) {
    const double slack = query.slack(0);
    // Rounding may have folded a turned ring at its contact. Its anchor then keeps that from passing for containment.
    const bool has_contact = found.has(Findings::contact) && query.b.turn.is_exact();
    GRIDLIGHT_KEEP_LOOP
    for (int pass = 0; pass < 2; ++pass, found = found.swapped()) {
        const Placed visitor = pass == 0 ? query.a : query.b, host = pass == 0 ? query.b : query.a;
        if (Question::is_settled(found) || (has_contact && visitor.polygon->anchor_tree.item_count == 1)) continue;
        const Motion to_host = pass == 0 ? query.b_to_a().inverse() : query.b_to_a();
        found = with_rings<Question>(found, *visitor.polygon, *host.polygon, to_host, slack, [&](DVec2 anchor) {
            return piece::on_side(side_by_crossings(host, {visitor.turn(anchor), visitor.shift_to(host)}, slack));
        });
    }
    return Question::answer(found);
}

}  // namespace gridlight::polygon
