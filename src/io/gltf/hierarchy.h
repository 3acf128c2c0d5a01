// glTF's nodes, posed and placed in the world.
#pragma once

#include <vector>

#include "gridlight/math.h"
#include "io/gltf/animation.h"
#include "io/gltf/document.h"

namespace gridlight::io::gltf {

struct Hierarchy {
    std::vector<std::size_t> drawn;  ///< The default scene's nodes, depth first.
    std::vector<DMat4> world;        ///< For every node, since exporters leave joints outside the scene.
    Pose pose;
};

/// Throws unless the nodes form trees.
Hierarchy read_hierarchy(const Document& document, Pose pose);

/// A camera or a light on a node.
struct Attachment {
    std::size_t index;  ///< Among its kind.
    Json json;
    std::string_view name;  ///< Its own, or else the node's.
    DMat4 world;
};

/// The elements of `array` that the drawn nodes refer to, depth first.
std::vector<Attachment> find_attachments(const Document& document, const Hierarchy& nodes, const Json& array,
                                         Json (*reference_of)(const Json& node));

}  // namespace gridlight::io::gltf
