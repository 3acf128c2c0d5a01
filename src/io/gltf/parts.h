// The steps that turn a glTF document into a scene.
#pragma once

#include <vector>

#include "gridlight/scene.h"
#include "io/gltf/document.h"
#include "io/texture_queue.h"

namespace gridlight::io::gltf {

inline constexpr std::string_view instancing_extension = "EXT_mesh_gpu_instancing";
inline constexpr std::string_view texture_transform_extension = "KHR_texture_transform";

/// The default scene's nodes that have a mesh, depth first. Instance::mesh is an index into the document's meshes.
std::vector<Instance> read_instances(Document& document);

/// All materials, in the document's order. Their images go into `textures`.
std::vector<Material> read_materials(Document& document, TextureQueue& textures);

/// The n of the TEXCOORD_n attribute that a material's base colour texture reads.
std::size_t base_color_uv_set(const Json& material);

/// The document's meshes with the given indices, decoded in parallel.
std::vector<Mesh> read_meshes(Document& document, const std::vector<std::size_t>& indices);

}  // namespace gridlight::io::gltf
