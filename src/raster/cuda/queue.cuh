// How the geometry kernel queues triangles. Atomics on one address take turns, about 3 ns each, so a block gathers its
// triangles in shared memory and reserves room for them once.
#pragma once

#include "raster/cuda/pipeline.h"
#include "raster/cuda/warp.cuh"

namespace gridlight::raster::cuda {

/// Lives in shared memory. The whole block calls open() and close(), and a whole warp calls push().
class BlockQueue {
public:
    __device__ void open() {
        if (threadIdx.x == 0) count_ = 0;
        __syncthreads();
    }

    __device__ void push(bool is_pushed, Location triangle, const Lists& lists) {
        const std::uint32_t place = reserve_places(count_, __ballot_sync(all_lanes, is_pushed));
        if (is_pushed && place < capacity) gathered_[place] = triangle;
        const bool is_left_over = is_pushed && place >= capacity;
        if (const unsigned left_over = __ballot_sync(all_lanes, is_left_over)) {
            const unsigned long long direct = reserve_places(lists.counters->queued, left_over);
            if (is_left_over) store(direct, triangle, lists);
        }
    }

    __device__ void close(const Lists& lists) {
        __syncthreads();
        const std::uint32_t count = min(count_, capacity);
        if (count == 0) return;
        if (threadIdx.x == 0) first_place_ = atomicAdd(&lists.counters->queued, count);
        __syncthreads();
        for (unsigned index = threadIdx.x; index < count; index += blockDim.x)
            store(first_place_ + index, gathered_[index], lists);
    }

private:
    static constexpr std::uint32_t capacity = 512;

    __device__ static void store(unsigned long long place, Location triangle, const Lists& lists) {
        if (place < lists.queue_capacity) lists.queue[place] = triangle;
    }

    std::uint32_t count_;
    unsigned long long first_place_;
    Location gathered_[capacity];
};

}  // namespace gridlight::raster::cuda
