// The rasteriser's coordinates. Vertices are snapped to 1/256 pixel and shifted so that the sample of pixel (x, y) lies
// at (256 x, 256 y); from there on, coverage is exact.
#pragma once

#include <cstdint>
#include <cstring>

#include "gridlight/host_device.h"
#include "gridlight/math.h"
#include "gridlight/pixel.h"

// Put before a loop that runs a few times, and differently often in each lane: unrolled, it would diverge more.
#ifdef __CUDA_ARCH__
#define GRIDLIGHT_KEEP_LOOP _Pragma("unroll 1")
#else
#define GRIDLIGHT_KEEP_LOOP
#endif

namespace gridlight::raster {

constexpr int subpixel_bits = 8;
constexpr int subpixels = 1 << subpixel_bits;

/// Triangles are clipped only where they reach this many sub-pixels from the image's corner. Within that, a float holds
/// every difference of two coordinates exactly.
constexpr float guard_band = 0x1p23F;
/// The range of w whose reciprocal is a normal float, with room to spare.
constexpr float least_w = 0x1p-100F;
constexpr float greatest_w = 0x1p100F;

using SubPixel = glm::ivec2;

/// Rows of the matrix from a mesh to clip space: (x, y, nearness, 1) times w, with x and y in sub-pixels.
struct alignas(16) ClipMatrix {
    Vec4 x, y, z, w;
};

/// A triangle's nearness over the samples of its box.
struct DepthPlane {
    float at_corner;  ///< At the box's top-left sample.
    float per_column, per_row;
    float least, greatest;  ///< Of its vertices.
};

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

/// Floats that are not negative order as their bits do, and negative ones have negative bits.
GRIDLIGHT_INLINE std::int32_t signed_bits_of(float value) {
    std::int32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/// A rectangle of samples. The right column and the bottom row are not part of it.
struct Box {
    int left, top, right, bottom;

    GRIDLIGHT_INLINE int width() const { return right - left; }
    GRIDLIGHT_INLINE int height() const { return bottom - top; }
    GRIDLIGHT_INLINE int area() const { return width() * height(); }
    GRIDLIGHT_INLINE bool is_empty() const { return right <= left || bottom <= top; }
};

GRIDLIGHT_INLINE Box intersection(Box a, Box b) {
    return {greater(a.left, b.left), greater(a.top, b.top), lesser(a.right, b.right), lesser(a.bottom, b.bottom)};
}

/// The rectangle in a given column and row of a grid of them, cut short at the image's sides.
GRIDLIGHT_INLINE Box grid_box(Size image, Size step, int column, int row) {
    return {column * step.width, row * step.height, lesser((column + 1) * step.width, image.width),
            lesser((row + 1) * step.height, image.height)};
}

}  // namespace gridlight::raster
