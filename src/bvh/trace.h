// Runs a batch of rays through a tree. Include it in files that are added with gridlight_kernel_sources().
#pragma once

#include <type_traits>

#include "bvh/cpu/trace.h"

#ifdef __CUDACC__
#include "bvh/cuda/trace_kernel.cuh"
#endif

namespace gridlight::bvh {

/// Queues the work without waiting. A goal is one of goals.h, and a filter is as batch.h describes it.
template <class Goal, class Filter = KeepAll>
void trace(const Device& device, const TreeView& tree, RayBatch batch, Goal goal, const Filter& filter = {}) {
    if (device.is_cuda()) {
#ifdef __CUDACC__
        if (tree.instances != nullptr) return cuda::trace<Levels::two>(device, tree, batch, goal, filter);
        return cuda::trace<Levels::one>(device, tree, batch, goal, filter);
#else
        detail::refuse_host_only_launch();
#endif
    }
    cpu::trace(device, tree, batch, goal, std::is_same_v<Filter, KeepAll> ? cpu::AnyFilter() : cpu::AnyFilter(filter));
}

}  // namespace gridlight::bvh
