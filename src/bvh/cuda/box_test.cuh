// Tests a node's boxes two at a time, in half precision.
//
// Distances are in cells, and count from where the ray draws level with the node's grid. So they are at most 442, the
// grid's diagonal. Rounding a rate to half precision, or capping it, then moves the ray by at most 0.22 cells, and
// rounding a start moves a box by at most 0.25, or 0.03 where it is subnormal. The tree's cell_margin covers both.
#pragma once

#include <cuda_fp16.h>

#include "bvh/walk.h"

namespace gridlight::bvh::cuda {

class BoxTest {
public:
    BoxTest() = default;

    __device__ explicit BoxTest(const Course& course) : origin_(course.origin) {
        const Vec3 along = course.direction;
        const float squared = fmaf(along.x, along.x, fmaf(along.y, along.y, along.z * along.z));
        const float per_length = scalar::estimate_inverse_root(squared), length = course.scale * squared * per_length;
        direction_ = along * per_length;
        near_ = course.t_min * length * Course::nearer;
        far_per_t_ = length * Course::further;
        shorten(course.t_max);
        const Vec3 falling = least(direction_, Vec3(0));
        first_corner_ = (falling.x + falling.y + falling.z) * last_cell;
        for (int axis = 0; axis < 3; ++axis) {
            const bool is_falling = direction_[axis] < 0;
            const float rate = scalar::estimate_reciprocal(fmaxf(fabsf(direction_[axis]), least_slope));
            const __half2 rounded = __float2half2_rn(rate * (is_falling ? -unit / byte_value : unit / byte_value));
            axes_[axis] = {rounded, __low2float(rounded) * byte_value, is_falling ? high_bytes : low_bytes};
        }
    }

    __device__ void shorten(float t_max) { far_ = t_max * far_per_t_; }

    __device__ std::uint32_t operator()(const Node& node) const {
        const Vec3 corner = node.origin - origin_, along = direction_;
        const float level = fmaf(corner.x, along.x, fmaf(corner.y, along.y, corner.z * along.z));
        const float zero = fmaxf(fmaf(node.cell, first_corner_, level), near_);
        const float slack = fabsf(level) * (distance_error * unit);
        const __half2 limit = __float2half2_rn((far_ - zero) * unit * node.per_cell);
        __half2 starts[3];  // For the nearer and the further side.
        for (int axis = 0; axis < 3; ++axis) {
            const float offset = fmaf(-zero, along[axis], corner[axis]), rate = axes_[axis].rate;
            starts[axis] = __floats2half2_rn(offset * node.per_cell * rate, fmaf(offset, rate, slack) * node.per_cell);
        }

        std::uint32_t met = 0;
        for (int pair = 0; pair < width / 2; ++pair) {
            __half2 enter[3], leave[3];
            for (int axis = 0; axis < 3; ++axis) {
                std::uint32_t spans;
                memcpy(&spans, &node.spans[axis][2 * pair], sizeof spans);
                const Axis& ray = axes_[axis];
                enter[axis] = __hfma2(halves(spans, ray.nearer), ray.byte_rate, __low2half2(starts[axis]));
                leave[axis] = __hfma2(halves(spans, ray.nearer ^ low_bytes ^ high_bytes), ray.byte_rate,
                                      __high2half2(starts[axis]));
            }
            met |= __hle2_mask(latest(enter), __hmin2(earliest(leave), limit)) & first_pair_bits << 2 * pair;
        }
        return (met | __byte_perm(met, 0, swapped_halves)) & node.contents;
    }

private:
    static constexpr float least_slope = 0x1p-11F;
    static constexpr float byte_value = 0x1p-24F;  ///< Of the lowest bit of a half.
    static constexpr float unit = 0x1p-20F;        ///< One cell of distance. The greatest rate just fits with it.
    /// Selectors of __byte_perm().
    static constexpr std::uint32_t low_bytes = 0x4240, high_bytes = 0x4341, swapped_halves = 0x1032;
    /// Slot 0 in the bytes of the low half, and slot 1 in those of the high one.
    static constexpr std::uint32_t first_pair_bits = 0x02020101;

    struct Axis {
        __half2 byte_rate;
        float rate;  ///< The same, for a whole number of cells.
        std::uint32_t nearer;
    };

    __device__ static __half2 from_bits(std::uint32_t bits) { return reinterpret_cast<const __half2&>(bits); }
    __device__ static std::uint32_t bits_of(__half2 pair) { return reinterpret_cast<const std::uint32_t&>(pair); }

    /// Two bytes as subnormal halves.
    __device__ static __half2 halves(std::uint32_t spans, std::uint32_t selector) {
        std::uint32_t bits;
        asm("prmt.b32 %0, %1, 0, %2;" : "=r"(bits) : "r"(spans), "r"(selector));
        return from_bits(bits);
    }

    // Halves that are not negative order as integers do, of which Hopper compares three at once.

    /// At least 0.
    __device__ static __half2 latest(const __half2 (&values)[3]) {
#if __CUDA_ARCH__ >= 900
        return from_bits(__vimax3_s16x2_relu(bits_of(values[0]), bits_of(values[1]), bits_of(values[2])));
#else
        return __hmax2(__hmax2(values[0], values[1]), __hmax2(values[2], from_bits(0)));
#endif
    }

    /// If any is negative, it is one of those.
    __device__ static __half2 earliest(const __half2 (&values)[3]) {
#if __CUDA_ARCH__ >= 900
        return from_bits(__vimin3_s16x2(bits_of(values[0]), bits_of(values[1]), bits_of(values[2])));
#else
        return __hmin2(__hmin2(values[0], values[1]), values[2]);
#endif
    }

    Vec3 origin_, direction_;  ///< The second is of unit length.
    float near_, far_, far_per_t_;
    float first_corner_;  ///< In cells, how far along the ray that corner of a grid is from its origin.
    Axis axes_[3];
};

}  // namespace gridlight::bvh::cuda
