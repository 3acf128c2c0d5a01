// What scalar.h gives lane code, for Highway's vectors. A file includes it once for each instruction set, in the
// namespace gridlight::HWY_NAMESPACE, after <hwy/highway.h>.

namespace hn = hwy::HWY_NAMESPACE;

// For the values that are the same in all lanes.
using scalar::greater;
using scalar::lesser;
using scalar::mul_add;

using FloatTag = hn::ScalableTag<float>;
using IntTag = hn::RebindToSigned<FloatTag>;
constexpr int lane_count = static_cast<int>(hn::MaxLanes(FloatTag()));

template <class Tag>
struct Lanes {
    Lanes() = default;
    HWY_INLINE Lanes(hn::TFromD<Tag> value) : raw(hn::Set(Tag(), value)) {}
    HWY_INLINE Lanes(hn::Vec<Tag> vector) : raw(vector) {}

    hn::Vec<Tag> raw;
};

using Float = Lanes<FloatTag>;
using Int = Lanes<IntTag>;

struct Mask {
    hn::Mask<FloatTag> raw;
};

// clang-format off
HWY_INLINE Float operator+(Float a, Float b) { return a.raw + b.raw; }
HWY_INLINE Float operator-(Float a, Float b) { return a.raw - b.raw; }
HWY_INLINE Float operator*(Float a, Float b) { return a.raw * b.raw; }
HWY_INLINE Float operator/(Float a, Float b) { return a.raw / b.raw; }
HWY_INLINE Float operator-(Float a) { return hn::Neg(a.raw); }
HWY_INLINE Mask operator<(Float a, Float b) { return {a.raw < b.raw}; }
HWY_INLINE Mask operator>(Float a, Float b) { return {a.raw > b.raw}; }
HWY_INLINE Mask operator<=(Float a, Float b) { return {a.raw <= b.raw}; }
HWY_INLINE Mask operator>=(Float a, Float b) { return {a.raw >= b.raw}; }

HWY_INLINE Int operator+(Int a, Int b) { return a.raw + b.raw; }
HWY_INLINE Int operator-(Int a, Int b) { return a.raw - b.raw; }
HWY_INLINE Int operator*(Int a, Int b) { return hn::Mul(a.raw, b.raw); }
HWY_INLINE Int operator&(Int a, Int b) { return hn::And(a.raw, b.raw); }
HWY_INLINE Int operator|(Int a, Int b) { return hn::Or(a.raw, b.raw); }
HWY_INLINE Int operator<<(Int a, int bits) { return hn::ShiftLeftSame(a.raw, bits); }
HWY_INLINE Int operator>>(Int a, int bits) { return hn::ShiftRightSame(a.raw, bits); }

HWY_INLINE Mask operator&&(Mask a, Mask b) { return {hn::And(a.raw, b.raw)}; }
HWY_INLINE Mask operator&(Mask a, Mask b) { return a && b; }
HWY_INLINE Mask operator||(Mask a, Mask b) { return {hn::Or(a.raw, b.raw)}; }
HWY_INLINE Mask operator!(Mask a) { return {hn::Not(a.raw)}; }
HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(FloatTag(), mask.raw); }
HWY_INLINE Float select(Mask mask, Float if_set, Float otherwise) { return hn::IfThenElse(mask.raw, if_set.raw, otherwise.raw); }

HWY_INLINE Float lesser(Float a, Float b) { return hn::Min(a.raw, b.raw); }
HWY_INLINE Float greater(Float a, Float b) { return hn::Max(a.raw, b.raw); }
HWY_INLINE Int lesser(Int a, Int b) { return hn::Min(a.raw, b.raw); }
HWY_INLINE Int greater(Int a, Int b) { return hn::Max(a.raw, b.raw); }
HWY_INLINE Float saturate(Float value) { return hn::IfThenElseZero((value > 0.0F).raw, lesser(value, 1.0F).raw); }
HWY_INLINE Float magnitude(Float value) { return hn::Abs(value.raw); }
HWY_INLINE Float round_down(Float value) { return hn::Floor(value.raw); }
HWY_INLINE Float square_root(Float value) { return hn::Sqrt(value.raw); }
HWY_INLINE Float reciprocal(Float value) { return 1.0F / value; }

