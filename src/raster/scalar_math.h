// lane_math-inl.h for plain floats, on the CPU and the GPU.
#pragma once

#include <cmath>

#include "raster/screen.h"

namespace gridlight::raster::scalar {

template <class T, class Value>
GRIDLIGHT_INLINE T splat(T /*like*/, Value value) {
    return value;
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

/// The correctly rounded 1 / value, for magnitudes from least_w to greatest_w.
GRIDLIGHT_INLINE float reciprocal(float value) {
#ifdef __CUDA_ARCH__
    // One Newton step on the hardware's estimate: a full division without its handling of extreme exponents.
    float estimate;
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(estimate) : "f"(value));
    return fmaf(estimate, fmaf(-value, estimate, 1.0F), estimate);
#else
    return 1.0F / value;
#endif
}

/// Ties go to the even number.
GRIDLIGHT_INLINE int round_to_int(float value) {
#ifdef __CUDA_ARCH__
    return __float2int_rn(value);
#else
    return static_cast<int>(lrintf(value));
#endif
}

/// Rounded down.
GRIDLIGHT_INLINE int whole_pixels(int coordinate) {
    return coordinate >> subpixel_bits;
}

GRIDLIGHT_INLINE bool both(bool a, bool b) {
    return a && b;
}

#define GRIDLIGHT_LANES GRIDLIGHT_INLINE
#include "raster/lane_math-inl.h"
#undef GRIDLIGHT_LANES

}  // namespace gridlight::raster::scalar
