// More of lane code for one lane (see scalar.h): unsigned words, which wrap around, and handing lanes to plain code.
#pragma once

#include "grid/lanes/scalar.h"

namespace gridlight::scalar {

using Bits = std::uint32_t;

GRIDLIGHT_INLINE Bits as_bits(Int value) {
    return static_cast<Bits>(value);
}

GRIDLIGHT_INLINE Int as_int(Bits bits) {
    return static_cast<Int>(bits);
}

GRIDLIGHT_INLINE Bits reversed_bits(Bits bits) {
#ifdef __CUDA_ARCH__
    return __brev(bits);
#else
    bits = __builtin_bswap32(bits);
    bits = (bits >> 4 & 0x0F0F0F0FU) | (bits & 0x0F0F0F0FU) << 4;
    bits = (bits >> 2 & 0x33333333U) | (bits & 0x33333333U) << 2;
    return (bits >> 1 & 0x55555555U) | (bits & 0x55555555U) << 1;
#endif
}

/// Calls `visit(FourWords...)` with the words of each lane in which the mask is set, in their order.
template <class Visit, class... Words>
GRIDLIGHT_INLINE void for_each_lane(Mask mask, const Visit& visit, const Words&... words) {
    if (mask) visit(FourWords{words.x, words.y, words.z, words.w}...);
}

}  // namespace gridlight::scalar
