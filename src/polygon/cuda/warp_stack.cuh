// Tasks that the lanes of a warp share, so that all have work however unevenly their own queries branch.
#pragma once

#include <cub/warp/warp_scan.cuh>

#include "grid/lanes/doubles.h"
#include "grid/warp.cuh"

namespace gridlight::polygon::cuda {

using namespace gridlight::cuda;

/// What another lane holds.
template <class T>
__device__ __forceinline__ T from_lane(const T& own, int lane) {
    int words[sizeof(T) / sizeof(int)];
    static_assert(sizeof words == sizeof(T));
    memcpy(words, &own, sizeof words);
#pragma unroll
    for (int& word : words) word = __shfl_sync(all_lanes, word, lane);
    T other;
    memcpy(&other, words, sizeof words);
    return other;
}

/// Over shared memory. All lanes make every call together.
template <class Task>
class WarpStack {
public:
    __device__ explicit WarpStack(Task* tasks) : tasks_(tasks) {}

    __device__ int size() const { return size_; }

    /// Each lane adds `make(bit)` for each of its bits.
    template <class Make>
    __device__ __forceinline__ void push(unsigned bits, const Make& make) {
        typename cub::WarpScan<int>::TempStorage unused;
        int before = 0, all = 0;
        cub::WarpScan<int>(unused).ExclusiveSum(__popc(bits), before, all);
        GRIDLIGHT_KEEP_LOOP
        for (Task* task = tasks_ + size_ + before; bits != 0; bits &= bits - 1) *task++ = make(first_lane(bits));
        size_ += all;
        __syncwarp();
    }

    /// Gives up to `most` lanes a task, and returns whether this one has one.
    __device__ __forceinline__ bool pop(Task& task, int most = warp_size) {
        const int count = min(size_, most);
        size_ -= count;
        if (lane_index() < count) task = tasks_[size_ + lane_index()];
        __syncwarp();
        return lane_index() < count;
    }

private:
    Task* tasks_;
    int size_ = 0;
};

}  // namespace gridlight::polygon::cuda
