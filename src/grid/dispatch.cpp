// Runs a launch: on the CPU's threads, or as one or more CUDA grids.
#include "grid/dispatch.h"

#include <fmt/core.h>
#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <algorithm>

#include "grid/device_state.h"
#include "grid/shapes.h"

namespace gridlight::detail {
namespace {

/// CUDA's limit along y and z. Along x a grid may be longer than 32-bit indices allow.
constexpr std::int64_t max_grid_side = 65535;
constexpr std::int64_t max_grid_items = std::int64_t{1} << 30;

/// The part of a tile at `origin` that lies within the extent.
Shape cut_short(Extent extent, Index origin, Shape tile) {
    const auto side = [](int full, std::int64_t left) { return static_cast<int>(std::min<std::int64_t>(full, left)); };
    return {side(tile.x, extent.x - origin.x), side(tile.y, extent.y - origin.y), side(tile.z, extent.z - origin.z)};
}

/// Calls `run` for the tiles numbered `begin` to `end` in row-major order.
void visit_tiles(Extent extent, Shape tile, std::int64_t begin, std::int64_t end, Callback<Index, Shape> run) {
    const Extent grid = grid_of(extent, tile);
    Index at{begin % grid.x, begin / grid.x % grid.y, begin / grid.x / grid.y};
    for (std::int64_t number = begin; number < end; ++number) {
        const Index origin{at.x * tile.x, at.y * tile.y, at.z * tile.z};
        run(origin, cut_short(extent, origin, tile));
        if (++at.x < grid.x) continue;
        at = at.y + 1 < grid.y ? Index{0, at.y + 1, at.z} : Index{0, 0, at.z + 1};
    }
}

}  // namespace

void run_in_shape(const Device& device, const Launch& launch, Shape block) {
    if (device.is_cuda()) {
        cuda::launch(device, launch, block);
    } else {
        launch.run(block);
    }
}

void dispatch(const Device& device, const Launch& launch) {
    const auto choose = [&] { return choose_shape(device, launch.extent, launch.options, launch.kernel).block; };
    Shape block = choose();
    if (launch.extent.count() == 0) return;
    if (const Observer* observer = DeviceState::observer_of(device); observer && !launch.options.name.empty()) {
        (*observer)(device, launch);
        block = choose();
    }
    run_in_shape(device, launch, block);
}

void split_among_threads(const Device& device, std::int64_t count, Callback<std::int64_t, std::int64_t> run) {
    using Range = tbb::blocked_range<std::int64_t>;
    if (count == 1) return run(0, 1);
    const auto loop = [&] { tbb::parallel_for(Range(0, count), [&](Range part) { run(part.begin(), part.end()); }); };
    if (device.is_cuda()) return loop();
    DeviceState::of(device).threads.execute(loop);
}

void split_into_tiles(const Device& device, Extent extent, Shape tile, Callback<Index, Shape> run) {
    split_among_threads(device, grid_of(extent, tile).count(),
                        [&](std::int64_t begin, std::int64_t end) { visit_tiles(extent, tile, begin, end, run); });
}

void split_into_grids(Extent extent, Shape tile, Callback<Index, Shape, Shape> run) {
    const auto reach = [](int side, std::int64_t most_blocks) {
        return static_cast<int>(side * std::clamp<std::int64_t>(max_grid_items / side, 1, most_blocks));
    };
    const Shape part{reach(tile.x, max_grid_items), reach(tile.y, max_grid_side), reach(tile.z, max_grid_side)};
    visit_tiles(extent, part, 0, grid_of(extent, part).count(), [&](Index origin, Shape size) {
        const Extent grid = grid_of({size.x, size.y, size.z}, tile);
        run(origin, size, {static_cast<int>(grid.x), static_cast<int>(grid.y), static_cast<int>(grid.z)});
    });
}

void check_shape(Shape tile) {
    if (std::min({tile.x, tile.y, tile.z}) < 1) {
        throw Error(fmt::format("tile {}: each side must be at least 1", to_string(tile)));
    }
}

void refuse_host_only_launch() {
    throw Error(
        "for_each cannot use a GPU from a file that nvcc did not compile: add it with gridlight_kernel_sources");
}

}  // namespace gridlight::detail
