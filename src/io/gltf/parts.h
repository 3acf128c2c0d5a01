// The steps that turn a glTF document into a scene.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "gridlight/scene.h"
#include "io/gltf/document.h"
#include "io/gltf/hierarchy.h"
#include "io/gltf/skin.h"
#include "io/texture_queue.h"

namespace gridlight::io::gltf {

/// One of the document's meshes as one or more nodes deform it. Each becomes a Mesh of the scene.
struct MeshVariant {
    std::size_t mesh = 0;
    std::vector<double> weights;  ///< Of the morph targets; empty if all are zero.
    std::shared_ptr<const Skin> skin;
    DMat4 node_transform{1};  ///< Places those primitives of a skinned mesh that have no joints.
};

struct PlacedMeshes {
    std::vector<Instance> instances;    ///< Depth first. Instance::mesh is an index into `variants`.
    std::vector<MeshVariant> variants;  ///< In the order of the document's meshes.
};

PlacedMeshes read_instances(Document& document, const Hierarchy& nodes);

/// All materials in the document's order, and after them the default material if `meshes` need it. Only those that
/// `meshes` use get textures, whose images go into `textures`.
std::vector<Material> read_materials(Document& document, std::span<const MeshVariant> meshes, TextureQueue& textures);

/// The index of a primitive's material among those of read_materials().
std::size_t material_of(const Document& document, const Json& primitive);

/// Decodes and deforms the meshes in parallel. `materials` are those of read_materials().
std::vector<Mesh> read_meshes(Document& document, std::span<const MeshVariant> variants,
                              std::span<const Material> materials);
/// One of their primitives, which must have positions.
Primitive read_primitive(Document& document, const Json& json, const MeshVariant& variant,
                         std::span<const Material> materials);

/// One for each drawn node that has a camera, in the order of the document's cameras.
std::vector<Camera> read_cameras(const Document& document, const Hierarchy& nodes);

/// One for each drawn node that has a light, depth first.
std::vector<Light> read_lights(const Document& document, const Hierarchy& nodes);

}  // namespace gridlight::io::gltf
