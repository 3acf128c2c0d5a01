// Atomic operations for bodies that run on both the CPU and the GPU.
#pragma once

#include <atomic>
#include <concepts>

#include "gridlight/host_device.h"

#ifdef __CUDACC__
#include <cuda/atomic>
#endif

namespace gridlight {

/// Returns the value before.
template <class T>
GRIDLIGHT_INLINE T atomic_add(T& target, T amount) {
#ifdef __CUDA_ARCH__
    return atomicAdd(&target, amount);
#else
    return std::atomic_ref(target).fetch_add(amount, std::memory_order_relaxed);
#endif
}

/// Writes only if the value would change.
template <std::unsigned_integral T>
GRIDLIGHT_INLINE void atomic_max(T& target, T value) {
#ifdef __CUDA_ARCH__
    using Word = std::conditional_t<sizeof(T) == sizeof(unsigned), unsigned, unsigned long long>;
    if (static_cast<volatile T&>(target) < value) atomicMax(reinterpret_cast<Word*>(&target), Word{value});
#else
    const std::atomic_ref shared(target);
    T seen = shared.load(std::memory_order_relaxed);
    while (seen < value && !shared.compare_exchange_weak(seen, value, std::memory_order_relaxed)) {
    }
#endif
}

/// Exchanges a value. A thread sees all that the one whose value it gets had written by then.
template <class T>
GRIDLIGHT_INLINE T meet(T& place, T value) {
#ifdef __CUDA_ARCH__
    return ::cuda::atomic_ref<T, ::cuda::thread_scope_device>(place).exchange(value, ::cuda::memory_order_acq_rel);
#else
    return std::atomic_ref(place).exchange(value, std::memory_order_acq_rel);
#endif
}

}  // namespace gridlight
