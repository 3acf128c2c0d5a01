// Tests a node's eight boxes at once. Included for each of Highway's instruction sets.

class BoxTest {
public:
    BoxTest() = default;

    explicit BoxTest(const Course& course) : origin_(course.origin), near_(course.near), far_(course.far) {
        for (int axis = 0; axis < 3; ++axis) {
            const float along = course.direction[axis];
            const bool is_falling = along < 0;
            const float rate = 1 / (is_falling ? std::min(along, -least_slope) : std::max(least_slope, along));
            // The high end of a span stays in the upper byte, and its rate makes up for that.
            axes_[axis] = {rate, rate * (is_falling ? 1.0F / 256 : 1), rate * (is_falling ? 1 : 1.0F / 256),
                           is_falling ? 0xFF00 : 0xFF};
        }
    }

    void shorten(float far) { far_ = far; }

    /// Distances are in cells.
    std::uint32_t operator()(const Node& node) const {
        const hn::CappedTag<float, width> floats;
        const hn::RebindToSigned<decltype(floats)> words;
        const hn::Rebind<std::uint16_t, decltype(floats)> spans;
        const auto per_cell = Set(floats, node.per_cell);
        std::uint32_t slots = 0;
        for (std::size_t first = 0; first < width; first += Lanes(floats)) {
            auto enter = Set(floats, near_) * per_cell, leave = Set(floats, far_) * per_cell;
#pragma GCC unroll 3
            for (int axis = 0; axis < 3; ++axis) {
                const Axis& ray = axes_[axis];
                const auto both =
                    PromoteTo(words, LoadU(spans, reinterpret_cast<const std::uint16_t*>(node.spans[axis]) + first));
                const auto nearer = Set(words, ray.nearer_byte);
                const auto start =
                    (Set(floats, node.origin[axis]) - Set(floats, origin_[axis])) * per_cell * Set(floats, ray.rate);
                enter = Max(enter, MulAdd(ConvertTo(floats, And(nearer, both)), Set(floats, ray.nearer_rate), start));
                leave =
                    Min(leave, MulAdd(ConvertTo(floats, AndNot(nearer, both)), Set(floats, ray.further_rate), start));
            }
            std::uint8_t bits[8];
            StoreMaskBits(floats, enter <= leave * Set(floats, 1 + distance_error), bits);
            slots |= std::uint32_t{bits[0]} << first;
        }
        return slots * every_byte & node.contents;
    }

private:
    static constexpr float least_slope = 0x1p-100F;

    struct Axis {
        float rate, nearer_rate, further_rate;
        std::int32_t nearer_byte;
    };

    Vec3 origin_;
    float near_, far_;
    Axis axes_[3];
};