HWY_INLINE Int round_to_int(Float value) { return hn::NearestInt(value.raw); }
HWY_INLINE Int truncate_to_int(Float value) { return hn::ConvertTo(IntTag(), value.raw); }
HWY_INLINE Float to_float(Int value) { return hn::ConvertTo(FloatTag(), value.raw); }
HWY_INLINE Int signed_bits_of(Float value) { return hn::BitCast(IntTag(), value.raw); }
HWY_INLINE Float float_with_bits(Int bits) { return hn::BitCast(FloatTag(), bits.raw); }

HWY_INLINE Float load_lanes(const float* values) { return hn::LoadU(FloatTag(), values); }
HWY_INLINE Int load_lanes(const std::int32_t* values) { return hn::LoadU(IntTag(), values); }
HWY_INLINE void store_lanes(Float lanes, float* values) { hn::StoreU(lanes.raw, FloatTag(), values); }
HWY_INLINE void store_lanes(Int lanes, std::int32_t* values) { hn::StoreU(lanes.raw, IntTag(), values); }
// clang-format on

/// These three also take the shorter vectors that go with 64-bit lanes.
template <class Tag>
HWY_INLINE Lanes<Tag> lesser(Lanes<Tag> a, Lanes<Tag> b) {
    return hn::Min(a.raw, b.raw);
}

template <class Tag>
HWY_INLINE Lanes<Tag> greater(Lanes<Tag> a, Lanes<Tag> b) {
    return hn::Max(a.raw, b.raw);
}

template <class Tag>
HWY_INLINE Lanes<Tag> mul_add(Lanes<Tag> a, Lanes<Tag> b, Lanes<Tag> c) {
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
    // Highway's own rounds twice here.
    float lanes[3][hn::MaxLanes(Tag())];
    hn::StoreU(a.raw, Tag(), lanes[0]);
    hn::StoreU(b.raw, Tag(), lanes[1]);
    hn::StoreU(c.raw, Tag(), lanes[2]);
    for (std::size_t lane = 0; lane < hn::Lanes(Tag()); ++lane)
        lanes[0][lane] = fmaf(lanes[0][lane], lanes[1][lane], lanes[2][lane]);
    return hn::LoadU(Tag(), lanes[0]);
#else
    return hn::MulAdd(a.raw, b.raw, c.raw);
#endif
}

HWY_INLINE Float mul_add(Float a, Float b, Float c) {
    return mul_add<FloatTag>(a, b, c);
}

/// From the highest power down.
template <std::size_t Count>
HWY_INLINE Float polynomial(Float x, const float (&coefficients)[Count]) {
    Float sum = coefficients[0];
    for (std::size_t index = 1; index < Count; ++index) sum = mul_add(sum, x, coefficients[index]);
    return sum;
}

// These two interpolate at Chebyshev's nodes. They are within 2e-6, in half the time of Highway's last-bit ones.

HWY_INLINE Float binary_log(Float value) {
    constexpr int mantissa_bits = 23;
    constexpr std::int32_t root_of_half = 0x3F3504F3;
    const Int exponent = (signed_bits_of(value) - root_of_half) >> mantissa_bits;
    const Float rest = float_with_bits(signed_bits_of(value) - (exponent << mantissa_bits)) - 1.0F;
    return mul_add(rest,
                   polynomial(rest, {0.168186591F, -0.267963871F, 0.296119557F, -0.359524455F, 0.480613125F,
                                     -0.721360179F, 1.44269652F}),
                   to_float(exponent));
}

HWY_INLINE Float two_to_the(Float exponent) {
    constexpr int mantissa_bits = 23, bias = 127;
    const Float in_range = lesser(greater(exponent, -float{bias}), float{bias});
    const Int whole = round_to_int(in_range);
    const Float rest = in_range - to_float(whole);
    return mul_add(rest, polynomial(rest, {0.00133813025F, 0.00966636852F, 0.0555038101F, 0.24022349F, 0.693147181F}),
                   1.0F) *
           float_with_bits((whole + bias) << mantissa_bits);
}

#include "grid/lanes/vectors-inl.h"

