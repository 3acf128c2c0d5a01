// What doubles.h gives lane code, for Highway's vectors of four lanes or more. It follows bits-inl.h.

using DoubleTag = hn::Repartition<double, FloatTag>;
using LongTag = hn::RebindToSigned<DoubleTag>;

/// As many lanes as a Float has, in their order.
struct Double {
    Double() = default;
    HWY_INLINE Double(double value) : low(hn::Set(DoubleTag(), value)), high(low) {}
    HWY_INLINE Double(hn::Vec<DoubleTag> first, hn::Vec<DoubleTag> second) : low(first), high(second) {}

    hn::Vec<DoubleTag> low, high;
};

// clang-format off
HWY_INLINE Double operator+(Double a, Double b) { return {a.low + b.low, a.high + b.high}; }
HWY_INLINE Double operator-(Double a, Double b) { return {a.low - b.low, a.high - b.high}; }
HWY_INLINE Double operator*(Double a, Double b) { return {a.low * b.low, a.high * b.high}; }
HWY_INLINE Double operator-(Double a) { return {hn::Neg(a.low), hn::Neg(a.high)}; }
HWY_INLINE Double mul_add(Double a, Double b, Double c) { return {hn::MulAdd(a.low, b.low, c.low), hn::MulAdd(a.high, b.high, c.high)}; }
HWY_INLINE Double neg_mul_add(Double a, Double b, Double c) { return {hn::NegMulAdd(a.low, b.low, c.low), hn::NegMulAdd(a.high, b.high, c.high)}; }
HWY_INLINE Double magnitude(Double a) { return {hn::Abs(a.low), hn::Abs(a.high)}; }
HWY_INLINE Double greater(Double a, Double b) { return {hn::Max(a.low, b.low), hn::Max(a.high, b.high)}; }
HWY_INLINE Double load_lanes(const double* values) { return {hn::LoadU(DoubleTag(), values), hn::LoadU(DoubleTag(), values + lane_count / 2)}; }
HWY_INLINE Float neg_mul_add(Float a, Float b, Float c) { return hn::NegMulAdd(a.raw, b.raw, c.raw); }

HWY_INLINE Int high_word(Double value) { return hn::ConcatOdd(IntTag(), hn::BitCast(IntTag(), value.high), hn::BitCast(IntTag(), value.low)); }
HWY_INLINE Int low_word(Double value) { return hn::ConcatEven(IntTag(), hn::BitCast(IntTag(), value.high), hn::BitCast(IntTag(), value.low)); }

HWY_INLINE Mask operator==(Int a, Int b) { return {hn::RebindMask(FloatTag(), a.raw == b.raw)}; }
HWY_INLINE Mask same_bits(Float a, Float b) { return signed_bits_of(a) == signed_bits_of(b); }
HWY_INLINE Int plus_one_where(Mask mask, Int value) { return value - signed_bits_of(hn::VecFromMask(FloatTag(), mask.raw)); }
HWY_INLINE Float estimate_root(Float value) { return square_root(value); }
// clang-format on

/// Packing them in general registers beats a gather instruction.
HWY_INLINE Int load_byte(const std::int8_t* bytes, Int index) {
    alignas(64) std::int32_t indices[lane_count];
    store_lanes(index, indices);
    alignas(16) std::uint64_t packed[2] = {};
    GRIDLIGHT_UNROLL
    for (int lane = 0; lane < lane_count; ++lane) {
        packed[lane / 8] |= std::uint64_t{static_cast<std::uint8_t>(bytes[indices[lane]])} << lane % 8 * 8;
    }
    const hn::Rebind<std::int8_t, IntTag> tag;
    return hn::PromoteTo(IntTag(), hn::Load(tag, reinterpret_cast<const std::int8_t*>(packed)));
}

HWY_INLINE Mask join(hn::Mask<DoubleTag> low, hn::Mask<DoubleTag> high) {
    const Int words = high_word({hn::VecFromMask(DoubleTag(), low), hn::VecFromMask(DoubleTag(), high)});
    return {hn::MaskFromVec(float_with_bits(words).raw)};
}

