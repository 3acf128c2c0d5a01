// Everything that the grid layer asks of the CUDA runtime. A build without CUDA links cuda_absent.cpp instead.
#pragma once

#include <cstddef>
#include <functional>
#include <mutex>
#include <string>
#include <unordered_map>

#include "gridlight/detail/dispatch.h"

namespace gridlight::cuda {

constexpr int warp_size = 32;
constexpr int max_block_threads = 1024;
constexpr int max_block_depth = 64;

struct Census {
    int count = 0;
    std::string why_none;
    bool is_fault = false;  ///< There are none because something is wrong, and not because none is installed.
};

struct Properties {
    std::string name;
    int multiprocessors = 0;
};

struct KernelLimits {
    int registers = 0;
    int max_threads = max_block_threads;
    int architecture = 0;      ///< What its code was compiled for, such as 90.
    bool is_heavy = false;     ///< It cannot fill a multiprocessor in any block size.
    int roomiest_threads = 0;  ///< The block size to use by default, given the kernel's registers and shared memory.
};

/// Asking the runtime costs as much as a launch, so each kernel's answer is kept.
struct KernelLimitsCache {
    std::mutex mutex;
    std::unordered_map<const void*, KernelLimits> by_function;
};

Census census();
/// Throws if this build has no code that the GPU can run.
Properties properties(int ordinal);
std::size_t free_memory(const Device& device);

/// Null if the device has no room.
void* allocate(const Device& device, std::size_t bytes);
void release(void* memory) noexcept;
void copy_to_device(const Device& device, void* target, const void* source, std::size_t bytes);
void copy_to_host(const Device& device, void* target, const void* source, std::size_t bytes);

/// Whether the stream records its work in a graph, in place of running it.
bool is_capturing(const Device& device);
void synchronize(const Device& device);
double time(const Device& device, const std::function<void()>& work);

/// Fills in all but `is_heavy` and `roomiest_threads`.
KernelLimits query_limits(const Device& device, const Kernel& kernel);
double occupancy(const Device& device, const Kernel& kernel, int threads);
/// Runs a launch with the device current, and throws if it is refused.
void launch(const Device& device, const detail::Launch& launch, Shape block);

}  // namespace gridlight::cuda
