// The GPU back end of ray queries. Warps stay for the whole batch. They put off triangle tests until enough lanes want
// one, and take new rays when enough lanes are idle (Aila and Laine, 2009).
#pragma once

#include <algorithm>

#include "bvh/cuda/box_test.cuh"
#include "grid/shapes.h"
#include "grid/warp.cuh"

namespace gridlight::bvh::cuda {

using namespace gridlight::cuda;

constexpr int trace_threads = 128;
/// On a multiprocessor. With more, the walk no longer fits the registers.
constexpr int resident_blocks(Levels levels) {
    return levels == Levels::one ? 7 : 6;
}

// Within 3% of the best on an H200, from 20 to 26 and from 10 to 16.
constexpr int least_busy_lanes = 24;
constexpr int least_item_lanes = 13;  ///< Of 32 busy ones.

/// A thread's column of the block's shared memory.
class SharedStack {
public:
    SharedStack() = default;
    __device__ explicit SharedStack(ChildGroup* column) : top_(__cvta_generic_to_shared(column)) {}

    __device__ void push(ChildGroup group) {
        entry() = group;
        top_ += stride;
    }

    __device__ ChildGroup pop() {
        top_ -= stride;
        return entry();
    }

    __device__ ChildGroup first_of(ChildGroup below, ChildGroup siblings) {
        if (!below.is_empty() && !siblings.is_empty()) push(siblings);
        return !below.is_empty() ? below : !siblings.is_empty() ? siblings : pop();
    }

    static constexpr std::uint32_t stride = trace_threads * sizeof(ChildGroup);

private:
    __device__ ChildGroup& entry() const { return *static_cast<ChildGroup*>(__cvta_shared_to_generic(top_)); }

    std::uint32_t top_;
};

/// The run of rays that a warp has reserved. Its first run needs no ticket.
class Supply {
public:
    __device__ explicit Supply(std::uint32_t count)
        : count_(count),
          next_(blockIdx.x * trace_threads + warp_in_block() * warp_size),
          end_(min(next_ + warp_size, count)) {}

    __device__ bool is_spent() const { return next_ >= count_; }

    /// Gives each of `lanes` a ray, as far as the run reaches, and returns whether this one has got one.
    __device__ bool take(unsigned lanes, Tickets& tickets, const Ray* rays, std::uint32_t& ray) {
        ray = next_ + rank_in(lanes);
        const bool has_ray = ray < end_;
        next_ += __popc(lanes);
        if (next_ >= end_) reserve(tickets, rays);
        return has_ray;
    }

    /// The last warp to finish leaves the tickets ready for the next batch.
    __device__ static void finish(Tickets& tickets) {
        if (lane_index() != 0) return;
        __threadfence();
        if (atomicAdd(&tickets.finished_warps, 1) + 1 == gridDim.x * trace_threads / warp_size) tickets = {};
    }

private:
    static constexpr std::uint32_t run_length = 64;

    __device__ void reserve(Tickets& tickets, const Ray* rays) {
        std::uint32_t ticket = 0;
        if (lane_index() == 0) ticket = atomicAdd(&tickets.taken_rays, run_length);
        next_ = gridDim.x * trace_threads + __shfl_sync(all_lanes, ticket, 0);
        end_ = min(next_ + run_length, count_);
        if (const std::uint32_t ahead = next_ + lane_index() * (run_length / warp_size); ahead < end_)
            prefetch_line(rays + ahead);
    }

    std::uint32_t count_, next_, end_;
};

/// Tells rays apart by a number for their origin and one for their direction.
struct Signature {
    float origin = 0, direction = 0;

    __device__ static Signature of(const Ray& ray) {
        const auto mix = [](Vec3 vector) { return fmaf(2.0F, vector.x, fmaf(-1.5F, vector.y, vector.z)); };
        return {mix(ray.origin),
                mix(ray.direction) * scalar::estimate_reciprocal(greatest_of(magnitudes(ray.direction)))};
    }

    /// Whether the rays of some lanes leave one point side by side, as a camera's do. Those take much the same steps,
    /// and are best left in step.
    __device__ bool form_beam(unsigned lanes) const {
        constexpr float most_spread = 1.0F / 8;
        const int first = __ffs(lanes) - 1;
        const bool is_beside = (__shfl_sync(all_lanes, origin, first) == origin) &
                               (fabsf(__shfl_sync(all_lanes, direction, first) - direction) < most_spread);
        return (__ballot_sync(all_lanes, is_beside) == lanes) & (__popc(lanes) > 1);
    }
};

template <Levels TreeLevels, class Goal, class Filter>
__global__ void __launch_bounds__(trace_threads, resident_blocks(TreeLevels))
    trace_kernel(const __grid_constant__ TreeView tree, const __grid_constant__ RayBatch batch,
                 const __grid_constant__ Goal goal, const __grid_constant__ Filter filter) {
    extern __shared__ ChildGroup stacks[];
    Supply supply(batch.count);
    Walk<BoxTest, SharedStack, TreeLevels> walk;
    walk.stop();
    const auto is_busy = [&] { return walk.has_node() || walk.wants_item(); };
    const auto count = [](bool holds) { return __popc(__ballot_sync(all_lanes, holds)); };
    while (!supply.is_spent()) {
        const bool is_idle = !is_busy();
        std::uint32_t ray;
        const bool starts = supply.take(__ballot_sync(all_lanes, is_idle), *tree.tickets, batch.rays, ray) && is_idle;
        Signature signature{NAN};
        if (starts) {
            walk.start(tree, batch, ray, SharedStack(stacks + threadIdx.x), goal);
            signature = Signature::of(fetch(batch.rays[ray]));
        }
        const bool stays_whole = signature.form_beam(__ballot_sync(all_lanes, starts)) | supply.is_spent();
        int busy;
        do {
            if (walk.has_node() && !walk.wants_item()) walk.visit_node(fetch(walk.take_node(tree)));
            busy = count(is_busy());
            if (const int too_few = busy * least_item_lanes / warp_size; count(walk.wants_item()) > too_few) {
                do {
                    if (walk.wants_item()) walk.visit_item(tree, batch, goal, filter);
                } while (count(walk.wants_item()) > too_few);
                busy = count(is_busy());
            }
        } while (busy >= (stays_whole ? 1 : least_busy_lanes));
    }
    Supply::finish(*tree.tickets);
}

template <Levels TreeLevels, class Goal, class Filter>
void trace(const Device& device, const TreeView& tree, RayBatch batch, Goal goal, const Filter& filter) {
    const auto kernel = trace_kernel<TreeLevels, Goal, Filter>;
    // Failed calls are reported by dispatch().
    const auto run = [&](Shape /*block*/) {
        constexpr int ordinary_shared_bytes = 48 << 10;
        const int shared_bytes = tree.stack_size * SharedStack::stride;
        if (shared_bytes > ordinary_shared_bytes) {
            cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                 max_stack_size * SharedStack::stride);
        }
        int resident = 0;
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, kernel, trace_threads, shared_bytes);
        const auto blocks =
            std::min<std::int64_t>(device.processors() * resident, divide_up(batch.count, trace_threads));
        kernel<<<blocks, trace_threads, shared_bytes, device.stream()>>>(tree, batch, goal, filter);
    };
    const Kernel self{.function = reinterpret_cast<const void*>(kernel), .schedules_itself = true};
    detail::dispatch(device, {self, {batch.count}, {.block = Shape{trace_threads}}, run});
}

}  // namespace gridlight::bvh::cuda