HWY_INLINE Mask operator<=(Double a, Double b) {
    return join(a.low <= b.low, a.high <= b.high);
}

HWY_INLINE Mask same_bits(Double a, Double b) {
    const Double difference{hn::Xor(a.low, b.low), hn::Xor(a.high, b.high)};
    return (high_word(difference) | low_word(difference)) == 0;
}

HWY_INLINE Double to_double(Float value) {
    const hn::Half<FloatTag> half;
    return {hn::PromoteTo(DoubleTag(), hn::LowerHalf(half, value.raw)),
            hn::PromoteTo(DoubleTag(), hn::UpperHalf(half, value.raw))};
}

HWY_INLINE Float to_float(Double value) {
    const hn::Half<FloatTag> half;
    return hn::Combine(FloatTag(), hn::DemoteTo(half, value.high), hn::DemoteTo(half, value.low));
}

/// The bits of each word as a 64-bit integer.
HWY_INLINE Double sign_extended(Int words) {
    const hn::Half<IntTag> half;
    return {hn::BitCast(DoubleTag(), hn::PromoteTo(LongTag(), hn::LowerHalf(half, words.raw))),
            hn::BitCast(DoubleTag(), hn::PromoteTo(LongTag(), hn::UpperHalf(half, words.raw)))};
}

HWY_INLINE Double double_with_high_word(Int word) {
    const Double wide = sign_extended(word);
    return {hn::BitCast(DoubleTag(), hn::ShiftLeft<32>(hn::BitCast(LongTag(), wide.low))),
            hn::BitCast(DoubleTag(), hn::ShiftLeft<32>(hn::BitCast(LongTag(), wide.high)))};
}

template <std::same_as<Double> T>
HWY_INLINE T select(Mask mask, T if_set, T otherwise) {
    const Double wide = sign_extended(signed_bits_of(hn::VecFromMask(FloatTag(), mask.raw)));
    return {hn::IfThenElse(hn::MaskFromVec(wide.low), if_set.low, otherwise.low),
            hn::IfThenElse(hn::MaskFromVec(wide.high), if_set.high, otherwise.high)};
}

HWY_INLINE Two<Double> select(Mask mask, const Two<Double>& a, const Two<Double>& b) {
    return {select(mask, a.x, b.x), select(mask, a.y, b.y)};
}

template <class Record>
class Places {
public:
    HWY_INLINE Places(const Record* records, Int index) {
        alignas(64) std::int32_t indices[lane_count];
        store_lanes(index, indices);
        for (int lane = 0; lane < lane_count; ++lane) records_[lane] = records + indices[lane];
    }

    HWY_INLINE Four<Int> operator[](FourWords Record::* member) const {
        return gather_words([&](int lane) { return &(records_[lane]->*member); });
    }

    HWY_INLINE Two<Double> operator[](TwoDoubles Record::* member) const {
        const DoubleTag tag;
        const auto a = every_second(tag, member, 0), b = every_second(tag, member, 1);
        const auto c = every_second(tag, member, lane_count / 2), d = every_second(tag, member, lane_count / 2 + 1);
        return {{hn::InterleaveLower(tag, a, b), hn::InterleaveLower(tag, c, d)},
                {hn::InterleaveUpper(tag, a, b), hn::InterleaveUpper(tag, c, d)}};
    }

private:
    /// The pairs of every second lane from `first` on, side by side.
    template <class Tag>
    HWY_INLINE hn::Vec<Tag> every_second(Tag tag, TwoDoubles Record::* member, int first) const {
        if constexpr (hn::MaxLanes(Tag()) == 2) {
            return hn::Load(tag, &(records_[first]->*member).x);
        } else {
            const hn::Half<Tag> half;
            return hn::Combine(tag, every_second(half, member, first + hn::MaxLanes(half)),
                               every_second(half, member, first));
        }
    }

    const Record* records_[lane_count];
};
