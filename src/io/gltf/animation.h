// What an animation makes of the nodes at one time.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "gridlight/load_scene.h"
#include "io/gltf/document.h"

namespace gridlight::io::gltf {

/// The properties of a node that an animation replaces.
struct NodePose {
    std::optional<DVec3> translation;
    std::optional<glm::dvec4> rotation;
    std::optional<DVec3> scale;
    std::optional<std::vector<double>> weights;
};

/// By the node's index.
using Pose = std::map<std::size_t, NodePose>;

inline NodePose pose_of(const Pose& pose, std::size_t node) {
    const auto found = pose.find(node);
    return found == pose.end() ? NodePose{} : found->second;
}

/// The pose that the options ask for. The rest pose is empty.
Pose read_pose(Document& document, const LoadOptions& options);

}  // namespace gridlight::io::gltf
