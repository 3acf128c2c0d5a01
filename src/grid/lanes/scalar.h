// Lane code for one lane: what a GPU thread runs, and the CPU where it does not vectorise.
//
// Lane code is written once, in files named *-inl.h that have no guard and no namespace. It computes with Float, Int
// and Mask, branches with select() and any(), and treats plain C++ values as the same in all lanes. Each such file is
// included into gridlight::scalar, and through simd-inl.h into a namespace for each of Highway's instruction sets.
// Arithmetic, mul_add(), square_root() and the conversions give the same bits in all of them.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "gridlight/host_device.h"
#include "gridlight/math.h"

/// Marks a function of lane code. Inlined with a sanitizer's checks, shading is too long a function to compile.
#ifdef __SANITIZE_ADDRESS__
#define GRIDLIGHT_LANES GRIDLIGHT_HD inline
#else
#define GRIDLIGHT_LANES GRIDLIGHT_INLINE
#endif
/// Marks one that is long and called from several places.
#define GRIDLIGHT_LANES_CALLED GRIDLIGHT_HD inline __attribute__((noinline))

// Put before a loop that runs a few times, and differently often in each lane: unrolled, it would diverge more.
#ifdef __CUDA_ARCH__
#define GRIDLIGHT_KEEP_LOOP _Pragma("unroll 1")
#else
#define GRIDLIGHT_KEEP_LOOP
#endif

// Put before a loop that indexes small arrays, which then stay in registers.
#ifdef __CUDA_ARCH__
#define GRIDLIGHT_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define GRIDLIGHT_UNROLL
#else
#define GRIDLIGHT_UNROLL _Pragma("GCC unroll 8")
#endif

namespace gridlight {

/// Records that a GPU loads with one instruction.
struct alignas(8) TwoWords {
    std::int32_t x, y;
};
struct alignas(16) FourWords {
    std::int32_t x, y, z, w;
};

/// SIMD lanes load this many bytes for each item, so an array that they read needs as many after its last item's start.
constexpr std::size_t lane_load_bytes = 16;

namespace scalar {

using Float = float;
using Int = std::int32_t;
using Mask = bool;

GRIDLIGHT_INLINE bool any(bool mask) {
    return mask;
}

template <class T>
    requires std::is_arithmetic_v<T>
GRIDLIGHT_INLINE T select(bool mask, T if_set, T otherwise) {
    return mask ? if_set : otherwise;
}

template <class T>
GRIDLIGHT_INLINE T lesser(T a, T b) {
    return b < a ? b : a;
}

template <class T>
GRIDLIGHT_INLINE T greater(T a, T b) {
    return a > b ? a : b;
}

#ifdef __CUDA_ARCH__
// One instruction each, which the compiler may not choose above because of how it treats NaN.
GRIDLIGHT_INLINE float lesser(float a, float b) {
    return fminf(a, b);
}
GRIDLIGHT_INLINE float greater(float a, float b) {
    return fmaxf(a, b);
}
#endif

/// The nearest value from 0 to 1. NaN gives 0.
GRIDLIGHT_INLINE float saturate(float value) {
#ifdef __CUDA_ARCH__
    return __saturatef(value);
#else
    return lesser(greater(value, 0.0F), 1.0F);
#endif
}

GRIDLIGHT_INLINE float mul_add(float a, float b, float c) {
    return fmaf(a, b, c);
}

GRIDLIGHT_INLINE double mul_add(double a, double b, double c) {
    return fma(a, b, c);
}

GRIDLIGHT_INLINE float magnitude(float value) {
    return fabsf(value);
}

GRIDLIGHT_INLINE float round_down(float value) {
    return floorf(value);
}

GRIDLIGHT_INLINE float square_root(float value) {
    return sqrtf(value);
}

/// 1 / value within two units in the last place, which depend on the device. For magnitudes from 2^-100 to 2^100.
GRIDLIGHT_INLINE float estimate_reciprocal(float value) {
#ifdef __CUDA_ARCH__
    float estimate;
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(estimate) : "f"(value));
    return estimate;
#else
    return 1.0F / value;
#endif
}

/// Likewise 1 / sqrt(value).
GRIDLIGHT_INLINE float estimate_inverse_root(float value) {
#ifdef __CUDA_ARCH__
    float estimate;
    asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(estimate) : "f"(value));
    return estimate;
#else
    return 1.0F / sqrtf(value);
#endif
}

