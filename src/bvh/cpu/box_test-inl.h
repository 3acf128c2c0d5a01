// Tests a node's eight boxes at once. Included for each of Highway's instruction sets.

class BoxTest {
public:
    BoxTest() = default;

    explicit BoxTest(const Course& course) : near_(course.near), far_(course.far) {
        for (int axis = 0; axis < 3; ++axis) {
            // The high end of a span stays in the upper byte, and its rate makes up for that.
            constexpr float per_byte[] = {1, 1.0F / 256, 1};
            const float along = course.direction[axis];
            const int is_falling = std::signbit(along) ? 1 : 0;
            origin_[axis] = course.origin[axis];
            rates_[axis] = 1 / (along + std::copysign(least_slope, along));
            nearer_rates_[axis] = rates_[axis] * per_byte[is_falling];
            further_rates_[axis] = rates_[axis] * per_byte[is_falling + 1];
            nearer_bytes_[axis] = 0xFF << 8 * is_falling;
        }
    }

    void shorten(float far) { far_ = far; }

    /// Distances are in cells.
    std::uint32_t operator()(const Node& node) const {
        const hn::CappedTag<float, 4> axes;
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
                const auto both = PromoteTo(words, LoadU(spans, reinterpret_cast<const std::uint16_t*>(node.spans[axis]) + first));
                const auto nearer = Set(words, nearer_bytes_[axis]);
                const auto start = Set(floats, starts[axis]);
                enter = Max(enter, MulAdd(ConvertTo(floats, And(nearer, both)), Set(floats, nearer_rates_[axis]), start));
                leave = Min(leave, MulAdd(ConvertTo(floats, AndNot(nearer, both)), Set(floats, further_rates_[axis]), start));
            }
            std::uint8_t bits[8];
            StoreMaskBits(floats, enter <= leave * Set(floats, 1 + distance_error), bits);
            slots |= std::uint32_t{bits[0]} << first;
        }
        return slots * every_byte & node.contents;
    }

private:
    static constexpr float least_slope = 0x1p-100F;

    float origin_[4] = {}, rates_[4] = {};
    float nearer_rates_[3], further_rates_[3];
    std::int32_t nearer_bytes_[3];
    float near_, far_;
};
