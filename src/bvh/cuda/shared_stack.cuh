// A walk's stack on a GPU.
#pragma once

#include "bvh/walk.h"

namespace gridlight::bvh::cuda {

constexpr int trace_threads = 128;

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

}  // namespace gridlight::bvh::cuda
