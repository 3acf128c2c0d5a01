// Builds and refits the trees of meshes, and the tree over their instances.
#pragma once

#include <span>

#include "bvh/build/steps.h"

namespace gridlight::bvh {

/// A mesh's tree, in memory of its own.
struct BuiltMesh {
    WideTree wide;
    Buffer<StoredTriangle> triangles;  ///< One that was split is there once for each part.
    std::size_t triangle_count = 0;
    Box bounds = Box::empty();
    bool is_whole = false;  ///< False after a build that ran out of memory.

    explicit BuiltMesh(const Device& device) : wide{Buffer<Node>(device)}, triangles(device) {}
    MeshTree view() const { return {wide.nodes.data(), triangles.data()}; }
};

/// A mesh that fails its checks leaves `built` as it was.
void build_mesh(Workshop& shop, const RayMesh& mesh, TreeQuality quality, BuiltMesh& built);
void refit_mesh(Workshop& shop, const RayMesh& mesh, BuiltMesh& built);

/// Returns the boxes' numbers, in the order in which the tree counts them.
std::vector<std::int32_t> build_over_boxes(Workshop& shop, std::span<const Box> boxes, TreeQuality quality,
                                           WideTree& wide);

}  // namespace gridlight::bvh