#if HWY_TARGET == HWY_SCALAR
template <class AddressOf>
HWY_INLINE Four<Int> gather_words(const AddressOf& address_of) {
    FourWords words;
    std::memcpy(&words, address_of(0), sizeof words);
    return {words.x, words.y, words.z, words.w};
}
#else
/// A vector whose blocks of four lanes are the items of every fourth lane from `first` on.
template <class Tag, class AddressOf>
HWY_INLINE hn::Vec<Tag> load_blocks(Tag tag, const AddressOf& address_of, int first) {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        std::int32_t words[4];
        std::memcpy(words, address_of(first), sizeof words);
        return hn::LoadU(tag, words);
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, load_blocks(half, address_of, first + hn::MaxLanes(half)),
                           load_blocks(half, address_of, first));
    }
}

/// The four words from `address_of(lane)` on. Whole loads and a transposition beat four gather instructions.
template <class AddressOf>
HWY_INLINE Four<Int> gather_words(const AddressOf& address_of) {
    const IntTag tag;
    const auto a = load_blocks(tag, address_of, 0), b = load_blocks(tag, address_of, 1);
    const auto c = load_blocks(tag, address_of, 2), d = load_blocks(tag, address_of, 3);
    const auto low_ac = hn::InterleaveLower(tag, a, c), low_bd = hn::InterleaveLower(tag, b, d);
    const auto high_ac = hn::InterleaveUpper(tag, a, c), high_bd = hn::InterleaveUpper(tag, b, d);
    return {hn::InterleaveLower(tag, low_ac, low_bd), hn::InterleaveUpper(tag, low_ac, low_bd),
            hn::InterleaveLower(tag, high_ac, high_bd), hn::InterleaveUpper(tag, high_ac, high_bd)};
}
#endif

template <class Item>
HWY_INLINE Four<Int> load_words(const Item* items, Int index) {
    alignas(64) std::int32_t indices[lane_count];
    store_lanes(index, indices);
    return gather_words([&](int lane) { return items + indices[lane]; });
}

HWY_INLINE Float2 load(const Vec2* items, Int index) {
    const Four<Int> words = load_words(items, index);
    return {float_with_bits(words.x), float_with_bits(words.y)};
}

HWY_INLINE Float3 load(const Vec3* items, Int index) {
    const Four<Int> words = load_words(items, index);
    return {float_with_bits(words.x), float_with_bits(words.y), float_with_bits(words.z)};
}

HWY_INLINE Float4 load(const Vec4* items, Int index) {
    return as_floats(load_words(items, index));
}

HWY_INLINE Three<Int> load(const Triangle* items, Int index) {
    const Four<Int> words = load_words(items, index);
    return {words.x, words.y, words.z};
}

HWY_INLINE Four<Int> load(const FourWords* items, Int index) {
    return load_words(items, index);
}

HWY_INLINE Four<Int> load_pair(const TwoWords* items, Int index) {
    return load_words(items, index);
}

/// A bit for each lane that is set.
HWY_INLINE std::uint32_t lanes_of(Mask mask) {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(FloatTag(), mask.raw, reinterpret_cast<std::uint8_t*>(&bits));
    return static_cast<std::uint32_t>(bits);
}

/// One lane of a struct of Floats and Ints, as the struct `One` of as many plain numbers.
template <class One, class Many>
HWY_INLINE One lane_of(const Many& many, int lane) {
    static_assert(sizeof(Many) == sizeof(One) * lane_count);
    One one;
    for (std::size_t offset = 0; offset < sizeof one; offset += sizeof(float)) {
        std::memcpy(reinterpret_cast<char*>(&one) + offset,
                    reinterpret_cast<const char*>(&many) + offset * lane_count + lane * sizeof(float), sizeof(float));
    }
    return one;
}

template <class One, class Many>
HWY_INLINE void set_lane(Many& many, int lane, const One& one) {
    static_assert(sizeof(Many) == sizeof(One) * lane_count);
    for (std::size_t offset = 0; offset < sizeof one; offset += sizeof(float)) {
        std::memcpy(reinterpret_cast<char*>(&many) + offset * lane_count + lane * sizeof(float),
                    reinterpret_cast<const char*>(&one) + offset, sizeof(float));
    }
}

template <auto function, class Out, template <class> class In, class Uniform>
HWY_INLINE void replace_where(Mask mask, Out& out, const In<Float>& in, const Uniform& uniform) {
    if (HWY_LIKELY(!any(mask))) return;
    const Float is_set = select(mask, 1.0F, 0.0F);
    for (int lane = 0; lane < lane_count; ++lane) {
        if (lane_of<float>(is_set, lane) != 0) set_lane(out, lane, function(lane_of<In<float>>(in, lane), uniform));
    }
}
