// Finding the pairs of items from two trees whose boxes are within reach of each other. Lanes are a node's children.

struct Rectangle {
    Double axis_x, axis_y, half_length, half_width;

    /// How far a vector goes along it and across it.
    GRIDLIGHT_LANES Two<Double> measure(const Two<Double>& vector) const {
        return {magnitude(mul_add(vector.x, axis_x, vector.y * axis_y)),
                magnitude(neg_mul_add(vector.x, axis_y, vector.y * axis_x))};
    }
};

/// Goes down both trees, each time into the longer of the two boxes.
template <bool HasReach>
class Walk {
public:
    /// `motion` takes the second tree to the first.
    GRIDLIGHT_LANES Walk(const BoxTree& first, const BoxTree& second, const Motion& motion, double reach, double slack)
        : first_(first), second_(second), motion_(motion), back_(motion.inverse()), reach_(reach), slack_(slack) {}

    /// Returns false if there are no more.
    GRIDLIGHT_LANES bool next(int& first_item, int& second_item) {
        while (true) {
            if (fork_.children == 0) {
                if (depth_ == 0) return false;
                fork_ = stack_[--depth_];
            }
            const int child = fork_.first_child + first_lane(fork_.children);
            fork_.children &= fork_.children - 1;
            const int first = fork_.is_in_first ? child : fork_.other, second = fork_.is_in_first ? fork_.other : child;
            first_item = first - first_.first_item;
            second_item = second - second_.first_item;
            if (first_item >= 0 && second_item >= 0) return true;
            if (fork_.children != 0) stack_[depth_++] = fork_;
            fork_ = open(first, second);
        }
    }

private:
    /// The children of a node that are yet to be paired with one node of the other tree.
    struct Fork {
        int first_child, other;
        unsigned children;
        bool is_in_first;
    };

    GRIDLIGHT_LANES Fork open(int first, int second) const {
        const bool is_in_first =
            first < first_.first_item &&
            (second >= second_.first_item || box_of(first_, first).half_length > box_of(second_, second).half_length);
        const int node = is_in_first ? first : second, other = is_in_first ? second : first;
        const Motion motion = is_in_first ? motion_ : back_;
        const Box box = box_of(is_in_first ? second_ : first_, other);
        const Box moved{motion(box.center), motion.turn(box.axis), box.half_length + slack_, box.half_width + slack_};
        return {first_child(node), other, children_near((is_in_first ? first_ : second_).nodes[node], moved),
                is_in_first};
    }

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
        if constexpr (HasReach) {
            const Double gap_x = greater(apart.x - length, Double(0)), gap_y = greater(apart.y - width, Double(0));
            return mul_add(gap_x, gap_x, gap_y * gap_y) <= reach_ * reach_;
        } else {
            return apart.x <= length && apart.y <= width;
        }
    }

    const BoxTree &first_, &second_;
    Motion motion_, back_;
    double reach_, slack_;
    Fork fork_{0, 0, 1, true};
    int depth_ = 0;
    Fork stack_[2 * max_tree_height];
};
