// Launches the GPU back end's kernels for one filter.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "grid/shapes.h"
#include "gridlight/detail/dispatch.h"
#include "raster/cuda/geometry_kernel.cuh"
#include "raster/cuda/scan_kernel.cuh"
#include "raster/cuda/tile_kernel.cuh"

namespace gridlight::raster::cuda {

inline int knob(const char* name, int fallback) {
    const char* v = std::getenv(name);
    return v ? std::atoi(v) : fallback;
}

/// A warp's look-up is shared among its pieces, but few long warps would leave the GPU half idle at the end.
#define wanted_warps_per_multiprocessor knob("WARPS", 128)
#define most_pieces_per_warp knob("PIECES", 32)

void launch_clear(const Device& device, Target target, int view_count, const Lists& lists);

template <class Filter>
void Pipeline::draw(const DrawTables& tables, Target target, const Filter& filter) {
    const Lists lists = lists_for(tables);
    const std::int64_t multiprocessors = device_.processors();
    const auto pieces_per_warp = static_cast<int>(std::clamp<std::int64_t>(
        tables.total.pieces / (multiprocessors * wanted_warps_per_multiprocessor), 1, most_pieces_per_warp));
    const std::int64_t geometry_threads =
        std::max<std::int64_t>(divide_up(tables.total.pieces, pieces_per_warp), 1) * warp_size;

    // A failed launch is reported by dispatch().
    const auto launch = [&](auto kernel, std::int64_t blocks, int threads, std::size_t shared_bytes,
                            auto... arguments) {
        cudaLaunchAttribute overlap{.id = cudaLaunchAttributeProgrammaticStreamSerialization};
        overlap.val.programmaticStreamSerializationAllowed = 1;
        const cudaLaunchConfig_t config{dim3(blocks),     dim3(threads), shared_bytes,
                                        device_.stream(), &overlap,      overlaps_kernels_ && knob("PDL", 1) ? 1U : 0U};
        cudaLaunchKernelEx(&config, kernel, arguments...);
    };
    const auto run = [&](Shape block) {
        block.x = knob("BLOCK", block.x);
        launch_clear(device_, target, tables.view_count, lists);
        launch(geometry_kernel<Filter>, divide_up(geometry_threads, block.x), block.x,
               block.x / warp_size * sizeof(ClusterScratch), tables, target, lists, filter, pieces_per_warp);
        const std::int64_t scan_blocks = multiprocessors * scan_blocks_per_multiprocessor;
        launch(scan_kernel<Filter>, std::clamp<std::int64_t>(tables.total.triangles, 1, scan_blocks), scan_threads, 0,
               tables, target, lists, filter);
        if (lists.bins.area() == 0) return;
        launch(tile_kernel<Filter>, multiprocessors * tile_blocks_per_multiprocessor, tile_threads, 0, target,
               tables.view_count, lists, filter);
    };
    // The four are tuned as one, by the geometry kernel's block: only together do they leave the same state each time.
    const Kernel geometry{reinterpret_cast<const void*>(geometry_kernel<Filter>), sizeof(ClusterScratch), true};
    detail::dispatch(device_, {geometry, {geometry_threads}, {.name = "raster/draw", .repeatable = true}, run});
}

}  // namespace gridlight::raster::cuda
