// Tests a node's eight boxes at once. Included for each of Highway's instruction sets.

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
            const auto along = LoadU(Axes(), direction + axis);
            const auto rate = Set(Axes(), 1) / (along + CopySignToAbs(Set(Axes(), least_slope), along));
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

    /// Distances are in cells.
    std::uint32_t operator()(const Node& node) const {
        const Axes axes;
        alignas(16) float starts[4];
        for (std::size_t axis = 0; axis < 3; axis += hn::Lanes(axes)) {
            const auto offset = LoadU(axes, reinterpret_cast<const float*>(&node) + axis) - LoadU(axes, origin_ + axis);
            Store(offset * Set(axes, node.per_cell) * LoadU(axes, rates_ + axis), axes, starts + axis);
        }

        const hn::CappedTag<float, width> floats;
        const hn::RebindToSigned<decltype(floats)> words;
        const hn::Rebind<std::uint16_t, decltype(floats)> spans;
        std::uint32_t slots = 0;
        for (std::size_t first = 0; first < width; first += hn::Lanes(floats)) {
            auto enter = Set(floats, near_ * node.per_cell), leave = Set(floats, far_ * node.per_cell);
            GRIDLIGHT_UNROLL
            for (int axis = 0; axis < 3; ++axis) {
                const auto both =
                    PromoteTo(words, LoadU(spans, reinterpret_cast<const std::uint16_t*>(node.spans[axis]) + first));
                const auto nearer = Set(words, nearer_bytes_[axis]);
                const auto start = Set(floats, starts[axis]);
                enter =
                    Max(enter, MulAdd(ConvertTo(floats, And(nearer, both)), Set(floats, nearer_rates_[axis]), start));
                leave = Min(leave,
                            MulAdd(ConvertTo(floats, AndNot(nearer, both)), Set(floats, further_rates_[axis]), start));
            }
            std::uint8_t bits[8];
            StoreMaskBits(floats, enter <= leave * Set(floats, 1 + distance_error), bits);
            slots |= std::uint32_t{bits[0]} << first;
        }
        return slots * every_byte & node.contents;
    }

private:
    static constexpr float least_slope = 0x1p-100F;

    using Axes = hn::CappedTag<float, 4>;

    float origin_[4], rates_[4], nearer_rates_[4], further_rates_[4];
    std::int32_t nearer_bytes_[4];
    float near_, far_per_t_, far_;
};
