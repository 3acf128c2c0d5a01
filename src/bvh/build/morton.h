// A grid of cubes over a mesh, whose cells are numbered along Morton's curve.
#pragma once

#include "bvh/build/reference.h"

namespace gridlight::bvh {

/// The number of bits up to the highest that is set.
GRIDLIGHT_INLINE int significant_bits(std::uint64_t bits) {
#ifdef __CUDA_ARCH__
    return 64 - __clzll(bits);
#else
    return std::bit_width(bits);
#endif
}

struct MortonGrid {
    static constexpr int bits = 21;
    static constexpr float side = 1 << bits;

    Vec3 origin;
    float per_unit;

    explicit MortonGrid(const Box& bounds) : origin(bounds.low), per_unit(Ruler::for_all_in(bounds).per_unit) {}

    GRIDLIGHT_INLINE std::uint32_t cell_of(float coordinate, int axis) const {
        return scalar::lesser(scalar::saturate((coordinate - origin[axis]) * per_unit) * side, side - 1);
    }

    /// Where a cell begins.
    GRIDLIGHT_INLINE float plane_of(std::uint32_t cell, int axis) const {
        return origin[axis] + static_cast<float>(cell) / side / per_unit;
    }

    GRIDLIGHT_INLINE std::uint64_t code_of(Vec3 point) const {
        return spread(cell_of(point.x, 0)) << 2 | spread(cell_of(point.y, 1)) << 1 | spread(cell_of(point.z, 2));
    }

private:
    /// Puts two zeros before each bit.
    GRIDLIGHT_INLINE static std::uint64_t spread(std::uint64_t cell) {
        cell = (cell | cell << 32) & 0x001F00000000FFFF;
        cell = (cell | cell << 16) & 0x001F0000FF0000FF;
        cell = (cell | cell << 8) & 0x100F00F00F00F00F;
        cell = (cell | cell << 4) & 0x10C30C30C30C30C3;
        return (cell | cell << 2) & 0x1249249249249249;
    }
};

}  // namespace gridlight::bvh
