// Takes a warp's rays through a tree as one beam, for as long as that is narrow beside the boxes.
#pragma once

#include "bvh/cuda/beam_test.cuh"
#include "bvh/cuda/shared_stack.cuh"

namespace gridlight::bvh::cuda {

/// Whether nearly every 32 rays in a row are close in origin and direction. All warps judge by the same samples.
__device__ inline bool runs_side_by_side(const TreeView& tree, const RayBatch& batch) {
    constexpr float most_spread = 1.0F / 8, most_root_cells_apart = 8;
    constexpr int least_samples = 28;
    const std::uint32_t first = batch.count / warp_size * lane_index() / warp_size * warp_size;
    const Ray one = fetch(batch.rays[first]), other = fetch(batch.rays[min(first + warp_size, batch.count) - 1]);
    const auto size_of = [](Vec3 vector) { return greatest_of(magnitudes(vector)); };
    const auto heading = [&](Vec3 direction) { return direction * scalar::estimate_reciprocal(size_of(direction)); };
    const bool is_close = (size_of(heading(one.direction) - heading(other.direction)) < most_spread) &
                          (size_of(one.origin - other.origin) < most_root_cells_apart * tree.top.nodes->cell);
    return __popc(__ballot_sync(all_lanes, is_close)) >= least_samples;
}

/// Where a beam has got to. Each lane's own walk can go on from there.
struct Progress {
    ChildGroup children;  ///< The same in all lanes, and empty once the beam is finished.
    SharedStack stack;
    float t_max;  ///< Negative if this lane's ray is finished.
};

/// For the whole warp, with a ray for each lane.
template <class Goal, class Filter>
__device__ Progress walk_as_beam(const MeshTree& tree, const RayBatch& batch, std::uint32_t index, SharedStack stack,
                                 Kept<Goal>& goal, const Filter& filter) {
    // Inner children and triangles. Longer beams gain nothing on an H200, and hold up the end of a batch.
    constexpr int most_met = 64;

    const Ray ray = fetch(batch.rays[index]);
    Shear shear = Shear::of(ray.origin, ray.direction, ray.t_max);
    const Course course = Course::of(ray.origin, ray.direction, scalar::greater(ray.t_min, 0.0F), shear);
    ChildGroup children = ChildGroup::root();
    stack.push({0, 0});
    if (!__all_sync(all_lanes, course.can_hit() & (ray.t_min <= ray.t_max))) return {children, stack, ray.t_max};

    BeamTest boxes(course);
    const auto of_first = [&](int axis) { return __shfl_sync(all_lanes, ray.direction[axis], 0); };
    const SlotOrder order = SlotOrder::along({of_first(0), of_first(1), of_first(2)});
    const auto test = [&](const StoredTriangle& stored) {
        shear.if_near(stored, [&](const scalar::Estimate& estimate, std::int32_t triangle) {
            if (estimate.is_behind) return;
            // A call would spill the registers of the loop below.
            const Crossing crossing =
                estimate.is_sure ? Crossing::of(estimate) : cross_precisely(shear.meet(stored, triangle));
            if (offer(crossing.candidate(index, triangle, 0), course.t_min, shear.t_max, goal, filter))
                shear.t_max = -1;
        });
    };

    int met_so_far = 0;
    do {
        ChildGroup siblings = children;
        const Node& stored = tree.nodes[uniform(siblings.take(order))];
        const Node node = fetch(stored);
        const auto [met, is_too_wide] = boxes(stored, node);
        met_so_far += __popc(met);
        if (is_too_wide || met_so_far > most_met) break;

        children = stack.first_of(ChildGroup::of(node, met), siblings);
        if (ItemGroup items = ItemGroup::of(node, met); items.pending != 0) {
            while (items.pending != 0) test(tree.triangles[items.take()]);
            boxes.shorten(shear.t_max);
            if (!boxes.has_rays()) children.bits = 0;
        }
    } while (__all_sync(all_lanes, !children.is_empty()));
    return {children, stack, shear.t_max};
}

}  // namespace gridlight::bvh::cuda