/// The correctly rounded 1 / value, for the same magnitudes.
GRIDLIGHT_INLINE float reciprocal(float value) {
#ifdef __CUDA_ARCH__
    // One Newton step on the hardware's estimate: a full division without its handling of extreme exponents.
    const float estimate = estimate_reciprocal(value);
    return fmaf(estimate, fmaf(-value, estimate, 1.0F), estimate);
#else
    return 1.0F / value;
#endif
}

/// For a positive value. Its last bits, and those of the next, depend on the device.
GRIDLIGHT_INLINE float binary_log(float value) {
    return log2f(value);
}

GRIDLIGHT_INLINE float two_to_the(float exponent) {
    return exp2f(exponent);
}

/// Ties go to the even number.
GRIDLIGHT_INLINE int round_to_int(float value) {
#ifdef __CUDA_ARCH__
    return __float2int_rn(value);
#else
    return static_cast<int>(lrintf(value));
#endif
}

GRIDLIGHT_INLINE int truncate_to_int(float value) {
    return static_cast<int>(value);
}

GRIDLIGHT_INLINE float to_float(int value) {
    return static_cast<float>(value);
}

/// Floats that are not negative order as their bits do, and negative ones have negative bits.
GRIDLIGHT_INLINE std::int32_t signed_bits_of(float value) {
    std::int32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

GRIDLIGHT_INLINE float float_with_bits(std::int32_t bits) {
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#include "grid/lanes/vectors-inl.h"

/// Reads memory that the running kernel does not write.
template <class T>
GRIDLIGHT_INLINE T read_only(const T& value) {
#ifdef __CUDA_ARCH__
    return __ldg(&value);
#else
    return value;
#endif
}

GRIDLIGHT_INLINE Float2 load(const Vec2* items, Int index) {
    return {read_only(items[index].x), read_only(items[index].y)};
}

GRIDLIGHT_INLINE Float3 load(const Vec3* items, Int index) {
    return {read_only(items[index].x), read_only(items[index].y), read_only(items[index].z)};
}

GRIDLIGHT_INLINE Float4 load(const Vec4* items, Int index) {
    return {read_only(items[index].x), read_only(items[index].y), read_only(items[index].z), read_only(items[index].w)};
}

GRIDLIGHT_INLINE Three<Int> load(const Triangle* items, Int index) {
    const Triangle& item = items[index];
    return {static_cast<Int>(read_only(item.x)), static_cast<Int>(read_only(item.y)),
            static_cast<Int>(read_only(item.z))};
}

GRIDLIGHT_INLINE Four<Int> load(const FourWords* items, Int index) {
#ifdef __CUDA_ARCH__
    const int4 item = __ldg(reinterpret_cast<const int4*>(items) + index);
#else
    const FourWords item = items[index];
#endif
    return {item.x, item.y, item.z, item.w};
}

/// An item and the next.
GRIDLIGHT_INLINE Four<Int> load_pair(const TwoWords* items, Int index) {
#ifdef __CUDA_ARCH__
    const int2* at = reinterpret_cast<const int2*>(items) + index;
    const int2 first = __ldg(at), second = __ldg(at + 1);
#else
    const TwoWords first = items[index], second = items[index + 1];
#endif
    return {first.x, first.y, second.x, second.y};
}

/// Where the mask is set, `out = function(in, uniform)`, a lane at a time.
template <auto function, class Out, class In, class Uniform>
GRIDLIGHT_INLINE void replace_where(Mask mask, Out& out, const In& in, const Uniform& uniform) {
    if (mask) out = function(in, uniform);
}

}  // namespace scalar
}  // namespace gridlight
