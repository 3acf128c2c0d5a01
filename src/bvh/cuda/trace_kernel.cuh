// The GPU back end of ray queries: warps that stay, and keep their lanes busy with one kind of step at a time.
#pragma once

#include <algorithm>

#include "bvh/cuda/box_test.cuh"
#include "grid/cuda_api.h"
#include "grid/shapes.h"

namespace gridlight::bvh::cuda {

using gridlight::cuda::warp_size;
constexpr unsigned all_lanes = 0xFFFFFFFF;

#ifndef TRACE_THREADS
#define TRACE_THREADS 128
#endif
#ifndef TRACE_BLOCKS
#define TRACE_BLOCKS 8
#endif
constexpr int trace_threads = TRACE_THREADS;
/// A block takes its rays in runs of this length, spread evenly over the batch.
constexpr std::uint32_t run_length = trace_threads;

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

private:
    static constexpr std::uint32_t stride = trace_threads * sizeof(ChildGroup);

    __device__ ChildGroup& entry() const { return *static_cast<ChildGroup*>(__cvta_shared_to_generic(top_)); }

    std::uint32_t top_;
};

struct Knobs {
    int idle, waiting;
};
inline int knob(const char* name, int fallback) {
    const char* v = getenv(name);
    return v ? atoi(v) : fallback;
}

template <Levels TreeLevels, class Goal, class Filter>
__global__ void __launch_bounds__(trace_threads, TreeLevels == Levels::one ? TRACE_BLOCKS : 6)
    trace_kernel(const __grid_constant__ TreeView tree, const __grid_constant__ RayBatch batch,
                 const __grid_constant__ Goal goal, const __grid_constant__ Filter filter, const Knobs knobs) {
    extern __shared__ ChildGroup stacks[];
    __shared__ std::uint32_t taken;
    if (threadIdx.x == 0) taken = 0;
    __syncthreads();

    const std::uint32_t count = batch.size();
    Walk<BoxTest, SharedStack, TreeLevels> walk;
    walk.stop();
    for (int most_idle = knobs.idle; most_idle < warp_size;) {
        bool is_left_idle = false;
        if (!walk.has_node() && !walk.wants_item()) {
            const std::uint32_t ticket = atomicAdd(&taken, 1);
            const std::uint32_t ray = (ticket / run_length * gridDim.x + blockIdx.x) * run_length + ticket % run_length;
            is_left_idle = ray >= count;
            if (!is_left_idle) walk.start(tree, batch, ray, SharedStack(stacks + threadIdx.x), goal);
        }
        const bool is_last_round = __any_sync(all_lanes, is_left_idle);
        const int least_busy = is_last_round ? 1 : warp_size - most_idle;
        for (;;) {
            const bool wants_item = walk.wants_item();
            const int for_items = __popc(__ballot_sync(all_lanes, wants_item));
            const int busy = __popc(__ballot_sync(all_lanes, wants_item || walk.has_node()));
            if (busy < least_busy) break;
            if (for_items * warp_size >= busy * knobs.waiting) {
                if (wants_item) walk.visit_item(tree, batch, goal, filter);
            } else if (!wants_item && walk.has_node()) {
                walk.visit_node(fetch(walk.take_node(tree)));
            }
        }
        if (is_last_round) break;
    }
}

template <Levels TreeLevels, class Goal, class Filter>
void trace(const Device& device, const TreeView& tree, RayBatch batch, Goal goal, const Filter& filter) {
    const auto kernel = trace_kernel<TreeLevels, Goal, Filter>;
    const auto run = [&](Shape /*block*/) {
        const int shared_bytes = tree.stack_size * trace_threads * sizeof(ChildGroup);
        constexpr int ordinary_shared_bytes = 47 << 10;
        if (shared_bytes > ordinary_shared_bytes) {
            cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                 max_stack_size * trace_threads * sizeof(ChildGroup));
        }
        int resident = 0;
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, kernel, trace_threads, shared_bytes);
        const auto blocks = std::min<std::int64_t>(device.processors() * resident * knob("WAVES", 1),
                                                   divide_up(batch.capacity, run_length));
        kernel<<<blocks, trace_threads, shared_bytes, device.stream()>>>(tree, batch, goal, filter,
                                                                         {knob("IDLE", 8), knob("WAITING", 9)});
    };
    // Failed calls are reported by dispatch().
    detail::dispatch(
        device,
        {{reinterpret_cast<const void*>(kernel), 0, true}, {batch.capacity}, {.block = Shape{trace_threads}}, run});
}

}  // namespace gridlight::bvh::cuda
