// More of lane code for one lane (see scalar.h): doubles, which go with the same Int and Mask as floats do.
#pragma once

#include <concepts>

#include "grid/lanes/bits.h"

namespace gridlight {

/// A record that a GPU loads with one instruction.
struct alignas(16) TwoDoubles {
    double x, y;
};

/// The number of the lowest bit that is set. One has to be.
GRIDLIGHT_INLINE int first_lane(std::uint32_t lanes) {
#ifdef __CUDA_ARCH__
    return __ffs(static_cast<int>(lanes)) - 1;
#else
    return __builtin_ctz(lanes);
#endif
}

/// A record from which lanes will load every item. A GPU copies it, since it then loads 16 bytes at a time.
template <class Record>
GRIDLIGHT_INLINE decltype(auto) whole_record(const Record& record) {
#ifdef __CUDA_ARCH__
    __builtin_assume(__isGlobal(&record));
    return Record(record);
#else
    return record;
#endif
}

namespace scalar {

using Double = double;

GRIDLIGHT_INLINE double to_double(float value) {
    return value;
}

GRIDLIGHT_INLINE float to_float(double value) {
    return static_cast<float>(value);
}

GRIDLIGHT_INLINE double magnitude(double value) {
    return fabs(value);
}

GRIDLIGHT_INLINE std::int64_t signed_bits_of(double value) {
    std::int64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/// The sign, the exponent and the first 20 bits of the fraction.
GRIDLIGHT_INLINE Int high_word(double value) {
    return static_cast<Int>(signed_bits_of(value) >> 32);
}

GRIDLIGHT_INLINE Int low_word(double value) {
    return static_cast<Int>(signed_bits_of(value));
}

GRIDLIGHT_INLINE double double_with_high_word(Int word) {
    const std::uint64_t bits = std::uint64_t{as_bits(word)} << 32;
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

template <class Number>
GRIDLIGHT_INLINE bool same_bits(Number a, Number b) {
    return signed_bits_of(a) == signed_bits_of(b);
}

GRIDLIGHT_INLINE Int plus_one_where(Mask mask, Int value) {
#ifdef __CUDA_ARCH__
    // The compiler would add and then select.
    asm("{ .reg .pred p; setp.ne.s32 p, %1, 0; @p add.s32 %0, %0, 1; }" : "+r"(value) : "r"(int{mask}));
    return value;
#else
    return mask ? value + 1 : value;
#endif
}

/// c - a b, rounded once.
template <std::floating_point Number>
GRIDLIGHT_INLINE Number neg_mul_add(Number a, Number b, Number c) {
    return mul_add(-a, b, c);
}

/// The square root within two units in the last place, which depend on the device.
GRIDLIGHT_INLINE float estimate_root(float value) {
#ifdef __CUDA_ARCH__
    float estimate;
    asm("sqrt.approx.ftz.f32 %0, %1;" : "=f"(estimate) : "f"(value));
    return estimate;
#else
    return sqrtf(value);
#endif
}

GRIDLIGHT_INLINE Two<Double> select(Mask mask, const Two<Double>& a, const Two<Double>& b) {
    return {select(mask, a.x, b.x), select(mask, a.y, b.y)};
}

/// Each lane's record in an array that the running kernel does not write.
template <class Record>
class Places {
public:
    GRIDLIGHT_INLINE Places(const Record* records, Int index) : record_(records + index) {}

    GRIDLIGHT_INLINE Four<Int> operator[](FourWords Record::* member) const { return load(&(record_->*member), 0); }
    GRIDLIGHT_INLINE Two<Double> operator[](TwoDoubles Record::* member) const {
#ifdef __CUDA_ARCH__
        const double2 pair = __ldg(reinterpret_cast<const double2*>(&(record_->*member)));
#else
        const TwoDoubles pair = record_->*member;
#endif
        return {pair.x, pair.y};
    }

private:
    const Record* record_;
};

}  // namespace scalar
}  // namespace gridlight
