// The kernel for queued triangles. A warp sets up 32 of them, one in each lane, and then draws or bins them in turn.
#pragma once

#include "raster/assemble.h"
#include "raster/cuda/pipeline.h"
#include "raster/cuda/warp.cuh"

namespace gridlight::raster::cuda {

constexpr int scan_threads = 128;
constexpr int scan_blocks_per_multiprocessor = 8;

/// The log2 of the lanes that share a row. Atomics cost by the request and by the sector of four keys, which favours
/// many lanes; working out a span costs the same for any number, which favours few.
__device__ inline int row_lanes_shift(float mean_span) {
    constexpr float least_spans[] = {1.5F, 1.5F, 6, 48, 96};  // For 2, 4, 8, 16 and 32 lanes.
    int shift = 0;
#pragma unroll
    for (const float least : least_spans) shift += mean_span >= least ? 1 : 0;
    return shift;
}

template <class Write>
__device__ void draw_rows(const ScanTriangle& shared, int lanes_shift, const Write& write) {
    const ScanTriangle triangle = load_wide(shared);
    const int lanes = 1 << lanes_shift;
    for (int y = triangle.box.top + (lane_index() >> lanes_shift); y < triangle.box.bottom;
         y += warp_size >> lanes_shift) {
        const Span span = triangle.span_within(y, triangle.box);
        // Aligned, so that the lanes of a row write to the same sectors.
        GRIDLIGHT_KEEP_LOOP
        for (int x = (span.begin & -lanes) + (lane_index() & (lanes - 1)); x < span.end; x += lanes) {
            if (x >= span.begin) write(x, y, make_key(triangle.nearness_at(x, y), triangle.id));
        }
    }
}

/// Lists a large triangle in each bin that it touches.
__device__ inline void bin_triangle(const ScanTriangle& triangle, std::uint32_t index, Size image, const Lists& lists) {
    constexpr Size step = Lists::bin_size;
    const Box box = triangle.box;
    const Box bins{box.left / step.width, box.top / step.height, (box.right - 1) / step.width + 1,
                   (box.bottom - 1) / step.height + 1};
    for (int number = lane_index(); number < bins.area(); number += warp_size) {
        const int column = bins.left + number % bins.width(), row = bins.top + number / bins.width();
        if (!cover_of(triangle, grid_box(image, step, column, row)).touches) continue;
        const std::int64_t bin = lists.bin_index(triangle.view, column, row);
        const std::uint32_t place = atomicAdd(lists.bin_counts + bin, 1);
        if (place < Lists::bin_capacity) lists.bin_entries[bin * Lists::bin_capacity + place] = index;
    }
}

/// Draws or bins the triangles that the lanes have set up.
template <class Filter>
__device__ void draw_batch(const ScanTriangle* batch, Footprint footprint, Target target, const Lists& lists,
                           const Filter& filter) {
    unsigned long long place = 0;
    if (const unsigned large = __ballot_sync(all_lanes, footprint.is_large)) {
        place = reserve_places(lists.counters->large, large);
    }
    const bool is_listed = footprint.is_large && place < lists.large_capacity;
    if (is_listed) lists.large[place] = batch[lane_index()];
    __syncwarp();

    for (unsigned listed = __ballot_sync(all_lanes, is_listed); listed != 0;) {
        const int lane = take_lane(listed);
        bin_triangle(batch[lane], __shfl_sync(all_lanes, static_cast<std::uint32_t>(place), lane), target.size, lists);
    }
    const int shift = row_lanes_shift(footprint.mean_span);
    for (unsigned drawn = __ballot_sync(all_lanes, footprint.mean_span > 0 && !is_listed); drawn != 0;) {
        const int lane = take_lane(drawn);
        draw_rows(batch[lane], __shfl_sync(all_lanes, shift, lane), Writer(filter, target, batch[lane].view));
    }
    __syncwarp();
}

template <class Filter>
__global__ void __launch_bounds__(scan_threads, scan_blocks_per_multiprocessor)
    scan_kernel(const __grid_constant__ DrawTables tables, Target target, const __grid_constant__ Lists lists,
                const __grid_constant__ Filter filter) {
    __shared__ ScanTriangle batches[scan_threads];
    let_next_kernel_start();
    await_previous_kernel();
    if (blockIdx.x == 0 && threadIdx.x < 2) lists.counters->selected[threadIdx.x] = 0;

    // If the queue was too short, every triangle is looked at again; assemble() passes over those that are drawn.
    const auto queued = static_cast<std::int64_t>(lists.counters->queued);
    const bool is_whole = queued <= lists.queue_capacity;
    const std::int64_t count = is_whole ? queued : tables.total.triangles;

    const int warps = gridDim.x * (scan_threads / warp_size);
    ScanTriangle* batch = pinned_in_shared(batches + warp_in_block() * warp_size);
    for (std::int64_t first = warp_in_grid(); first < count; first += warps * warp_size) {
        const std::int64_t entry = first + lane_index() * warps;
        Location location{};
        Polygon polygon;
        if (entry < count) {
            location = is_whole ? lists.queue[entry] : tables.locate(&Counts::triangles, entry);
            const Draw& draw = tables.draws[location.draw];
            assemble(draw, location.offset, target.size, polygon,
                     small_samples_for(filter, draw.view, draw.first_id + location.offset));
        }
        for (int last = 2; __any_sync(all_lanes, last < polygon.count); ++last) {
            Footprint footprint;
            if (last < polygon.count) {
                footprint = set_up(polygon, last, tables.draws[location.draw], location.offset, batch[lane_index()]);
            }
            draw_batch(batch, footprint, target, lists, filter);
        }
    }
}

}  // namespace gridlight::raster::cuda
