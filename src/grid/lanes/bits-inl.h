// What bits.h gives lane code, for Highway's vectors. It follows simd-inl.h.

using BitsTag = hn::RebindToUnsigned<FloatTag>;
using Bits = Lanes<BitsTag>;

// clang-format off
HWY_INLINE Bits as_bits(Int value) { return hn::BitCast(BitsTag(), value.raw); }
HWY_INLINE Int as_int(Bits bits) { return hn::BitCast(IntTag(), bits.raw); }

HWY_INLINE Bits operator+(Bits a, Bits b) { return a.raw + b.raw; }
HWY_INLINE Bits operator*(Bits a, Bits b) { return hn::Mul(a.raw, b.raw); }
HWY_INLINE Bits operator&(Bits a, Bits b) { return hn::And(a.raw, b.raw); }
HWY_INLINE Bits operator|(Bits a, Bits b) { return hn::Or(a.raw, b.raw); }
HWY_INLINE Bits operator^(Bits a, Bits b) { return hn::Xor(a.raw, b.raw); }
HWY_INLINE Bits operator<<(Bits a, int bits) { return hn::ShiftLeftSame(a.raw, bits); }
HWY_INLINE Bits operator>>(Bits a, int bits) { return hn::ShiftRightSame(a.raw, bits); }

HWY_INLINE Mask operator<(Int a, Int b) { return {hn::RebindMask(FloatTag(), a.raw < b.raw)}; }
HWY_INLINE Mask operator==(Mask a, Mask b) { return {hn::Not(hn::Xor(a.raw, b.raw))}; }
// clang-format on

HWY_INLINE Int lane_numbers() {
    return hn::Iota(IntTag(), 0);
}

/// A template, so that plain numbers still choose the one for Floats.
template <std::same_as<Int> T>
HWY_INLINE T select(Mask mask, T if_set, T otherwise) {
    return hn::IfThenElse(hn::RebindMask(IntTag(), mask.raw), if_set.raw, otherwise.raw);
}

HWY_INLINE Bits reversed_bits(Bits bits) {
#if HWY_TARGET == HWY_SCALAR
    return scalar::reversed_bits(hn::GetLane(bits.raw));
#else
    // One look-up reverses each half of a byte, and another the order of the bytes.
    alignas(16) static constexpr std::uint8_t nibbles[] = {0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15};
    alignas(16) static constexpr std::uint8_t bytes[] = {3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12};
    const auto table_of = [](const std::uint8_t* table) HWY_ATTR {
        return hn::BitCast(BitsTag(), hn::LoadDup128(hn::Repartition<std::uint8_t, BitsTag>(), table));
    };
    const Bits low = hn::TableLookupBytes(table_of(nibbles), (bits & 0x0F0F0F0FU).raw);
    const Bits high = hn::TableLookupBytes(table_of(nibbles), (bits >> 4 & 0x0F0F0F0FU).raw);
    return hn::TableLookupBytes((low << 4 | high).raw, table_of(bytes));
#endif
}

/// The words of all lanes, each lane's side by side.
struct Records {
    alignas(64) FourWords records[lane_count];

    HWY_INLINE explicit Records(const Four<Int>& words) {
#if HWY_TARGET == HWY_SCALAR
        records[0] = lane_of<FourWords>(words, 0);
#else
        // The transposition of load_words(). It leaves each vector with every fourth lane's record.
        const IntTag tag;
        const auto low_xz = hn::InterleaveLower(tag, words.x.raw, words.z.raw),
                   low_yw = hn::InterleaveLower(tag, words.y.raw, words.w.raw),
                   high_xz = hn::InterleaveUpper(tag, words.x.raw, words.z.raw),
                   high_yw = hn::InterleaveUpper(tag, words.y.raw, words.w.raw);
        auto* out = reinterpret_cast<std::int32_t*>(records);
        hn::StoreU(hn::InterleaveLower(tag, low_xz, low_yw), tag, out);
        hn::StoreU(hn::InterleaveUpper(tag, low_xz, low_yw), tag, out + lane_count);
        hn::StoreU(hn::InterleaveLower(tag, high_xz, high_yw), tag, out + 2 * lane_count);
        hn::StoreU(hn::InterleaveUpper(tag, high_xz, high_yw), tag, out + 3 * lane_count);
#endif
    }

    HWY_INLINE const FourWords& operator[](unsigned lane) const {
        return records[lane % 4 * (lane_count / 4) + lane / 4];
    }
};

template <class Visit, class... Each>
HWY_INLINE void visit_records(std::uint32_t lanes, const Visit& visit, const Each&... records) {
    for (; lanes != 0; lanes &= lanes - 1) visit(records[std::countr_zero(lanes)]...);
}

template <class Visit, class... Words>
HWY_INLINE void for_each_lane(Mask mask, const Visit& visit, const Words&... words) {
    const std::uint32_t lanes = lanes_of(mask);
    if (lanes != 0) visit_records(lanes, visit, Records(words)...);
}
