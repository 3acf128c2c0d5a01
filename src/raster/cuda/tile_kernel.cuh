// The kernel for large triangles. A block keeps a tile's keys in registers. It first finds the nearest triangle that
// covers the whole tile, and then draws only those that may come in front of that one.
#pragma once

#include "raster/cuda/pipeline.h"
#include "raster/cuda/warp.cuh"

namespace gridlight::raster::cuda {

constexpr Size tile_size{64, 32};
constexpr int tile_threads = 256;
constexpr int tile_blocks_per_multiprocessor = 4;
/// A thread has every eighth sample of one row.
constexpr int threads_per_tile_row = tile_threads / tile_size.height;
constexpr int samples_per_tile_thread = tile_size.width / threads_per_tile_row;

struct TileScratch {
    std::uint32_t hidden_below;  ///< The bits of a nearness that the tile has, or will have, all over.
    int survivor_count;
    std::uint32_t survivors[tile_threads];
};

template <class Filter>
struct TileThread {
    Box tile;
    int view;
    const Filter& filter;
    Key keys[samples_per_tile_thread] = {};

    __device__ int x_of(int sample) const {
        return tile.left + threadIdx.x % threads_per_tile_row + sample * threads_per_tile_row;
    }
    __device__ int y() const { return tile.top + threadIdx.x / threads_per_tile_row; }

    __device__ void draw(const ScanTriangle& triangle) {
        if (y() < triangle.box.top || y() >= triangle.box.bottom) return;
        const ScanTriangle own = load_wide(triangle);
        const Span span = own.span_within(y(), tile);
        if (span.end <= span.begin) return;
#pragma unroll
        for (int sample = 0; sample < samples_per_tile_thread; ++sample) {
            const int x = x_of(sample);
            const Key key = make_key(own.nearness_at(x, y()), own.id);
            if (x >= span.begin && x < span.end && key > keys[sample] && filter.keeps({view, x, y()}, key))
                keys[sample] = key;
        }
    }

    /// Each thread brings one candidate, or none.
    __device__ void draw_unhidden(const ScanTriangle* large, bool has_candidate, std::uint32_t index,
                                  TileScratch& scratch) {
        TileCover cover;
        std::uint32_t hides_below = 0;
        if (has_candidate) {
            const ScanTriangle candidate = load_wide(large[index]);
            if (candidate.view == view) cover = cover_of(candidate, tile);
            if (cover.covers && filter.is_solid(view, candidate.id)) hides_below = bits_of(cover.farthest);
        }
        hides_below = __reduce_max_sync(all_lanes, hides_below);
        if (lane_index() == 0) atomicMax(&scratch.hidden_below, hides_below);
        if (threadIdx.x == 0) scratch.survivor_count = 0;
        __syncthreads();
        if (cover.touches && bits_of(cover.nearest) >= scratch.hidden_below) {
            scratch.survivors[atomicAdd(&scratch.survivor_count, 1)] = index;
        }
        __syncthreads();
        for (int survivor = 0; survivor < scratch.survivor_count; ++survivor) draw(large[scratch.survivors[survivor]]);
        __syncthreads();
    }

    __device__ void write(Target target) const {
        Key* row = target.image(view) + y() * target.size.width;
#pragma unroll
        for (int sample = 0; sample < samples_per_tile_thread; ++sample) {
            if (keys[sample] != 0) offer(row + x_of(sample), keys[sample]);
        }
    }
};

template <class Filter>
__global__ void __launch_bounds__(tile_threads, tile_blocks_per_multiprocessor)
    tile_kernel(Target target, int view_count, const __grid_constant__ Lists lists,
                const __grid_constant__ Filter filter) {
    __shared__ TileScratch scratch;
    await_previous_kernel();
    const auto large_count = static_cast<std::uint32_t>(min(lists.counters->large, 0ULL + lists.large_capacity));
    if (large_count == 0) return;

    constexpr Size tiles_in_bin{Lists::bin_size.width / tile_size.width, Lists::bin_size.height / tile_size.height};
    const unsigned columns = (target.size.width - 1) / tile_size.width + 1;
    const unsigned rows = (target.size.height - 1) / tile_size.height + 1;
    for (unsigned number = blockIdx.x; number < columns * rows * view_count; number += gridDim.x) {
        const int column = number % columns, row = number / columns % rows, view = number / columns / rows;
        const std::int64_t bin = lists.bin_index(view, column / tiles_in_bin.width, row / tiles_in_bin.height);
        const std::uint32_t binned = lists.bin_counts[bin];
        if (binned == 0) continue;

        // If the bin was too small, every large triangle is a candidate.
        const bool is_whole = binned <= Lists::bin_capacity;
        const std::uint32_t count = is_whole ? binned : large_count;
        if (threadIdx.x == 0) scratch.hidden_below = 0;
        __syncthreads();
        TileThread<Filter> thread{grid_box(target.size, {tile_size.width, tile_size.height}, column, row), view,
                                  filter};
        for (std::uint32_t first = 0; first < count; first += tile_threads) {
            std::uint32_t index = first + threadIdx.x;
            const bool has_candidate = index < count;
            if (has_candidate && is_whole) index = lists.bin_entries[bin * Lists::bin_capacity + index];
            thread.draw_unhidden(lists.large, has_candidate, index, scratch);
        }
        thread.write(target);
    }
}

}  // namespace gridlight::raster::cuda
