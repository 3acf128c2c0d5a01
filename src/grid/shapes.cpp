#include "grid/shapes.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <limits>

#include "grid/device_state.h"

namespace gridlight {
namespace {

using cuda::warp_size;

/// Block sizes in order of preference. A later one is taken only if it lets clearly more warps be resident.
constexpr int preferred_threads[] = {256, 128, 64, 32};
constexpr double clear_occupancy_gain = 1.1;
/// A narrower block has to save this much of the launch to make up for its shorter runs of memory.
constexpr double clear_idle_gain = 1.03;

/// A kernel with too many registers to fill a multiprocessor is seldom bound by streaming memory. Its warps do better
/// on compact patches, whose items branch alike and share cache lines: shading takes 15% less time in 16x8 than in
/// 128x2.
constexpr Shape heavy_block{16, 8};

/// Enough tasks for each thread to even out uneven items, but none so long that it delays the end.
constexpr int cpu_tasks_per_thread = 16;
constexpr int cpu_max_task_items = 16384;

cuda::KernelLimits limits_of(const Device& device, const Kernel& kernel) {
    if (kernel.function == nullptr) return {.roomiest_threads = preferred_threads[0]};
    auto& cache = detail::DeviceState::of(device).kernel_limits;
    const std::scoped_lock lock(cache.mutex);
    if (const auto found = cache.by_function.find(kernel.function); found != cache.by_function.end()) {
        return found->second;
    }
    cuda::KernelLimits limits = cuda::query_limits(device, kernel);
    double best = -1;
    for (const int threads : preferred_threads) {
        const double occupancy = threads <= limits.max_threads ? cuda::occupancy(device, kernel, threads) : -1;
        if (occupancy >= 0 && occupancy > best * clear_occupancy_gain) {
            best = occupancy;
            limits.roomiest_threads = threads;
            limits.is_heavy = occupancy < 1;
        }
    }
    return cache.by_function[kernel.function] = limits;
}

/// The items that the threads of one block spread over.
Extent spread_of(Extent extent, const Kernel& kernel) {
    return kernel.tile ? Extent{kernel.tile->x, kernel.tile->y, kernel.tile->z} : extent;
}

double launched_threads(Extent extent, Shape block) {
    const Extent grid = grid_of(extent, block);
    return static_cast<double>(grid.count()) * static_cast<double>(block.count());
}

/// Of the power-of-two shapes of `threads` whose warps read whole runs of a row, the widest that wastes little.
Shape standard_gpu_shape(Extent extent, int threads, int widest) {
    const int narrowest =
        static_cast<int>(std::bit_ceil(std::clamp<std::uint64_t>(extent.x, 1, std::min(warp_size, widest))));
    Shape best;
    double least = std::numeric_limits<double>::infinity();
    for (int x = std::min(threads, widest); x >= narrowest; x /= 2) {
        for (int z = 1; z <= std::min(threads / x, cuda::max_block_depth); z *= 2) {
            const Shape shape{x, threads / x / z, z};
            const double launched = launched_threads(extent, shape);
            if (launched * clear_idle_gain < least) {
                least = launched;
                best = shape;
            }
        }
    }
    return best;
}

Shape standard_cpu_shape(Extent extent, int threads) {
    std::int64_t items = std::min<std::int64_t>(extent.count() / threads / cpu_tasks_per_thread, cpu_max_task_items);
    const auto take = [&](std::int64_t length) {
        // Equal parts of the axis, so that no sliver is left at its end.
        const std::int64_t parts = divide_up(length, std::max<std::int64_t>(items, 1));
        const std::int64_t side = parts == 0 ? 1 : divide_up(length, parts);
        items = parts > 1 ? 1 : items / side;
        return static_cast<int>(side);
    };
    return {take(extent.x), take(extent.y), take(extent.z)};
}

Shape standard_shape(const Device& device, Extent extent, const Kernel& kernel) {
    if (!device.is_cuda()) return standard_cpu_shape(extent, device.processors());
    const cuda::KernelLimits limits = limits_of(device, kernel);
    int threads = limits.roomiest_threads;
    if (kernel.schedules_itself) return {threads};
    // Small launches take small blocks, so as to reach every multiprocessor.
    const std::int64_t share = kernel.tile ? kernel.tile->count() : extent.count() / device.processors();
    while (threads > warp_size && threads > share) threads /= 2;
    const Extent spread = spread_of(extent, kernel);
    if (!limits.is_heavy || spread.y < heavy_block.y) return standard_gpu_shape(spread, threads, threads);
    return standard_gpu_shape(spread, std::min<int>(threads, heavy_block.count()), heavy_block.x);
}

/// Why the device cannot run the kernel in this shape, or nothing if it can.
std::string objection_to(const Device& device, const Kernel& kernel, Shape block) {
    if (std::min({block.x, block.y, block.z}) < 1) return "each side must be at least 1";
    if (!device.is_cuda()) return {};
    if (block.z > cuda::max_block_depth) return fmt::format("a GPU block is at most {} deep", cuda::max_block_depth);
    const cuda::KernelLimits limits = limits_of(device, kernel);
    if (static_cast<double>(block.x) * block.y * block.z > limits.max_threads) {
        return limits.max_threads == cuda::max_block_threads
                   ? fmt::format("a GPU block has at most {} threads", limits.max_threads)
                   : fmt::format("this kernel, with {} registers a thread, has at most {} threads in a block",
                                 limits.registers, limits.max_threads);
    }
    if (kernel.schedules_itself && (block.x != block.count() || block.x % warp_size != 0)) {
        return "this kernel takes whole warps along x";
    }
    return {};
}

void check_extent(Extent extent) {
    if (std::min({extent.x, extent.y, extent.z}) < 0) {
        throw Error(fmt::format("extent {} is negative", to_string(extent)));
    }
    std::int64_t count = 0;
    if (__builtin_mul_overflow(extent.x, extent.y, &count) || __builtin_mul_overflow(count, extent.z, &count)) {
        throw Error(fmt::format("extent {} has 2^63 items or more", to_string(extent)));
    }
}

}  // namespace

ShapeChoice choose_shape(const Device& device, Extent extent, const LaunchOptions& options, const Kernel& kernel) {
    check_extent(extent);
    if (options.block) {
        const std::string objection = objection_to(device, kernel, *options.block);
        if (!objection.empty()) throw Error(fmt::format("block {}: {}", to_string(*options.block), objection));
        return {*options.block, Plan::Source::pinned};
    }
    if (!options.name.empty()) {
        const std::optional<Shape> tuned = detail::DeviceState::of(device).shapes.find(options.name, extent);
        if (tuned && objection_to(device, kernel, *tuned).empty()) return {*tuned, Plan::Source::tuned};
    }
    return {standard_shape(device, extent, kernel), Plan::Source::standard};
}

std::vector<Shape> candidate_shapes(const Device& device, Extent extent, const Kernel& kernel) {
    constexpr int narrowest = 4, deepest = 8;
    const Extent spread = spread_of(extent, kernel);
    std::vector<Shape> shapes{standard_shape(device, extent, kernel)};
    const auto offer = [&](Shape shape) {
        // A block that is twice the extent along y or z is mostly idle.
        const bool is_useful = shape.y / 2 < spread.y && shape.z / 2 < spread.z;
        if (is_useful && shape != shapes.front() && objection_to(device, kernel, shape).empty())
            shapes.push_back(shape);
    };
    for (int threads = warp_size; threads <= cuda::max_block_threads; threads += warp_size) {
        offer({threads});
        for (int x = spread.x < narrowest ? 1 : narrowest; x < threads && threads % x == 0; x *= 2) {
            for (int z = 1; z <= deepest && threads % (x * z) == 0; z *= 2) offer({x, threads / x / z, z});
        }
    }
    return shapes;
}

Plan plan(const Device& device, Extent extent, const LaunchOptions& options, const Kernel& kernel) {
    const auto [block, source] = choose_shape(device, extent, options, kernel);
    Plan result{.block = block, .source = source, .grid = grid_of(extent, kernel.tile.value_or(block))};
    if (extent.count() > 0) {
        double threads = static_cast<double>(block.x) * block.y * block.z;
        if (device.is_cuda()) threads = static_cast<double>(divide_up(block.count(), warp_size) * warp_size);
        const double rounds = static_cast<double>(kernel.tile ? grid_of(spread_of(extent, kernel), block).count() : 1);
        const double slots = static_cast<double>(result.grid.count()) * threads * rounds;
        result.idle_share = 1 - static_cast<double>(extent.count()) / slots;
    }
    if (device.is_cuda() && kernel.function != nullptr) {
        result.registers = limits_of(device, kernel).registers;
        result.occupancy = cuda::occupancy(device, kernel, static_cast<int>(block.count()));
    }
    return result;
}

std::string to_string(Extent extent) {
    if (extent.z != 1) return fmt::format("{}x{}x{}", extent.x, extent.y, extent.z);
    return extent.y != 1 ? fmt::format("{}x{}", extent.x, extent.y) : std::to_string(extent.x);
}

std::string to_string(Shape shape) {
    return to_string(Extent{shape.x, shape.y, shape.z});
}

}  // namespace gridlight
