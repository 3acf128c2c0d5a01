// Linear blend skinning, baked into a primitive's vertices.
#pragma once

#include <span>
#include <vector>

#include "gridlight/scene.h"
#include "io/gltf/document.h"

namespace gridlight::io::gltf {

inline bool has_joints(const Json& primitive) {
    return static_cast<bool>(primitive["attributes"]["JOINTS_0"]);
}

/// One pair of JOINTS_n and WEIGHTS_n attributes.
struct Influences {
    std::vector<Vec4> joints;
    std::vector<Vec4> weights;
};

/// A skin in one pose.
class Skin {
public:
    /// `world` has the transform of every node.
    Skin(Document& document, const Json& json, std::span<const DMat4> world);

    /// From skinned vertices to the world. It has the first joint's position and mean scale, so that the vertices keep
    /// their precision far from the origin, and a volume's thickness keeps its units.
    const DMat4& frame() const { return frame_; }

    /// Moves the primitive into the frame by its joints. Triangles that they mirror keep their front on the outside.
    void deform(Primitive& primitive, std::span<const Influences> sets) const;
    /// The same for a primitive without joints, which follows its node.
    void place(Primitive& primitive, const DMat4& node_transform) const;

private:
    DMat4 blend(std::span<const Influences> sets, std::size_t vertex) const;

    DMat4 frame_;
    DMat4 from_world_;
    std::vector<DMat4> joints_;  ///< From the mesh to the frame.
};

}  // namespace gridlight::io::gltf
