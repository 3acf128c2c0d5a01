// lane_math-inl.h for Highway's vectors. Like the other -inl.h files here, pipeline.cpp includes it once for each
// instruction set, inside that set's namespace.

namespace hn = hwy::HWY_NAMESPACE;

namespace simd {

template <class Vector, class Value>
HWY_INLINE Vector splat(Vector /*like*/, Value value) {
    return hn::Set(hn::DFromV<Vector>(), value);
}

template <class Float>
HWY_INLINE Float mul_add(Float a, Float b, Float c) {
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
    // Highway's own rounds twice here.
    const hn::DFromV<Float> tag;
    float lanes[3][hn::MaxLanes(tag)];
    hn::StoreU(a, tag, lanes[0]);
    hn::StoreU(b, tag, lanes[1]);
    hn::StoreU(c, tag, lanes[2]);
    for (std::size_t lane = 0; lane < hn::Lanes(tag); ++lane)
        lanes[0][lane] = fmaf(lanes[0][lane], lanes[1][lane], lanes[2][lane]);
    return hn::LoadU(tag, lanes[0]);
#else
    return hn::MulAdd(a, b, c);
#endif
}

template <class Float>
HWY_INLINE Float magnitude(Float value) {
    return hn::Abs(value);
}

template <class Float>
HWY_INLINE Float reciprocal(Float value) {
    return splat(value, 1.0F) / value;
}

template <class Float>
HWY_INLINE auto round_to_int(Float value) {
    return hn::NearestInt(value);
}

template <class Int>
HWY_INLINE Int whole_pixels(Int coordinate) {
    return hn::ShiftRight<subpixel_bits>(coordinate);
}

template <class Mask>
HWY_INLINE Mask both(Mask a, Mask b) {
    return hn::And(a, b);
}

template <class Vector>
HWY_INLINE Vector lesser(Vector a, Vector b) {
    return hn::Min(a, b);
}

template <class Vector>
HWY_INLINE Vector greater(Vector a, Vector b) {
    return hn::Max(a, b);
}

#define GRIDLIGHT_LANES HWY_INLINE
#include "raster/lane_math-inl.h"
#undef GRIDLIGHT_LANES

}  // namespace simd
