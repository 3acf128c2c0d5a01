// What a warp does with a cluster before it draws: transform it, test it for occlusion, and drop empty triangles.
#pragma once

#include "raster/cluster.h"
#include "raster/cuda/warp.cuh"
#include "raster/draw.h"
#include "raster/vertex.h"

namespace gridlight::raster::cuda {

/// A warp's shared memory.
struct ClusterScratch {
    ScreenVertex vertices[cluster_vertices];
    Cell cells[cluster_vertices];  ///< Again, packed so that reading only them has few bank conflicts.
    ClusterTriangle survivors[cluster_triangles];
};

/// The item of an array in shared memory for a corner of a triangle. A dot product of bytes picks the byte, scales it
/// and adds the array's address in one instruction.
template <class Item>
__device__ Item pick(const Item* items, ClusterTriangle triangle, unsigned corner) {
    const auto address = static_cast<unsigned>(__cvta_generic_to_shared(items));
    const unsigned scales = unsigned{sizeof(Item)} << 8 * corner;
    return *static_cast<const Item*>(__cvta_shared_to_generic(__dp4a(triangle.slots, scales, address)));
}

/// What a cluster's vertices span, as far as one lane has seen them.
struct Reach {
    Cell least = ~Cell{0}, greatest = 0;
    float nearest = 0;
};

template <Placing placing>
__device__ Reach project_vertices(const Cluster& cluster, const Draw& draw, Size size, ClusterScratch& scratch) {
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
        const ScreenVertex vertex =
            placing == Placing::unclipped ? snap_vertex(clip, sample, size) : project(clip, sample, size, slot);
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
template <class Filter>
__device__ bool is_hidden(Reach reach, bool faces_away, const Writer<Filter>& image) {
    const Box own = box_between(reach.least, reach.greatest);
    const Box box{__reduce_min_sync(all_lanes, own.left), __reduce_min_sync(all_lanes, own.top),
                  __reduce_max_sync(all_lanes, own.right), __reduce_max_sync(all_lanes, own.bottom)};
    if (box.right > max_image_side) return false;  // A vertex needs clipping.
    if (!is_worth_testing(box, faces_away)) return box.area() == 0;

    const std::uint32_t nearest = __reduce_max_sync(all_lanes, bits_of(reach.nearest));
    const auto drawn_at = [&](int x, int y) {
        return __ldcg(reinterpret_cast<const std::uint32_t*>(image.address_of(x, y)) + 1);
    };
    // One that faces the camera mostly shows, which a single read is enough to find.
    if (!faces_away &&
        __any_sync(all_lanes, drawn_at((box.left + box.right) / 2, (box.top + box.bottom) / 2) <= nearest))
        return false;

    // A square at a time, with all its reads in flight at once. Past the box, they repeat its last column or row.
    constexpr int side = 16, rows_at_once = warp_size / side;
    GRIDLIGHT_KEEP_LOOP
    for (int top = box.top; top < box.bottom; top += side) {
        GRIDLIGHT_KEEP_LOOP
        for (int left = box.left; left < box.right; left += side) {
            const int x = min(left + lane_index() % side, box.right - 1), y = top + lane_index() / side;
            std::uint32_t farthest = ~0U;
#pragma unroll
            for (int row = 0; row < side; row += rows_at_once)
                farthest = min(farthest, drawn_at(x, min(y + row, box.bottom - 1)));
            if (__any_sync(all_lanes, farthest <= nearest)) return false;
        }
    }
    return true;
}

/// Packs the triangles whose box may hold a sample, so that full warps draw them. Returns how many there are.
__device__ inline int keep_candidates(const Cluster& cluster, ClusterScratch& scratch) {
    constexpr int rounds = cluster_triangles / warp_size;
    ClusterTriangle triangles[rounds];
    bool keeps[rounds];
#pragma unroll
    for (int round = 0; round < rounds; ++round) {
        const uint2 words = __ldg(reinterpret_cast<const uint2*>(cluster.triangles) + round * warp_size + lane_index());
        triangles[round] = {words.x, words.y};
    }
#pragma unroll
    for (int round = 0; round < rounds; ++round) {
        const ClusterTriangle own = triangles[round];
        keeps[round] =
            may_hold_sample(pick(scratch.cells, own, 0), pick(scratch.cells, own, 1), pick(scratch.cells, own, 2));
    }
    int count = 0;
#pragma unroll
    for (int round = 0; round < rounds; ++round) {
        const unsigned keeping = __ballot_sync(all_lanes, keeps[round]);
        if (keeps[round]) scratch.survivors[count + rank_in(keeping)] = triangles[round];
        count += __popc(keeping);
    }
    __syncwarp();
    return count;
}

}  // namespace gridlight::raster::cuda
