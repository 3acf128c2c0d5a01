// Marks for code that runs on both the CPU and the GPU.
#pragma once

#ifdef __CUDACC__
/// Put this on a function or lambda that a kernel calls.
#define GRIDLIGHT_HD __host__ __device__
#else
#define GRIDLIGHT_HD
#endif

/// A host-and-device function that is always inlined, so that it takes on its caller's instruction set.
#define GRIDLIGHT_INLINE GRIDLIGHT_HD inline __attribute__((always_inline))
