// A thread's place in its warp, for kernels whose blocks lie along x.
#pragma once

#include "grid/cuda_api.h"

namespace gridlight::cuda {

constexpr unsigned all_lanes = 0xFFFFFFFF;

__device__ inline int lane_index() {
    return threadIdx.x % warp_size;
}

/// The same in all lanes, in a way that lets the compiler know it.
__device__ inline int warp_in_block() {
    return __shfl_sync(all_lanes, threadIdx.x / warp_size, 0);
}

/// Takes a value that is the same in all lanes, and lets the compiler know that it is.
__device__ inline unsigned uniform(unsigned value) {
    return __reduce_max_sync(all_lanes, value);
}

/// How many lanes of `mask` come before this one.
__device__ inline int rank_in(unsigned mask) {
    unsigned earlier;
    asm("mov.u32 %0, %%lanemask_lt;" : "=r"(earlier));
    return __popc(mask & earlier);
}

/// Starts fetching into the L2 cache.
__device__ inline void prefetch_line(const void* address) {
    asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
}

}  // namespace gridlight::cuda
