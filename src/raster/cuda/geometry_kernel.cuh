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

/// The item of an array in shared memory that a byte of `corners` names. A dot product of bytes picks the byte, scales
/// it and adds the array's address in one instruction.
template <class Item>
__device__ Item pick(const Item* items, Corners corners, unsigned byte) {
    const auto address = static_cast<unsigned>(__cvta_generic_to_shared(items));
    return *static_cast<const Item*>(
        __cvta_shared_to_generic(__dp4a(corners.bytes, unsigned{sizeof(Item)} << 8 * byte, address)));
}

template <class Filter>
struct GeometryWarp {
    const Draw& draw;
    std::uint32_t draw_index;
    Target target;
    const Lists& lists;
    Writer<Filter> write;
    std::uint32_t first_id = draw.first_id;
    float culled_sign = draw.culled_sign;

    /// Each lane brings one triangle, which is a candidate if it has passed may_hold_sample().
    __device__ void dispatch(bool is_candidate, const ScreenVertex& a, const ScreenVertex& b, const ScreenVertex& c,
                             std::uint32_t triangle) const {
        const bool fits = is_small(a, b, c);
        if (__any_sync(all_lanes, is_candidate & !fits)) [[unlikely]] {
            const bool is_queued = is_candidate && !fits && !is_cut_away(a, b, c);
            const unsigned long long place =
                reserve_places(lists.counters->queued, __ballot_sync(all_lanes, is_queued));
            if (is_queued && place < lists.queue_capacity) lists.queue[place] = {draw_index, triangle};
        }
        if (is_candidate & fits) draw_small(a, b, c, culled_sign, first_id + triangle, write);
    }

    __device__ void draw_run(std::uint32_t run) const {
        const std::uint32_t triangle = run * run_length + lane_index();
        ScreenVertex a{}, b{}, c{};
        if (triangle < draw.mesh.triangle_count) {
            if (const Triangle indices = draw.mesh.indices[triangle]; has_vertices(draw.mesh, indices)) {
                const ClipMatrix to_clip = load_wide(draw.to_clip);
                const ClipVertex positions[3] = {load_position(draw.mesh, indices.x),
                                                 load_position(draw.mesh, indices.y),
                                                 load_position(draw.mesh, indices.z)};
                a = project(scalar::to_clip(to_clip, positions[0]), draw.sample, target.size, 0);
                b = project(scalar::to_clip(to_clip, positions[1]), draw.sample, target.size, 1);
                c = project(scalar::to_clip(to_clip, positions[2]), draw.sample, target.size, 2);
            }
        }
        await_previous_kernel();
        dispatch(may_hold_sample(a.cell, b.cell, c.cell), a, b, c, triangle);
    }

    /// What a cluster's vertices span, as far as this lane has seen them.
    struct Reach {
        Cell least = ~Cell{0}, greatest = 0;
        float nearest = 0;
    };

    template <Placing placing>
    __device__ Reach project_vertices(const Cluster& cluster, ClusterScratch& scratch) const {
        const ClipMatrix to_clip = load_wide(draw.to_clip);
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
            const ClipVertex clip = scalar::to_clip(to_clip, positions[round]);
            const ScreenVertex vertex = placing == Placing::unclipped ? snap_vertex(clip, sample, target.size)
                                                                      : project(clip, sample, target.size, slot);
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
        const auto drawn_at = [&](int x, int y) {
            return __ldcg(reinterpret_cast<const std::uint32_t*>(write.address_of(x, y)) + 1);
        };
        // Most clusters that show do so in the middle, which costs one read to find.
        if (__any_sync(all_lanes, drawn_at((box.left + box.right) / 2, (box.top + box.bottom) / 2) <= nearest))
            return false;
        // Stamps that reach past the box read its last row again.
        constexpr int stamp_width = 8, stamp_height = warp_size / stamp_width, stamps_at_once = 4;
        std::uint32_t farthest = ~0U;
        GRIDLIGHT_KEEP_LOOP
        for (int top = box.top; top < box.bottom; top += stamp_height) {
            const int y = min(top + lane_index() / stamp_width, box.bottom - 1);
            GRIDLIGHT_KEEP_LOOP
            for (int left = box.left; left < box.right; left += stamps_at_once * stamp_width) {
#pragma unroll
                for (int stamp = 0; stamp < stamps_at_once; ++stamp) {
                    const int x = left + stamp * stamp_width + lane_index() % stamp_width;
                    if (x < box.right) farthest = min(farthest, drawn_at(x, y));
                }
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
            keeps[round] =
                may_hold_sample(pick(scratch.cells, own, 0), pick(scratch.cells, own, 1), pick(scratch.cells, own, 2));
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

    __device__ void draw_cluster(const Cluster& cluster, Placing placing, ClusterScratch& scratch) const {
        const Reach reach = placing == Placing::unclipped ? project_vertices<Placing::unclipped>(cluster, scratch)
                                                          : project_vertices<Placing::unknown>(cluster, scratch);
        await_previous_kernel();
        const int count = is_hidden(reach) ? 0 : keep_candidates(cluster, scratch);
        for (int first = 0; first < count; first += warp_size) {
            const int index = first + lane_index();
            const Corners corners = scratch.survivors[min(index, count - 1)];
            const std::uint32_t triangle = __ldg(cluster.triangles + corners.slot());
            dispatch(index < count, pick(scratch.vertices, corners, 0), pick(scratch.vertices, corners, 1),
                     pick(scratch.vertices, corners, 2), triangle);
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
    Placing placing = Placing::out_of_view;
    if (lane_index() < pieces_per_warp && first_piece + lane_index() < tables.total.pieces) {
        piece = tables.locate(&Counts::pieces, first_piece + lane_index());
        const Draw& draw = tables.draws[piece.draw];
        placing = draw.mesh.clusters == nullptr
                      ? Placing::unknown
                      : placing_of(draw.mesh.cluster_bounds[piece.offset], load_wide(draw.to_clip), target.size);
    }

    const unsigned unclipped = __ballot_sync(all_lanes, placing == Placing::unclipped);
    for (unsigned wanted = __ballot_sync(all_lanes, placing != Placing::out_of_view); wanted != 0;) {
        const int lane = take_lane(wanted);
        const std::uint32_t draw_index = __shfl_sync(all_lanes, piece.draw, lane),
                            offset = __shfl_sync(all_lanes, piece.offset, lane);
        const Draw& draw = tables.draws[draw_index];
        const GeometryWarp<Filter> worker{draw, draw_index, target, lists, {filter, target, draw.view}};
        if (const Cluster* clusters = draw.mesh.clusters) {
            prefetch(clusters + offset);
            worker.draw_cluster(clusters[offset], unclipped >> lane & 1 ? Placing::unclipped : Placing::unknown,
                                scratches[warp]);
        } else {
            worker.draw_run(offset);
        }
    }
    await_previous_kernel();
}

}  // namespace gridlight::raster::cuda
