// The kernel that sees every triangle. A warp takes a few pieces, and works alone.
#pragma once

#include "raster/cluster.h"
#include "raster/cuda/pipeline.h"
#include "raster/cuda/warp.cuh"
#include "raster/small_triangle.h"

namespace gridlight::raster::cuda {

constexpr int geometry_max_threads = 256;
#ifndef GEOMETRY_BLOCKS
#define GEOMETRY_BLOCKS 4
#endif
#ifndef OCC_MIN
#define OCC_MIN 128
#endif

/// A cluster is tested for occlusion if its box has this many samples: fewer are drawn as fast as they are read, and
/// more are seldom all hidden.
constexpr int least_tested_samples = OCC_MIN;
constexpr int most_tested_samples = 4096;

/// A warp's shared memory.
struct ClusterScratch {
    ScreenVertex vertices[cluster_vertices];
    Cell cells[cluster_vertices];  ///< Again, packed so that reading only them has few bank conflicts.
    Corners survivors[cluster_triangles];
};

template <class Filter>
struct GeometryWarp {
    const Draw& draw;
    std::uint32_t draw_index;
    Target target;
    const Lists& lists;
    const Filter& filter;

    /// Each lane brings one triangle, or the route `nowhere`.
    __device__ void dispatch(Route route, const ScreenVertex& a, const ScreenVertex& b, const ScreenVertex& c,
                             std::uint32_t triangle) const {
        if (const unsigned queueing = __ballot_sync(all_lanes, route == Route::scan)) {
            const unsigned long long place = reserve_places(lists.counters->queued, queueing);
            if (route == Route::scan && place < lists.queue_capacity) lists.queue[place] = {draw_index, triangle};
        }
        if (route == Route::small) {
            draw_small(a, b, c, draw.culled_sign, draw.first_id + triangle, Writer(filter, target, draw.view));
        }
    }

    __device__ void draw_run(std::uint32_t run) const {
        const std::uint32_t triangle = run * run_length + lane_index();
        ScreenVertex a, b, c;
        Route route = Route::nowhere;
        if (triangle < draw.mesh.triangle_count) {
            if (const Triangle indices = draw.mesh.indices[triangle]; has_vertices(draw.mesh, indices)) {
                const ClipVertex corners[3] = {load_clip_vertex(draw, indices.x), load_clip_vertex(draw, indices.y),
                                               load_clip_vertex(draw, indices.z)};
                a = project(corners[0], draw.sample, target.size, 0);
                b = project(corners[1], draw.sample, target.size, 1);
                c = project(corners[2], draw.sample, target.size, 2);
                route = route_of(a, b, c);
            }
        }
        await_previous_kernel();
        dispatch(route, a, b, c, triangle);
    }

    /// What a cluster's vertices span, as far as this lane has seen them.
    struct Reach {
        Cell least = ~Cell{0}, greatest = 0;
        float nearest = 0;
    };

    __device__ Reach project_vertices(const Cluster& cluster, ClusterScratch& scratch) const {
        const ClipMatrix to_clip = draw.to_clip;
        const SubPixel sample = draw.sample;
        constexpr int rounds = cluster_vertices / warp_size;
        ClipVertex positions[rounds];
#pragma unroll
        for (int round = 0; round < rounds; ++round) {
            const int slot = round * warp_size + lane_index();
            positions[round] = {__ldg(cluster.x + slot), __ldg(cluster.y + slot), __ldg(cluster.z + slot), 1.0F};
        }
        Reach reach;
#pragma unroll
        for (int round = 0; round < rounds; ++round) {
            const int slot = round * warp_size + lane_index();
            const ScreenVertex vertex = project(scalar::to_clip(to_clip, positions[round]), sample, target.size, slot);
            scratch.vertices[slot] = vertex;
            scratch.cells[slot] = vertex.cell;
            reach = {__vminu2(reach.least, vertex.cell), __vmaxu2(reach.greatest, vertex.cell),
                     greater(reach.nearest, vertex.nearness)};
        }
        __syncwarp();
        return reach;
    }

    /// Whether every sample of the cluster's box already has a nearer hit. Other warps are still drawing, but keys only
    /// grow, so what is hidden now stays hidden.
    __device__ bool is_hidden(Reach reach) const {
        const Box own = box_between(reach.least, reach.greatest);
        const Box box{__reduce_min_sync(all_lanes, own.left), __reduce_min_sync(all_lanes, own.top),
                      __reduce_max_sync(all_lanes, own.right), __reduce_max_sync(all_lanes, own.bottom)};
        if (box.right > max_image_side) return false;  // A vertex needs clipping.
        if (box.area() < least_tested_samples || box.area() > most_tested_samples) return box.area() == 0;

        const std::uint32_t nearest = __reduce_max_sync(all_lanes, bits_of(reach.nearest));
        const Key* image = target.image(draw.view);
        const auto drawn_at = [&](int x, int y) {
            return __ldcg(reinterpret_cast<const std::uint32_t*>(image + (y * target.size.width + x)) + 1);
        };
        // Most clusters that show do so in the middle, which costs one read to find.
        if (__any_sync(all_lanes, drawn_at((box.left + box.right) / 2, (box.top + box.bottom) / 2) <= nearest)) return false;
        constexpr int stamp_width = 8, stamp_height = warp_size / stamp_width;
        std::uint32_t farthest = ~0U;
        for (int x = box.left + lane_index() % stamp_width; x < box.right; x += stamp_width) {
#pragma unroll 4
            for (int y = box.top + lane_index() / stamp_width; y < box.bottom; y += stamp_height) {
                farthest = min(farthest, drawn_at(x, y));
            }
        }
        return __all_sync(all_lanes, farthest > nearest);
    }

