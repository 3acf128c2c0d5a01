// Picks a scene's reader, and puts the file's path on everything that it reports.
#include "gridlight/load_scene.h"

#include <algorithm>
#include <new>

#include "io/failure.h"
#include "io/readers.h"
#include "io/text.h"

namespace gridlight {
namespace {

using Reader = Scene (*)(io::SceneSource&);

Reader reader_for(const std::string& extension) {
    if (io::matches(extension, ".gltf") || io::matches(extension, ".glb")) return io::read_gltf;
    if (io::matches(extension, ".obj")) return io::read_obj;
    if (io::matches(extension, ".ply")) return io::read_ply;
    if (io::matches(extension, ".stl")) return io::read_stl;
    io::fail("the extension {} is not .gltf, .glb, .obj, .ply or .stl", io::quote(extension));
}

bool has_triangles(const Mesh& mesh) {
    return std::ranges::any_of(mesh.primitives, [](const Primitive& part) { return !part.triangles.empty(); });
}

void warn_of_missing_uvs(const Scene& scene, io::SceneSource& source) {
    for (const Mesh& mesh : scene.meshes) {
        for (const Primitive& primitive : mesh.primitives) {
            if (primitive.material == -1 || primitive.triangles.empty() || primitive.has_uv_set(0)) continue;
            const Material& material = scene.materials[primitive.material];
            if (material.base_color_texture.texture == -1) continue;
            source.warn("textures cannot be mapped onto faces without UVs",
                        io::label("material", material.name, primitive.material));
        }
    }
}

Scene read_scene(const std::filesystem::path& path, const std::filesystem::path& root,
                 std::vector<std::string>& warnings) try {
    io::SceneSource source(path, root);
    const Reader read = reader_for(path.extension());
    if (source.bytes().empty()) io::fail("the file is empty");
    Scene scene = read(source);
    if (std::ranges::none_of(scene.meshes, has_triangles)) {
        io::fail("the scene has no triangles, and {}", io::points_and_lines_left_out);
    }
    validate(scene);
    warn_of_missing_uvs(scene, source);
    warnings = source.warnings();
    return scene;
} catch (const std::bad_alloc&) {
    io::fail("the scene does not fit in memory");
} catch (const std::filesystem::filesystem_error& error) {
    io::fail("{}", error.what());
}

}  // namespace

Scene load_scene(const std::filesystem::path& path, const LoadOptions& options) {
    std::vector<std::string> warnings;
    Scene scene = io::within(path.native(), [&] { return read_scene(path, options.root, warnings); });
    if (options.on_warning) {
        for (const std::string& warning : warnings) options.on_warning(path.native() + ": " + warning);
    }
    return scene;
}

}  // namespace gridlight
