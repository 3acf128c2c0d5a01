// The screen, which answers most queries without an edge. The smaller polygon's probes look themselves up in the larger
// one's field. One inside and one outside prove an overlap; discs that are all clear prove that the boundaries do not
// meet. Lanes are the probes of a node.

/// What a node's probes show, with the smaller polygon first.
struct Sight {
    Findings found;
    unsigned children;  ///< A bit for each that has to be looked up in turn.
};

/// The smaller polygon's probes, laid on the larger one's field.
class Survey {
public:
    /// Returns false, and has no use, if either is missing or the field is too fine for the offset's rounding.
    GRIDLIGHT_LANES bool lay(const Query& query, double reach) {
        const Prepared& small = query.smaller();
        const Field& field = query.larger().field;
        if (small.probes.node_count == 0 || !can_read(field, query.slack(0))) return false;
        const Motion motion = query.is_a_smaller() ? query.b_to_a().inverse() : query.b_to_a();
        const double scale = small.radius * field.cells_a_unit;
        const DVec2 center = field.in_cells(motion(small.center)) - 0.5;  // The cells' middles are whole numbers.
        probes_ = small.probes.nodes;
        node_count_ = small.probes.node_count;
        cells_ = field.cells;
        width_ = static_cast<float>(field.width);
        last_y_ = static_cast<float>(field.height - 1);
        // Nearer to the field, a probe that is far from it can only seem less clear.
        x_ = static_cast<float>(scalar::lesser(scalar::greater(center.x, -max_cells), max_cells));
        y_ = static_cast<float>(scalar::lesser(scalar::greater(center.y, -max_cells), max_cells));
        scale_ = static_cast<float>(scale);
        cosine_ = static_cast<float>(scale * motion.turn.cosine);
        sine_ = static_cast<float>(scale * motion.turn.sine);
        least_moves_ = static_cast<float>(1 + scalar::lesser(reach * field.cells_a_unit, 4 * max_cells));
        return true;
    }

    GRIDLIGHT_LANES Sight look_up(int node) const {
        const ChildProbes& probes = whole_record(probes_[node]);
        const Float last_x = width_ - 1;
        Float least = 0, most = 0;
        unsigned unclear = 0;
        GRIDLIGHT_UNROLL
        for (int first = 0; first < fan_out; first += lane_count) {
            const Float own_x = load_lanes(probes.x + first), own_y = load_lanes(probes.y + first);
            const Float x = mul_add(own_x, cosine_, mul_add(own_y, -sine_, x_));
            const Float y = mul_add(own_x, sine_, mul_add(own_y, cosine_, y_));
            const Float cell_x = lesser(greater(x, Float(0)), last_x),
                        cell_y = lesser(greater(y, Float(0)), Float(last_y_));
            const Float moves = to_float(load_byte(cells_, nearest_cell(cell_x, cell_y)));
            least = lesser(least, moves);
            most = greater(most, moves);
            const Float beyond_field = greater(magnitude(x - cell_x), magnitude(y - cell_y));
            const Float needed = mul_add(load_lanes(probes.radius + first), scale_, least_moves_);
            unclear |= lanes_of(greater(magnitude(moves), beyond_field) < needed) << first;
        }
        const bool is_finest = first_child(node) >= node_count_;
        return {piece::inside().where(any(least < 0.0F)) | piece::outside().where(any(most > 0.0F)) |
                    Findings{Findings::doubt}.where(is_finest && unclear != 0),
                is_finest ? 0 : unclear};
    }

private:
    /// Adding 2^23 rounds a float to a whole number, and leaves that in its lowest bits.
    GRIDLIGHT_LANES Int nearest_cell(Float x, Float y) const {
        constexpr float rounder = 0x1p23F;
        return signed_bits_of(mul_add((y + rounder) - rounder, width_, x + rounder)) - scalar::signed_bits_of(rounder);
    }

    /// Further than this from the field's corner, a float's rounding would outgrow the field's margin.
    static constexpr double max_cells = 1 << 13;

    const ChildProbes* probes_;
    const std::int8_t* cells_;
    int node_count_;
    float width_, last_y_;
    float x_, y_, scale_, cosine_, sine_, least_moves_;
};

/// Takes all that a survey found, and puts A first. Where the boundaries are clear of each other, it adds the larger
/// polygon's rings. Returns whether that is enough for the answer.
template <class Question>
GRIDLIGHT_LANES bool conclude(const Query& query, Findings& found) {
    if (!Question::is_settled(found) && !found.has(Findings::doubt)) {
        const Motion motion = query.is_a_smaller() ? query.b_to_a() : query.b_to_a().inverse();
        const auto give_up = [](DVec2) { return Findings{Findings::doubt}; };
        found = with_rings<Question>(found.swapped(), query.larger(), query.smaller(), motion, query.slack(0), give_up)
                    .swapped();
    }
    if (!query.is_a_smaller()) found = found.swapped();
    return Question::is_settled(found) || !found.has(Findings::doubt);
}
