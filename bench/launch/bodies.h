// Work of four kinds, as users would write it. Each takes plain coordinates, so that a hand-written kernel can call it
// with 32-bit ones.
#pragma once

#include "gridlight/launch.h"

namespace gridlight::bench {

struct Arrays {
    const float* in;
    float* out;
    int width, height, depth;
};

/// One read and one write.
struct Scale : Arrays {
    template <class Int>
    GRIDLIGHT_INLINE void at(Int x, Int /*y*/, Int /*z*/) const {
        out[x] = 2 * in[x] + 1;
    }
};

/// The mean of 3x3 pixels.
struct Blur : Arrays {
    template <class Int>
    GRIDLIGHT_INLINE void at(Int x, Int y, Int /*z*/) const {
        const Int middle = y * width + x;
        const Int left = x > 0 ? -1 : 0, right = x + 1 < width ? 1 : 0;
        const auto row = [&](Int index) { return in[index + left] + in[index] + in[index + right]; };
        out[middle] =
            (row(y > 0 ? middle - width : middle) + row(middle) + row(y + 1 < height ? middle + width : middle)) *
            (1.0F / 9);
    }
};

/// The difference between a voxel's neighbours in y and in z.
struct Stencil : Arrays {
    template <class Int>
    GRIDLIGHT_INLINE void at(Int x, Int y, Int z) const {
        const Int middle = (z * height + y) * width + x, slice = width * height;
        const bool is_inner = y > 0 && y + 1 < height && z > 0 && z + 1 < depth;
        out[middle] = is_inner ? in[middle - width] + in[middle + width] - in[middle - slice] - in[middle + slice] : 0;
    }
};

/// Arithmetic on enough values to need many registers.
struct Heavy : Arrays {
    template <class Int>
    GRIDLIGHT_INLINE void at(Int x, Int y, Int /*z*/) const {
        constexpr int count = 64, rounds = 8;
        float values[count];
        for (int index = 0; index < count; ++index)
            values[index] = in[y * width + x] * static_cast<float>(index) / count;
        for (int round = 0; round < rounds * depth; ++round) {
            for (int index = 0; index < count; ++index)
                values[index] = 0.5F * values[index] + 0.4F * values[(index + 7) % count];
        }
        float sum = 0;
        for (const float value : values) sum += value;
        out[y * width + x] = sum;
    }
};

}  // namespace gridlight::bench
