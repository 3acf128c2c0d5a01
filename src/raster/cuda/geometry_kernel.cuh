// The kernel that sees every triangle. Its warps stay resident, and each works alone through a share of the pieces.
#pragma once

#include "raster/cuda/cluster_steps.cuh"
#include "raster/cuda/queue.cuh"
#include "raster/small_triangle.h"

namespace gridlight::raster::cuda {

constexpr int geometry_max_threads = 256;
/// Holds the kernel to 64 registers; at 48 it is no faster.
constexpr int geometry_blocks_per_multiprocessor = 4;

/// With fewer pieces than warps, several warps take the same piece, and each draws every so-manyth 32 of its triangles.
struct Share {
    int index, count;
};
constexpr int most_sharers = cluster_triangles / warp_size;

template <class Filter>
struct PieceDrawer {
    const Draw& draw;
    std::uint32_t draw_index;
    Size size;
    const Lists& lists;
    BlockQueue& queue;
    Writer<Filter> write;
    std::uint32_t first_id = draw.first_id;
    float culled_sign = draw.culled_sign;

    /// Each lane brings one triangle, which is a candidate if it has passed may_hold_sample().
    __device__ void dispatch(bool is_candidate, const ScreenVertex& a, const ScreenVertex& b, const ScreenVertex& c,
                             std::uint32_t triangle) const {
        const bool fits = is_small(a, b, c, small_samples_for(write.filter, write.view, first_id + triangle));
        if (__any_sync(all_lanes, is_candidate & !fits)) [[unlikely]] {
            queue.push(is_candidate && !fits && !is_cut_away(a, b, c), {draw_index, triangle}, lists);
        }
        if (is_candidate & fits) draw_small(a, b, c, culled_sign, first_id + triangle, write);
    }

    /// Lines and points all take the scan route.
    __device__ void queue_all(std::uint32_t begin, std::uint32_t end, Share share) const {
        GRIDLIGHT_KEEP_LOOP
        for (std::uint32_t first = begin + share.index * warp_size; first < end; first += share.count * warp_size) {
            queue.push(first + lane_index() < end, {draw_index, first + lane_index()}, lists);
        }
    }

    __device__ void draw_run(std::uint32_t run, Share share) const {
        const std::uint32_t end = min((run + 1) * run_length, draw.mesh.triangle_count);
        if (draw.mesh.topology != Topology::triangles) [[unlikely]]
            return queue_all(run * run_length, end, share);
        GRIDLIGHT_KEEP_LOOP
        for (std::uint32_t first = run * run_length + share.index * warp_size; first < end;
             first += share.count * warp_size) {
            const MeshView& mesh = draw.mesh;
            __builtin_assume(__isGlobal(mesh.indices) && __isGlobal(mesh.coordinates));
            // A lane without a whole triangle reads vertex 0, and so needs no branch. Every run's mesh has a vertex.
            const std::uint32_t triangle = first + lane_index();
            Triangle indices = mesh.indices[min(triangle, end - 1)];
            const bool is_whole = triangle < end && has_vertices(mesh, indices);
            if (!is_whole) indices = Triangle(0);

            const ClipMatrix to_clip = load_wide(draw.to_clip);
            const ClipVertex positions[3] = {load_position(mesh, indices.x), load_position(mesh, indices.y),
                                             load_position(mesh, indices.z)};
            const ClipVertex clip[3] = {scalar::to_clip(to_clip, positions[0]), scalar::to_clip(to_clip, positions[1]),
                                        scalar::to_clip(to_clip, positions[2])};
            const bool is_unclipped = scalar::needs_no_clipping(clip[0]) & scalar::needs_no_clipping(clip[1]) &
                                      scalar::needs_no_clipping(clip[2]);
            ScreenVertex vertices[3];
            if (__all_sync(all_lanes, is_unclipped)) {
                for (int corner = 0; corner < 3; ++corner)
                    vertices[corner] = snap_vertex(clip[corner], draw.sample, size);
            } else {
                for (int corner = 0; corner < 3; ++corner)
                    vertices[corner] = project(clip[corner], draw.sample, size, corner);
            }
            const auto& [a, b, c] = vertices;
            dispatch(is_whole & may_hold_sample(a.cell, b.cell, c.cell), a, b, c, triangle);
        }
    }

    __device__ void draw_cluster(const Piece& piece, bool faces_away, Share share, ClusterScratch& scratch) const {
        const Cluster& cluster = *piece.cluster;
        prefetch(&cluster.triangles);
        const Reach reach = piece.needs_no_clipping()
                                ? project_vertices<Placing::unclipped>(cluster, draw, size, scratch)
                                : project_vertices<Placing::unknown>(cluster, draw, size, scratch);
        const int count = is_hidden(reach, faces_away, write) ? 0 : keep_candidates(cluster, scratch);
        for (int first = share.index * warp_size; first < count; first += share.count * warp_size) {
            const int index = first + lane_index();
            const ClusterTriangle own = scratch.survivors[min(index, count - 1)];
            dispatch(index < count, pick(scratch.vertices, own, 0), pick(scratch.vertices, own, 1),
                     pick(scratch.vertices, own, 2), own.index);
        }
        __syncwarp();
    }
};

/// Needs one ClusterScratch of dynamic shared memory for each warp.
template <class Filter>
__global__ void __launch_bounds__(geometry_max_threads, geometry_blocks_per_multiprocessor)
    geometry_kernel(const Draw* draws, Target target, const __grid_constant__ Lists lists,
                    const __grid_constant__ Filter filter) {
    extern __shared__ ClusterScratch scratches[];
    ClusterScratch& scratch = *pinned_in_shared(scratches + warp_in_block());
    const int warps = gridDim.x * (blockDim.x / warp_size);
    __shared__ BlockQueue queue;
    __shared__ Tickets turns[2];
    turns[0].reset();
    turns[1].reset();
    queue.open();
    let_next_kernel_start();
    await_previous_kernel();

    // Pieces that face the camera come first, so that they can hide the others.
    GRIDLIGHT_KEEP_LOOP
    for (int side = 0; side < 2; ++side) {
        const int count = lists.counters->selected[side];
        const int sharers = min(max(warps / max(count, 1), 1), most_sharers);
        // Turns are dealt to blocks in rotation, and within a block go to whichever warp is free.
        Tickets& tickets = *pinned_in_shared(turns + side);
        const auto next_turn = [&] { return tickets.take() * gridDim.x + blockIdx.x; };
        for (int index = next_turn(); index < count * sharers; index = next_turn()) {
            Share share{0, sharers};
            GRIDLIGHT_KEEP_LOOP
            for (; index >= count; index -= count) ++share.index;
            // The second side goes backwards, so as to begin with the keys that are still in the cache.
            const Piece piece = load_wide(lists.pieces_of(side)[side == 0 ? index : count - 1 - index]);
            const Draw& draw = draws[piece.draw];
            const PieceDrawer<Filter> drawer{draw, piece.draw, target.size, lists, queue, {filter, target, draw.view}};
            if (piece.cluster != nullptr) {
                drawer.draw_cluster(piece, side == 1, share, scratch);
            } else {
                drawer.draw_run(piece.detail, share);
            }
        }
    }
    queue.close(lists);
}

}  // namespace gridlight::raster::cuda
