// The exact answer to any query: from the pairs of edges that are near each other, and from one vertex of each ring.

/// 1 if the point is outside the polygon, -1 if inside, and 0 if on its boundary, by the edges that cross to its right.
GRIDLIGHT_LANES int side_by_crossings(const Placed& host, Moved point, double slack) {
    const Prepared& polygon = *host.polygon;
    const DVec2 start = point.point + point.shift;
    const double half_length = fabs(start.x) + polygon.magnitude;
    const BoxTree ray{{{start.x + half_length, start.y}, {1, 0}, half_length, 0}};
    Walk<false> walk(polygon.edge_tree, ray, {host.turn.inverse()}, 0, slack);
    int side = 1;
    for (int index = 0, unused = 0; walk.next(index, unused);) {
        const Edge edge = host.edge(index);
        const int to_start = compare(point.point.y, point.shift.y, edge.from.y);
        const int to_end = compare(point.point.y, point.shift.y, edge.to.y);
        if (to_start * to_end > 0) continue;
        const int left = side_of(edge, point);
        if (left == 0 && compare(point, edge.from) * compare(point, edge.to) <= 0) return 0;
        if ((to_start < 0) != (to_end < 0) && (left > 0) == (to_end < 0)) side = -side;
    }
    return side;
}

/// A ring that the host's boundary does not meet is on the side of its anchor. `found` has the visitor first.
template <class Question>
GRIDLIGHT_LANES Findings with_rings(Findings found, const Placed& visitor, const Placed& host, double slack) {
    const Prepared& polygon = *visitor.polygon;
    if (Question::is_settled(found) || (polygon.ring_count == 1 && found.has(Findings::contact))) return found;
    const Motion to_host = motion_between(visitor, host);
    const BoxTree host_box{host.polygon->edge_tree.root};
    Walk<false> walk(host_box, polygon.anchor_tree, to_host, 0, slack);
    int rings_seen = 0;
    for (int unused = 0, ring = 0; !Question::is_settled(found) && walk.next(unused, ring); ++rings_seen) {
        const DVec2 anchor = polygon.anchors[ring];
        int side = side_by_field(host.polygon->field, to_host(anchor), slack);
        if (side == 0) side = side_by_crossings(host, {visitor.turn(anchor), visitor.shift_to(host)}, slack);
        found = found | piece::on_side(side);
    }
    return rings_seen < polygon.ring_count ? found | piece::outside() : found;
}

template <class Question>
GRIDLIGHT_LANES Findings decide(const Question& question, const Query& query) {
    const double slack = query.slack(question.reach);
    Walk<Question::has_reach> walk(query.a.polygon->edge_tree, query.b.polygon->edge_tree,
                                   {query.b.turn, query.b.offset}, question.reach, slack);
    Findings found;
    for (int a_edge = 0, b_edge = 0; !Question::is_settled(found) && walk.next(a_edge, b_edge);) {
        found = found | question.of_edges(query.a, a_edge, query.b, b_edge);
    }
    GRIDLIGHT_KEEP_LOOP
    for (int pass = 0; pass < 2; ++pass) {
        const Placed visitor = pass == 0 ? query.a : query.b, host = pass == 0 ? query.b : query.a;
        found = with_rings<Question>(found, visitor, host, slack).swapped();
    }
    return found;
}
