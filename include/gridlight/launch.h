// Extents, launch shapes, and the plan that joins them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "gridlight/device.h"
#include "gridlight/host_device.h"

namespace gridlight {

/// How many items there are along each axis. Neighbours in x should be neighbours in memory.
struct Extent {
    std::int64_t x = 1, y = 1, z = 1;

    GRIDLIGHT_HD constexpr std::int64_t count() const { return x * y * z; }
    bool operator==(const Extent&) const = default;
};

/// One item of an extent.
struct Index {
    std::int64_t x = 0, y = 0, z = 0;
};

/// The threads of a GPU block, or the items that a CPU thread takes at a time.
struct Shape {
    int x = 1, y = 1, z = 1;

    GRIDLIGHT_HD constexpr std::int64_t count() const { return std::int64_t{x} * y * z; }
    bool operator==(const Shape&) const = default;
};

/// "57x611x113", with trailing ones left out.
std::string to_string(Extent extent);
std::string to_string(Shape shape);

struct LaunchOptions {
    /// The kernel's name in the tuner's cache. An unnamed kernel is never tuned.
    std::string_view name;
    /// Pins the shape, ahead of a tuned or default one.
    std::optional<Shape> block;
    /// A promise that running the body twice leaves what running it once does. tune() times no other body.
    bool repeatable = false;
};

/// A compiled kernel, as far as its launch shape depends on it. The default stands for a light one.
struct Kernel {
    const void* function = nullptr;         ///< The __global__ function; null on the CPU.
    std::size_t shared_bytes_per_warp = 0;  ///< Dynamic shared memory.
    bool schedules_itself = false;  ///< It fills the GPU with warps that share out the work; blocks lie along x.
    std::optional<Shape> tile;      ///< What one block covers, if that is not one item for each thread.
};

struct Plan {
    enum class Source { pinned, tuned, standard };

    Shape block;
    Source source = Source::standard;
    Extent grid;            ///< Blocks along each axis: the extent over the block, rounded up.
    double idle_share = 0;  ///< Of the threads in the launched warps, the share that has no item.
    int registers = 0;      ///< For each thread, if a GPU kernel was given.
    double occupancy = 0;   ///< Likewise: resident warps over the most that a multiprocessor holds.
};

/// How for_each would launch. Throws if the extent is negative or the device cannot run a pinned shape.
Plan plan(const Device& device, Extent extent, const LaunchOptions& options = {}, const Kernel& kernel = {});

}  // namespace gridlight
