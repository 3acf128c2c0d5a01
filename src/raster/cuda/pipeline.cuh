// Launches the GPU back end's kernels for one filter.
#pragma once

#include <algorithm>

#include "grid/shapes.h"
#include "gridlight/detail/dispatch.h"
#include "raster/cuda/geometry_kernel.cuh"
#include "raster/cuda/scan_kernel.cuh"
#include "raster/cuda/tile_kernel.cuh"

namespace gridlight::raster::cuda {

template <class Filter>
void Pipeline::draw(const DrawTables& tables, Target target, const Filter& filter) {
    const Lists lists = lists_for(tables);
    const int multiprocessors = device_.processors();
    const std::int64_t pieces = std::max<std::int64_t>(tables.total.pieces, 1);

    // Failed calls are reported by dispatch().
    const auto launch = [&](auto kernel, int blocks, int threads, std::size_t shared_bytes, auto... arguments) {
        cudaLaunchAttribute overlap{.id = cudaLaunchAttributeProgrammaticStreamSerialization};
        overlap.val.programmaticStreamSerializationAllowed = 1;
        const cudaLaunchConfig_t config{dim3(blocks),     dim3(threads), shared_bytes,
                                        device_.stream(), &overlap,      overlaps_kernels_ ? 1U : 0U};
        cudaLaunchKernelEx(&config, kernel, arguments...);
    };
    const auto run = [&](Shape block) {
        const int warps = block.x / warp_size;
        const std::size_t shared_bytes = warps * sizeof(ClusterScratch);
        int resident = 0;
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, geometry_kernel<Filter>, block.x, shared_bytes);
        const std::int64_t blocks =
            std::min<std::int64_t>(multiprocessors * resident, divide_up(pieces * most_sharers, warps));
        std::int64_t first_piece = 0;
        do {
            launch_select(tables, target, lists, first_piece);
            launch(geometry_kernel<Filter>, blocks, block.x, shared_bytes, tables.draws, target, lists, filter);
            first_piece += lists.piece_capacity;
        } while (first_piece < tables.total.pieces);

        const std::int64_t scan_blocks = multiprocessors * scan_blocks_per_multiprocessor;
        launch(scan_kernel<Filter>, std::clamp<std::int64_t>(tables.total.triangles, 1, scan_blocks), scan_threads, 0,
               tables, target, lists, filter);
        if (lists.bins.area() == 0) return;
        launch(tile_kernel<Filter>, multiprocessors * tile_blocks_per_multiprocessor, tile_threads, 0, target,
               tables.view_count, lists, filter);
    };
    // The four are tuned as one, by the geometry kernel's block: only together do they leave the same state each time.
    const Kernel geometry{reinterpret_cast<const void*>(geometry_kernel<Filter>), sizeof(ClusterScratch), true};
    detail::dispatch(device_, {geometry, {pieces * warp_size}, {.name = "raster/draw", .repeatable = true}, run});
}

}  // namespace gridlight::raster::cuda
