// The GPU back end of ray queries. Warps stay for the whole batch. They put off triangle tests until enough lanes want
// one, and take new rays when enough lanes are idle (Aila and Laine, 2009).
#pragma once

#include <algorithm>

#include "bvh/cuda/beam.cuh"
#include "bvh/cuda/box_test.cuh"
#include "bvh/cuda/supply.cuh"
#include "grid/shapes.h"

namespace gridlight::bvh::cuda {

/// On a multiprocessor. With more, the walk no longer fits the registers.
constexpr int resident_blocks(Levels levels) {
    return levels == Levels::one ? 7 : 6;
}

// Within 3% of the best on an H200, from 20 to 26 and from 10 to 16.
constexpr int least_busy_lanes = 24;
constexpr int least_item_lanes = 13;  ///< Of 32 busy ones.

// A warp earns 1 for each beam that it finishes, pays for each that it hands over, and traces singly once in debt.
constexpr int most_credit = 16, cost_of_failure = 4;

/// A warp's part in a batch. Walks are zeroed, since the compiler keeps registers for undefined ones during beams.
template <Levels TreeLevels, class Goal, class Filter>
struct Tracing {
    using LaneWalk = Walk<BoxTest, SharedStack, TreeLevels>;

    const TreeView& tree;
    const RayBatch& batch;
    const Goal& goal;
    const Filter& filter;
    SharedStack empty_stack;

    /// Lanes take new rays as they finish.
    __device__ void trace_singly(Supply& supply) const {
        LaneWalk walk{};
        walk.stop();
        while (!supply.is_spent()) {
            const bool is_idle = !walk.is_busy();
            std::uint32_t ray;
            if (supply.take(__ballot_sync(all_lanes, is_idle), *tree.tickets, batch.rays, ray) && is_idle) {
                walk.start(tree, batch, ray, empty_stack, goal);
            }
            advance(walk, supply.is_spent() ? 1 : least_busy_lanes);
        }
    }

    /// Rays that run side by side take much the same steps, and are best left in step. It may leave some of the supply.
    __device__ void trace_in_step(Supply& supply) const {
        for (int credit = 0; credit >= 0 && supply.fills_warp();) {
            std::uint32_t index;
            supply.take(all_lanes, *tree.tickets, batch.rays, index);
            LaneWalk walk{};
            if constexpr (allows_beams<TreeLevels, Goal>) {
                Kept<Goal> kept;
                const Progress progress = walk_as_beam(tree.top, batch, index, empty_stack, kept, filter);
                goal.results[index] = kept.result;
                if (__all_sync(all_lanes, progress.children.is_empty())) {
                    credit = min(credit + 1, most_credit);
                    continue;
                }
                credit -= cost_of_failure;
                Ray ray = fetch(batch.rays[index]);
                ray.t_max = progress.t_max;
                walk.resume(tree, ray, index, progress.children, progress.stack);
            } else {
                walk.start(tree, batch, index, empty_stack, goal);
            }
            advance(walk, 1);
        }
    }

    /// Until fewer lanes are busy than that.
    __device__ void advance(LaneWalk& walk, int least_busy) const {
        const auto count = [](bool holds) { return __popc(__ballot_sync(all_lanes, holds)); };
        int busy;
        do {
            if (walk.has_node() && !walk.wants_item()) walk.visit_node(fetch(walk.take_node(tree)));
            busy = count(walk.is_busy());
            if (const int too_few = busy * least_item_lanes / warp_size; count(walk.wants_item()) > too_few) {
                do {
                    if (walk.wants_item()) walk.visit_item(tree, batch, goal, filter);
                } while (count(walk.wants_item()) > too_few);
                busy = count(walk.is_busy());
            }
        } while (busy >= least_busy);
    }
};

template <Levels TreeLevels, class Goal, class Filter>
__global__ void __launch_bounds__(trace_threads, resident_blocks(TreeLevels))
    trace_kernel(const __grid_constant__ TreeView tree, const __grid_constant__ RayBatch batch,
                 const __grid_constant__ Goal goal, const __grid_constant__ Filter filter) {
    extern __shared__ ChildGroup stacks[];
    const Tracing<TreeLevels, Goal, Filter> tracing{tree, batch, goal, filter, SharedStack(stacks + threadIdx.x)};
    Supply supply(batch.count);
    if (runs_side_by_side(tree, batch)) tracing.trace_in_step(supply);
    tracing.trace_singly(supply);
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
