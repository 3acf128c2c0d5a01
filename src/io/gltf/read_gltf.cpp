// Reads a glTF 2.0 file: checks what it asks of a reader, then gathers the default scene.
#include <algorithm>
#include <array>

#include "io/gltf/extensions.h"
#include "io/gltf/parts.h"
#include "io/gltf/uri.h"
#include "io/parallel.h"
#include "io/readers.h"
#include "io/text.h"

namespace gridlight::io {
namespace gltf {
namespace {

void check_requirements(const Document& document) {
    const Json version = document["asset"]["version"];
    if (!version.text().starts_with("2.")) version.fail("{} is not glTF 2", quote(version.text()));
    for (const Json& name : document["extensionsRequired"].elements()) {
        if (!is_among(name.text(), supported_extensions)) name.fail("{} is not supported", quote(name.text()));
    }
    for (const Json& name : document["extensionsUsed"].elements()) {
        if (is_among(name.text(), supported_extensions) || is_among(name.text(), metadata_extensions)) continue;
        document.source().warn("extensions are not applied", quote(name.text()));
    }
}

}  // namespace
}  // namespace gltf

Scene read_gltf(SceneSource& source, const LoadOptions& options) {
    gltf::Document document(source);
    gltf::check_requirements(document);
    for (const Json& image : document["images"].elements()) gltf::name_uri(source, image["uri"].text_or(""));
    const gltf::Hierarchy nodes = gltf::read_hierarchy(document, gltf::read_pose(document, options));
    gltf::PlacedMeshes placed = gltf::read_instances(document, nodes);
    TextureQueue textures(source);
    // The meshes read this copy while the scene's own are being pointed at their textures.
    const std::vector<Material> materials = gltf::read_materials(document, placed.variants, textures);
    Scene scene{.instances = std::move(placed.instances),
                .materials = materials,
                .lights = gltf::read_lights(document, nodes),
                .cameras = gltf::read_cameras(document, nodes)};
    const std::array<std::function<void()>, 2> decoders{
        [&] { scene.meshes = gltf::read_meshes(document, placed.variants, materials); },
        [&] { textures.decode_into(scene); },
    };
    run_jobs(decoders.size(), [&](std::size_t index) { decoders[index](); });
    return scene;
}

}  // namespace gridlight::io
