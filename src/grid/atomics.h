// Atomic operations for bodies that run on both the CPU and the GPU. Each returns the value before.
#pragma once

#include <atomic>

#include "gridlight/host_device.h"

#ifdef __CUDACC__
#include <cuda/atomic>
#endif

namespace gridlight {

template <class T>
GRIDLIGHT_INLINE T atomic_add(T& target, T amount) {
#ifdef __CUDA_ARCH__
    return atomicAdd(&target, amount);
#else
    return std::atomic_ref(target).fetch_add(amount, std::memory_order_relaxed);
#endif
}

/// Returns nothing, and writes only if the value would change.
template <class T>
GRIDLIGHT_INLINE void atomic_max(T& target, T value) {
#ifdef __CUDA_ARCH__
    if (static_cast<volatile T&>(target) < value) atomicMax(&target, value);
#else
    const std::atomic_ref shared(target);
    T seen = shared.load(std::memory_order_relaxed);
    while (seen < value && !shared.compare_exchange_weak(seen, value, std::memory_order_relaxed)) {
    }
#endif
}

/// Counts an arrival. A thread sees all that the threads which arrived before it had written by then.
template <class T>
GRIDLIGHT_INLINE T arrive(T& count) {
#ifdef __CUDA_ARCH__
    return ::cuda::atomic_ref<T, ::cuda::thread_scope_device>(count).fetch_add(1, ::cuda::memory_order_acq_rel);
#else
    return std::atomic_ref(count).fetch_add(1, std::memory_order_acq_rel);
#endif
}

}  // namespace gridlight
