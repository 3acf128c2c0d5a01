// Tests a node's eight boxes at once. Included for each of Highway's instruction sets.

using Slots = hn::CappedTag<float, width>;
using SlotWords = hn::RebindToSigned<Slots>;

/// The bits of a node's contents that are met within a range. `clip(axis, spans, enter, leave)` narrows that to the
/// boxes' spans, with distances in cells.
template <class Clip>
HWY_INLINE std::uint32_t boxes_met(const Node& node, float near, float far, const Clip& clip) {
    const Slots floats;
    const hn::Rebind<std::uint16_t, Slots> pairs;
    std::uint32_t slots = 0;
    for (std::size_t first = 0; first < width; first += hn::Lanes(floats)) {
        auto enter = Set(floats, near * node.per_cell), leave = Set(floats, far * node.per_cell);
        GRIDLIGHT_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            const auto* spans = reinterpret_cast<const std::uint16_t*>(node.spans[axis]);
            clip(axis, PromoteTo(SlotWords(), LoadU(pairs, spans + first)), enter, leave);
        }
        std::uint8_t bits[8];
        StoreMaskBits(floats, enter <= leave * Set(floats, 1 + distance_error), bits);
        slots |= std::uint32_t{bits[0]} << first;
    }
    return slots * every_byte & node.contents;
}

class BoxTest {
public:
    BoxTest() = default;

    explicit BoxTest(const Course& course)
        : origin_{course.origin.x, course.origin.y, course.origin.z},
          near_(course.t_min * course.scale * Course::nearer),
          far_per_t_(course.scale * Course::further) {
        shorten(course.t_max);
        const hn::RebindToSigned<Axes> words;
        const float direction[] = {course.direction.x, course.direction.y, course.direction.z, 1};
        for (std::size_t axis = 0; axis < 3; axis += hn::Lanes(Axes())) {
            // A load would wait for the stores of its lanes.
            auto along = Set(Axes(), 1);
            GRIDLIGHT_UNROLL
            for (std::size_t lane = 0; lane < MaxLanes(Axes()); ++lane)
                along = InsertLane(along, lane, direction[axis + lane]);
            const auto rate = Set(Axes(), 1) / (along + CopySignToAbs(Set(Axes(), least_float_slope), along));
            // The high end of a span stays in the upper byte, and its rate makes up for that.
            const auto upper_rate = rate * Set(Axes(), 1.0F / 256);
            const auto is_falling = rate < Zero(Axes());
            StoreU(rate, Axes(), rates_ + axis);
            StoreU(IfThenElse(is_falling, upper_rate, rate), Axes(), nearer_rates_ + axis);
            StoreU(IfThenElse(is_falling, rate, upper_rate), Axes(), further_rates_ + axis);
            StoreU(IfThenElse(RebindMask(words, is_falling), Set(words, 0xFF00), Set(words, 0xFF)), words,
                   nearer_bytes_ + axis);
        }
    }

    void shorten(float t_max) { far_ = t_max * far_per_t_; }

    std::uint32_t operator()(const Node& node) const {
        const Axes axes;
        alignas(16) float starts[4];
        for (std::size_t axis = 0; axis < 3; axis += hn::Lanes(axes)) {
            const auto offset = LoadU(axes, reinterpret_cast<const float*>(&node) + axis) - LoadU(axes, origin_ + axis);
            Store(offset * Set(axes, node.per_cell) * LoadU(axes, rates_ + axis), axes, starts + axis);
        }

        return boxes_met(node, near_, far_, [&](int axis, auto both, auto& enter, auto& leave) {
            const Slots floats;
            const auto nearer = Set(SlotWords(), nearer_bytes_[axis]);
            const auto start = Set(floats, starts[axis]);
            enter = Max(enter, MulAdd(ConvertTo(floats, And(nearer, both)), Set(floats, nearer_rates_[axis]), start));
            leave =
                Min(leave, MulAdd(ConvertTo(floats, AndNot(nearer, both)), Set(floats, further_rates_[axis]), start));
        });
    }

private:
    using Axes = hn::CappedTag<float, 4>;

    float origin_[4], rates_[4], nearer_rates_[4], further_rates_[4];
    std::int32_t nearer_bytes_[4];
    float near_, far_per_t_, far_;
};
