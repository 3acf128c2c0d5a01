// Warp-level tools of the GPU back end.
#pragma once

#include <cstdint>

#include "grid/warp.cuh"
#include "raster/target.h"

namespace gridlight::raster::cuda {

using gridlight::cuda::all_lanes, gridlight::cuda::warp_size;
using gridlight::cuda::lane_index, gridlight::cuda::rank_in, gridlight::cuda::warp_in_block;

/// Neighbouring numbers are in different blocks, which spreads a short list over all multiprocessors.
__device__ inline int warp_in_grid() {
    return warp_in_block() * gridDim.x + blockIdx.x;
}

/// The same pointer to shared memory, which the compiler now keeps in a register and does not work out again in loops.
template <class Object>
__device__ Object* pinned_in_shared(Object* object) {
    auto address = static_cast<unsigned>(__cvta_generic_to_shared(object));
    return static_cast<Object*>(__cvta_shared_to_generic(__shfl_sync(all_lanes, address, 0)));
}

/// Removes the lowest lane from `mask` and returns it.
__device__ inline int take_lane(unsigned& mask) {
    const int lane = __ffs(mask) - 1;
    mask &= mask - 1;
    return lane;
}

/// Reserves one place in a list for each lane of `mask`, with a single atomic, and returns this lane's.
template <class Count>
__device__ Count reserve_places(Count& counter, unsigned mask) {
    Count first = 0;
    if (lane_index() == 0) first = atomicAdd(&counter, static_cast<Count>(__popc(mask)));
    return __shfl_sync(all_lanes, first, 0) + rank_in(mask);
}

/// Hands out numbers from 0 to a block's warps; lives in shared memory. Only the first lane's count is used, but
/// counting in every lane takes one instruction, where the compiler wraps an atomic of one lane in twenty.
struct Tickets {
    std::uint32_t counts[warp_size];

    /// The block has to synchronise after this.
    __device__ void reset() {
        if (threadIdx.x < warp_size) counts[threadIdx.x] = 0;
    }
    __device__ int take() { return __shfl_sync(all_lanes, atomicAdd(counts + lane_index(), 1U), 0); }
};

/// Starts fetching an object into the L2 cache, a line for each lane.
template <class Object>
__device__ void prefetch(const Object* object) {
    constexpr int line = 128;
    static_assert(sizeof(Object) <= line * warp_size);
    const char* address = reinterpret_cast<const char*>(object) + lane_index() * line;
    if (lane_index() * line < sizeof(Object)) gridlight::cuda::prefetch_line(address);
}

/// Offers a key to a sample without waiting for the outcome.
__device__ inline void offer(Key* sample, Key key) {
    asm volatile("red.relaxed.gpu.global.max.u64 [%0], %1;" ::"l"(sample), "l"(key));
}

/// Copies an object with 16-byte loads, which the compiler does not choose for a struct of small members.
template <class Object>
__device__ Object load_wide(const Object& source) {
    static_assert(alignof(Object) % sizeof(uint4) == 0);
    uint4 words[sizeof(Object) / sizeof(uint4)];
    for (unsigned index = 0; index < sizeof(Object) / sizeof(uint4); ++index)
        words[index] = reinterpret_cast<const uint4*>(&source)[index];
    Object copy;
    memcpy(&copy, words, sizeof copy);
    return copy;
}

/// Offers keys to the samples of one view, if the filter keeps them.
template <class Filter>
struct Writer {
    const Filter& filter;
    Key* image;
    int view, width;

    __device__ Writer(const Filter& chosen, Target target, int view_index)
        : filter(chosen), image(target.image(view_index)), view(view_index), width(target.size.width) {
        asm("" : "+l"(image));  // Or the compiler would work the pointer out again for each sample.
    }

    __device__ Key* address_of(int x, int y) const { return image + static_cast<unsigned>(y * width + x); }

    __device__ void operator()(int x, int y, Key key) const {
        if (filter.keeps({view, x, y}, key)) offer(address_of(x, y), key);
    }
};

/// From Hopper on, lets the next kernel's blocks start as soon as there is room for them.
__device__ inline void let_next_kernel_start() {
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.launch_dependents;");
#endif
}

/// Returns when the kernel before this one has finished. Every thread calls it, so that finishing implies that too.
__device__ inline void await_previous_kernel() {
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

}  // namespace gridlight::raster::cuda