    /// Packs the triangles whose box may hold a sample, so that full warps draw them. Returns how many there are.
    __device__ int keep_candidates(const Cluster& cluster, ClusterScratch& scratch) const {
        constexpr int rounds = cluster_triangles / warp_size;
        Corners corners[rounds];
        bool keeps[rounds];
#pragma unroll
        for (int round = 0; round < rounds; ++round) {
            corners[round] = {__ldg(&cluster.corners[round * warp_size + lane_index()].bytes)};
        }
#pragma unroll
        for (int round = 0; round < rounds; ++round) {
            const Corners own = corners[round];
            keeps[round] = may_hold_sample(scratch.cells[own.a()], scratch.cells[own.b()], scratch.cells[own.c()]);
        }
        int count = 0;
#pragma unroll
        for (int round = 0; round < rounds; ++round) {
            const unsigned keeping = __ballot_sync(all_lanes, keeps[round]);
            if (keeps[round]) scratch.survivors[count + rank_in(keeping)] = corners[round];
            count += __popc(keeping);
        }
        __syncwarp();
        return count;
    }

    __device__ void draw_cluster(const Cluster& cluster, ClusterScratch& scratch) const {
        const Reach reach = project_vertices(cluster, scratch);
        await_previous_kernel();
        const int count = is_hidden(reach) ? 0 : keep_candidates(cluster, scratch);
        for (int first = 0; first < count; first += warp_size) {
            const int index = first + lane_index();
            const Corners corners = scratch.survivors[min(index, count - 1)];
            const std::uint32_t triangle = __ldg(cluster.triangles + corners.slot());
            const ScreenVertex a = scratch.vertices[corners.a()], b = scratch.vertices[corners.b()],
                               c = scratch.vertices[corners.c()];
            dispatch(index < count ? route_of(a, b, c) : Route::nowhere, a, b, c, triangle);
        }
        __syncwarp();
    }
};

/// Needs one ClusterScratch of dynamic shared memory for each warp.
template <class Filter>
__global__ void __launch_bounds__(geometry_max_threads, GEOMETRY_BLOCKS)
    geometry_kernel(const __grid_constant__ DrawTables tables, Target target, const __grid_constant__ Lists lists,
                    const __grid_constant__ Filter filter, int pieces_per_warp) {
    extern __shared__ ClusterScratch scratches[];
    let_next_kernel_start();
    const int warp = warp_in_block();
    const std::int64_t first_piece = (std::int64_t{blockIdx.x} * (blockDim.x / warp_size) + warp) * pieces_per_warp;

    // Each of the first lanes looks up one piece and tests it against the view.
    Location piece{};
    const Cluster* cluster = nullptr;
    bool is_wanted = lane_index() < pieces_per_warp && first_piece + lane_index() < tables.total.pieces;
    if (is_wanted) {
        piece = tables.locate(&Counts::pieces, first_piece + lane_index());
        const Draw& draw = tables.draws[piece.draw];
        if (draw.mesh.clusters != nullptr) {
            cluster = draw.mesh.clusters + piece.offset;
            is_wanted = !is_out_of_view(draw.mesh.cluster_bounds[piece.offset], draw.to_clip, target.size);
        }
    }
    const auto cluster_of = [&](int lane) {
        return reinterpret_cast<const Cluster*>(__shfl_sync(all_lanes, reinterpret_cast<std::uintptr_t>(cluster), lane));
    };

    for (unsigned wanted = __ballot_sync(all_lanes, is_wanted); wanted != 0;) {
        const int lane = take_lane(wanted);
        const std::uint32_t draw_index = __shfl_sync(all_lanes, piece.draw, lane);
        const GeometryWarp<Filter> worker{tables.draws[draw_index], draw_index, target, lists, filter};
        if (const Cluster* current = cluster_of(lane)) {
            prefetch(current);
            worker.draw_cluster(*current, scratches[warp]);
        } else {
            worker.draw_run(__shfl_sync(all_lanes, piece.offset, lane));
        }
    }
    await_previous_kernel();
}

}  // namespace gridlight::raster::cuda
