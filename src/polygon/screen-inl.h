// The screen, which answers most queries without an edge. The smaller polygon's probes look themselves up in the larger
// one's field. One inside and one outside prove an overlap; discs that are all clear prove that the boundaries do not
// meet. Lanes are the probes of a node.

/// A polygon's probes, laid on another's field.
class Survey {
public:
    /// Further than this from the field's corner, in cells, a float's rounding would outgrow the field's margin.
    static constexpr double max_cells = 1 << 13;

    GRIDLIGHT_LANES Survey(const Prepared& prober, const Field& field, const Motion& motion, double reach)
        : cells_(field.cells),
          width_(field.width),
          last_x_(static_cast<float>(field.width - 1)),
          last_y_(static_cast<float>(field.height - 1)) {
        const double scale = prober.radius * field.cells_a_unit;
        const DVec2 center = field.in_cells(motion(prober.center));
        // Nearer to the field, a probe that is far from it can only seem less clear.
        x_ = static_cast<float>(scalar::lesser(scalar::greater(center.x, -max_cells), max_cells));
        y_ = static_cast<float>(scalar::lesser(scalar::greater(center.y, -max_cells), max_cells));
        scale_ = static_cast<float>(scale);
        cosine_ = static_cast<float>(scale * motion.turn.cosine);
        sine_ = static_cast<float>(scale * motion.turn.sine);
        least_moves_ = static_cast<float>(1 + scalar::lesser(reach * field.cells_a_unit, 4 * max_cells));
    }

    /// Returns a bit for each probe whose disc may be within reach of the field's boundary.
    GRIDLIGHT_LANES unsigned look_up(const ChildProbes& probes) {
        unsigned unclear = 0;
        GRIDLIGHT_UNROLL
        for (int first = 0; first < fan_out; first += lane_count) {
            const Float own_x = load_lanes(probes.x + first), own_y = load_lanes(probes.y + first);
            const Float x = mul_add(own_x, cosine_, mul_add(own_y, -sine_, x_));
            const Float y = mul_add(own_x, sine_, mul_add(own_y, cosine_, y_));
            const Float cell_x = lesser(greater(x, Float(0)), Float(last_x_));
            const Float cell_y = lesser(greater(y, Float(0)), Float(last_y_));
            const Float moves = to_float(load_byte(cells_, truncate_to_int(cell_y) * width_ + truncate_to_int(cell_x)));
            least_ = lesser(least_, moves);
            most_ = greater(most_, moves);
            const Float beyond_field = greater(magnitude(x - cell_x), magnitude(y - cell_y));
            const Float needed = mul_add(load_lanes(probes.radius + first), scale_, least_moves_);
            unclear |= lanes_of(greater(magnitude(moves), beyond_field) < needed) << first;
        }
        return unclear;
    }

    /// With the prober as the first polygon.
    GRIDLIGHT_LANES Findings findings() const {
        return (any(least_ < 0.0F) ? piece::inside() : Findings{}) |
               (any(most_ > 0.0F) ? piece::outside() : Findings{});
    }

private:
    Float least_ = 0, most_ = 0;
    const std::int8_t* cells_;
    int width_;
    float last_x_, last_y_;
    float x_, y_, scale_, cosine_, sine_, least_moves_;
};

/// Goes down to the probes that are not clear, until the question is settled. Returns whether all are clear.
template <class Question>
GRIDLIGHT_LANES bool probe(Survey& survey, const ProbeTree& tree) {
    constexpr unsigned level_mask = (1U << fan_out) - 1;
    static_assert(fan_out * max_probe_height <= 32);
    unsigned trail = 0;  // The children that wait, in a byte for each level.
    bool is_clear = true;
    for (int node = 0;;) {
        unsigned unclear = survey.look_up(tree.nodes[node]);
        if (Question::is_settled(survey.findings())) return false;
        if (first_child(node) >= tree.node_count) {
            is_clear = is_clear && unclear == 0;
            unclear = 0;
        }
        trail = trail << fan_out | unclear;
        if (trail == 0) return is_clear;
        for (; (trail & level_mask) == 0; trail >>= fan_out) node = parent_of(node);
        node = first_child(node) + first_lane(trail);
        trail &= trail - 1;
    }
}

/// Returns whether the findings are enough for the answer.
template <class Question>
GRIDLIGHT_LANES bool screen(const Question& question, const Query& query, Findings& found) {
    /// With more rings, going through their tree is faster.
    constexpr int most_rings = 32;
    const bool a_probes = query.a.polygon->radius < query.b.polygon->radius;
    const Prepared& small = *(a_probes ? query.a : query.b).polygon;
    const Prepared& large = *(a_probes ? query.b : query.a).polygon;
    const double slack = query.slack(0);
    if (small.probes.node_count == 0 || !can_read(large.field, slack)) return false;

    const Motion b_to_a{query.b.turn, query.b.offset}, a_to_b = b_to_a.inverse();
    Survey survey(small, large.field, a_probes ? a_to_b : b_to_a, question.reach);
    bool is_known = probe<Question>(survey, small.probes) && large.ring_count <= most_rings;
    found = survey.findings();
    const Motion to_small = a_probes ? b_to_a : a_to_b;
    GRIDLIGHT_KEEP_LOOP
    for (int ring = 0; is_known && ring < large.ring_count; ++ring) {
        const int side = side_by_field(small.field, to_small(large.anchors[ring]), slack);
        is_known = side != 0;
        found = found | piece::on_side(side).swapped();
    }
    if (!a_probes) found = found.swapped();
    return is_known || Question::is_settled(found);
}
