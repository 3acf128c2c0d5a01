// The first kernel of a frame. Some of its blocks clear, while the others list the pieces that are in view.
#pragma once

#include "raster/cuda/pipeline.h"
#include "raster/cuda/warp.cuh"

namespace gridlight::raster::cuda {

constexpr int select_threads = 256;
constexpr int keys_per_clearing_block = 16 * select_threads;

/// There are never more bins than threads that clear.
__device__ inline void clear(Target target, int view_count, const Lists& lists, std::int64_t block) {
    const std::int64_t thread = block * select_threads + threadIdx.x;
    if (thread == 0) lists.counters->queued = lists.counters->large = 0;
    if (thread < lists.bins.area() * view_count) lists.bin_counts[thread] = 0;
    Key* keys = target.keys + block * keys_per_clearing_block;
    const auto count = static_cast<int>(
        min(target.size.area() * view_count - block * keys_per_clearing_block, std::int64_t{keys_per_clearing_block}));
#pragma unroll
    for (int first = 0; first < keys_per_clearing_block; first += select_threads) {
        if (first + threadIdx.x < count) keys[first + threadIdx.x] = 0;
    }
}

/// The side on which a piece is listed, or -1 if it is out of view.
__device__ inline int look_up(const DrawTables& tables, std::int64_t number, Piece& piece) {
    const Location location = tables.locate(&Counts::pieces, number);
    const Draw& draw = tables.draws[location.draw];
    piece = {nullptr, location.draw, location.offset};
    if (draw.mesh.clusters == nullptr) return 0;

    const ClusterBounds bounds = draw.mesh.cluster_bounds[location.offset];
    const Placing placing = placing_of(bounds, load_wide(draw.to_clip), tables.size);
    piece = {draw.mesh.clusters + location.offset, location.draw, static_cast<std::uint32_t>(placing)};
    return placing == Placing::out_of_view ? -1 : faces_away(bounds, draw.eye);
}

/// The first `selecting_blocks` have a thread for each piece from `begin` to `end`; any others clear,
/// from the last view back, which leaves the first ones in the cache.
__global__ void __launch_bounds__(select_threads)
    select_kernel(const __grid_constant__ DrawTables tables, Target target, const __grid_constant__ Lists lists,
                  int selecting_blocks, std::int64_t begin, std::int64_t end) {
    let_next_kernel_start();
    if (blockIdx.x >= selecting_blocks) return clear(target, tables.view_count, lists, gridDim.x - 1 - blockIdx.x);

    __shared__ std::uint32_t places[2];
    if (threadIdx.x < 2) places[threadIdx.x] = 0;
    __syncthreads();
    Piece piece{};
    const std::int64_t number = begin + blockIdx.x * blockDim.x + threadIdx.x;
    const int side = number < end ? look_up(tables, number, piece) : -1;
    const std::uint32_t among_facing = reserve_places(places[0], __ballot_sync(all_lanes, side == 0));
    const std::uint32_t among_away = reserve_places(places[1], __ballot_sync(all_lanes, side == 1));
    __syncthreads();
    // Each of the block's counts becomes where its pieces start in the list.
    if (threadIdx.x < 2) places[threadIdx.x] = atomicAdd(&lists.counters->selected[threadIdx.x], places[threadIdx.x]);
    __syncthreads();
    if (side >= 0) lists.pieces_of(side)[places[side] + (side == 0 ? among_facing : among_away)] = piece;
}

}  // namespace gridlight::raster::cuda
