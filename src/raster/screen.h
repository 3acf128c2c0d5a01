// The rasteriser's coordinates. Vertices are snapped to 1/256 pixel and shifted so that the sample of pixel (x, y) lies
// at (256 x, 256 y); from there on, coverage is exact.
#pragma once

#include <cstdint>

#include "grid/lanes/scalar.h"
#include "gridlight/pixel.h"

namespace gridlight::raster {

using scalar::greater;
using scalar::lesser;
using scalar::saturate;
using scalar::signed_bits_of;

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
