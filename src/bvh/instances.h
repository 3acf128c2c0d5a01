// The tree over a scene's instances.
#pragma once

#include <span>

#include "bvh/builder.h"

namespace gridlight::bvh {

/// Throws unless each has a mesh, and a transform that rays can be taken through.
void check_instances(std::span<const RayInstance> instances, std::size_t mesh_count);

class InstanceTree {
public:
    explicit InstanceTree(const Device& device)
        : wide_{Buffer<Node>(device)}, placed_(device), tickets_(device, std::vector<Tickets>(1)) {}

    /// For instances that have passed their check.
    TreeView build(Workshop& shop, std::span<const BuiltMesh> meshes, std::span<const RayInstance> instances,
                   TreeQuality quality);

    std::size_t bytes() const { return wide_.nodes.size() * sizeof(Node) + placed_.size() * sizeof(PlacedMesh); }

private:
    WideTree wide_;
    Buffer<PlacedMesh> placed_;
    Buffer<Tickets> tickets_;
};

}  // namespace gridlight::bvh
