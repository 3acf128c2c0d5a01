// Finding the pairs of edges whose boxes are within reach of each other. Lanes are a node's children.

struct Rectangle {
    Double axis_x, axis_y, half_length, half_width;

    /// How far a vector goes along it and across it.
    GRIDLIGHT_LANES Two<Double> measure(const Two<Double>& vector) const {
        return {magnitude(mul_add(vector.x, axis_x, vector.y * axis_y)),
                magnitude(neg_mul_add(vector.x, axis_y, vector.y * axis_x))};
    }
};

/// One node of each tree.
struct NodePair {
    int first, second;
};

/// Some children of a node, each paired with one node of the other tree.
struct Fork {
    int first_child, other;
    unsigned children;
    bool is_in_first;

    GRIDLIGHT_LANES NodePair pair(int slot) const {
        return is_in_first ? NodePair{first_child + slot, other} : NodePair{other, first_child + slot};
    }
};

/// The trees over the edges of A and of B.
template <class Question>
class TreePair {
public:
    GRIDLIGHT_LANES TreePair(const Question& question, const Query& query)
        : first_(query.a.polygon->edge_tree),
          second_(query.b.polygon->edge_tree),
          motion_(query.b_to_a()),
          reach_(question.reach),
          slack_(query.slack(question.reach)) {}

    /// The numbers of their items. That of an inner node is negative.
    GRIDLIGHT_LANES NodePair items(NodePair nodes) const {
        return {nodes.first - first_.first_item, nodes.second - second_.first_item};
    }
    GRIDLIGHT_LANES bool are_items(NodePair nodes) const { return (items(nodes).first | items(nodes).second) >= 0; }

    /// The children of the longer node that are within reach of the other.
    GRIDLIGHT_LANES Fork open(NodePair nodes) const {
        const double first_length = items(nodes).first < 0 ? box_of(first_, nodes.first).half_length : no_box;
        const double second_length = items(nodes).second < 0 ? box_of(second_, nodes.second).half_length : no_box;
        const bool is_in_first = first_length > second_length;
        const int node = is_in_first ? nodes.first : nodes.second, other = is_in_first ? nodes.second : nodes.first;
        const Motion motion = is_in_first ? motion_ : motion_.inverse();
        const Box box = box_of(is_in_first ? second_ : first_, other);
        const Box moved{motion(box.center), motion.turn(box.axis), box.half_length + slack_, box.half_width + slack_};
        const unsigned children = children_near(whole_record((is_in_first ? first_ : second_).nodes[node]), moved);
        return {first_child(node), other, children, is_in_first};
    }

private:
    /// Two rectangles are apart if they are along a side of either.
    GRIDLIGHT_LANES unsigned children_near(const ChildBoxes& boxes, const Box& box) const {
        const Rectangle other{box.axis.x, box.axis.y, box.half_length, box.half_width};
        unsigned near = 0;
        GRIDLIGHT_UNROLL
        for (int first = 0; first < fan_out; first += lane_count) {
            const Rectangle child{load_lanes(boxes.axis_x + first), load_lanes(boxes.axis_y + first),
                                  load_lanes(boxes.half_length + first), load_lanes(boxes.half_width + first)};
            const Two<Double> between{load_lanes(boxes.x + first) - box.center.x,
                                      load_lanes(boxes.y + first) - box.center.y};
            const Two<Double> tilt = other.measure({child.axis_x, child.axis_y});
            const Mask by_child = reaches(child, other, between, tilt), by_other = reaches(other, child, between, tilt);
            near |= lanes_of(by_child && by_other) << first;
        }
        return near;
    }

    /// Whether it is within reach of the least rectangle at its own angle that holds the other.
    GRIDLIGHT_LANES Mask reaches(const Rectangle& own, const Rectangle& other, const Two<Double>& between,
                                 const Two<Double>& tilt) const {
        const Two<Double> apart = own.measure(between);
        const Double length = mul_add(other.half_length, tilt.x, mul_add(other.half_width, tilt.y, own.half_length));
        const Double width = mul_add(other.half_length, tilt.y, mul_add(other.half_width, tilt.x, own.half_width));
        if constexpr (Question::has_reach) {
            const Double gap_x = greater(apart.x - length, Double(0)), gap_y = greater(apart.y - width, Double(0));
            return mul_add(gap_x, gap_x, gap_y * gap_y) <= reach_ * reach_ + least_safe_product;
        } else {
            return apart.x <= length && apart.y <= width;
        }
    }

    const BoxTree &first_, &second_;
    Motion motion_;
    double reach_, slack_;
};
