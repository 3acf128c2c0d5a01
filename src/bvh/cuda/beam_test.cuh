// Tests a node's boxes against the rays of a whole warp at once.
#pragma once

#include "bvh/beam.h"
#include "grid/warp.cuh"

namespace gridlight::bvh::cuda {

using namespace gridlight::cuda;

/// Each lane takes one of a node's 24 spans. The last eight repeat those before them.
class BeamTest {
public:
    /// From each lane's own.
    __device__ explicit BeamTest(const Course& course)
        : span_(own_span()),
          far_per_t_(course.scale * Course::further),
          near_(least_in_warp(course.t_min * course.scale * Course::nearer)) {
        const Interval origins = along_own_axis(course.origin), directions = along_own_axis(course.direction);
        low_ = BeamSide::low(origins.high, directions.high);
        high_ = BeamSide::high(origins.low, directions.low);
        breadth_ = greatest_in_warp(origins.high - origins.low);
        spread_ = greatest_in_warp(directions.high - directions.low);
        shorten(course.t_max);
    }

    /// A finished lane gives a negative t_max, and if all do, only the result's sign counts. Adding 0 turns -0 into 0.
    __device__ void shorten(float t_max) { far_ = greatest_in_warp(fmaf(t_max, far_per_t_, 0.0F)); }

    __device__ bool has_rays() const { return far_ >= 0; }

    struct Result {
        std::uint32_t met;  ///< The bits of the node's contents whose boxes the beam may meet.
        bool is_too_wide;   ///< Wider than the node's grid, so that most rays would miss each of those boxes.
    };

    /// `head` is a copy of the `stored` node.
    __device__ Result operator()(const Node& stored, const Node& head) const {
        const float origin = __ldg(&stored.origin.x + axis());
        const uchar2 span = __ldg(reinterpret_cast<const uchar2*>(stored.spans) + span_);
        float enter = near_ * head.per_cell, leave = far_ * head.per_cell;
        const auto cross = [&](const BeamSide& side, float cells) {
            const float distance = fmaf(cells, side.rate, side.start(origin, head.per_cell));
            if (side.role > 0) {
                enter = fmaxf(enter, distance);
            } else {
                leave = fminf(leave, distance);
            }
        };
        cross(low_, span.x);
        cross(high_, span.y);
        for (int apart = width; apart < warp_size; apart *= 2) {
            leave = fminf(leave, __shfl_xor_sync(all_lanes, leave, apart));
        }
        const std::uint32_t by_axis = __ballot_sync(all_lanes, enter <= leave * (1 + distance_error));
        const float cells_across = fmaf(spread_, leave, breadth_ * head.per_cell);
        return {in_every_byte(by_axis, 0) & in_every_byte(by_axis, 1) & in_every_byte(by_axis, 2) & head.contents,
                __all_sync(all_lanes, cells_across > last_cell) != 0};
    }

private:
    struct Interval {
        float low, high;
    };

    /// Through a shuffle, so that the compiler does not work it out again for each node.
    __device__ static std::uint32_t own_span() {
        const int lane = lane_index();
        return __shfl_sync(all_lanes, lane, lane < 3 * width ? lane : lane - width);
    }

    __device__ std::uint32_t axis() const { return span_ / width; }

    __device__ static std::uint32_t in_every_byte(std::uint32_t bytes, int which) {
        return __byte_perm(bytes, 0, 0x1111 * which);
    }

    // A warp reduces integers only. The bits of floats order as they do, unless both are negative.

    __device__ static float least_in_warp(float value) {
        return __int_as_float(__reduce_min_sync(all_lanes, __float_as_int(value)));
    }

    __device__ static float greatest_in_warp(float value) {
        return __int_as_float(__reduce_max_sync(all_lanes, __float_as_int(value)));
    }

    __device__ Interval along_own_axis(Vec3 vector) const {
        uint2 own{};
        for (int each = 0; each < 3; ++each) {
            const std::uint32_t key = FloatKey::of(vector[each]);
            const uint2 keys{__reduce_min_sync(all_lanes, key), __reduce_max_sync(all_lanes, key)};
            if (each == 0 || each == static_cast<int>(axis())) own = keys;
        }
        return {FloatKey::value(own.x), FloatKey::value(own.y)};
    }

    std::uint32_t span_;
    float far_per_t_, near_, far_;
    float breadth_, spread_;  ///< The most that origins and directions differ along an axis.
    BeamSide low_, high_;
};

}  // namespace gridlight::bvh::cuda
