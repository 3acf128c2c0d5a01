// Reads a glTF 2.0 file: checks what it asks of a reader, then gathers the default scene.
#include <algorithm>
#include <array>

#include "io/gltf/draco.h"
#include "io/gltf/meshopt.h"
#include "io/gltf/parts.h"
#include "io/parallel.h"
#include "io/readers.h"

namespace gridlight::io {
namespace gltf {
namespace {

bool is_supported(std::string_view extension) {
    constexpr std::array<std::string_view, 5> supported{draco_extension, meshopt_extension, instancing_extension,
                                                        texture_transform_extension, "KHR_mesh_quantization"};
    return std::ranges::find(supported, extension) != supported.end();
}

/// Without such an extension the geometry is still right, so a file that requires it gets only a warning.
bool only_affects_shading(std::string_view extension) {
    return extension.starts_with("KHR_materials_") || extension == "KHR_lights_punctual";
}

void check_requirements(const Document& document) {
    const Json version = document["asset"]["version"];
    if (!version.text().starts_with("2.")) version.fail("{} is not glTF 2", quote(version.text()));
    for (const Json& required : document["extensionsRequired"].elements()) {
        const std::string_view name = required.text();
        if (!is_supported(name) && !only_affects_shading(name)) required.fail("{} is not supported", quote(name));
    }
    for (const char* list : {"extensionsRequired", "extensionsUsed"}) {
        for (const Json& name : document[list].elements()) {
            if (!is_supported(name.text())) document.source().warn("extensions are not applied", quote(name.text()));
        }
    }
}

/// Returns the meshes that the instances use, in the document's order, and makes the instances count among them.
std::vector<std::size_t> select_meshes(std::vector<Instance>& instances, std::size_t mesh_count) {
    std::vector<bool> is_used(mesh_count);
    for (const Instance& instance : instances) is_used[instance.mesh] = true;
    std::vector<std::size_t> used;
    for (std::size_t mesh = 0; mesh < mesh_count; ++mesh) {
        if (is_used[mesh]) used.push_back(mesh);
    }
    for (Instance& instance : instances) instance.mesh = std::ranges::lower_bound(used, instance.mesh) - used.begin();
    return used;
}

}  // namespace
}  // namespace gltf

Scene read_gltf(SceneSource& source) {
    gltf::Document document(source);
    gltf::check_requirements(document);
    TextureQueue textures(source);
    Scene scene{.instances = gltf::read_instances(document), .materials = gltf::read_materials(document, textures)};
    const std::vector<std::size_t> used_meshes = gltf::select_meshes(scene.instances, document["meshes"].size());
    const std::array<std::function<void()>, 2> decoders{
        [&] { scene.meshes = gltf::read_meshes(document, used_meshes); },
        [&] { textures.decode_into(scene); },
    };
    run_jobs(decoders.size(), [&](std::size_t index) { decoders[index](); });
    return scene;
}

}  // namespace gridlight::io
