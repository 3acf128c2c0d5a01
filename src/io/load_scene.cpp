// Picks a scene's reader, and puts the file's path on everything that it reports.
#include "gridlight/load_scene.h"

#include <algorithm>
#include <new>

#include "io/choose_animation.h"
#include "io/failure.h"
#include "io/readers.h"
#include "io/text.h"

namespace gridlight {
namespace {

Scene read_by_extension(const std::string& extension, io::SceneSource& source, const LoadOptions& options) {
    if (io::matches(extension, ".gltf") || io::matches(extension, ".glb")) return io::read_gltf(source, options);
    io::choose_animation({}, options, source);  // The other formats have none.
    if (io::matches(extension, ".obj")) return io::read_obj(source);
    if (io::matches(extension, ".ply")) return io::read_ply(source);
    if (io::matches(extension, ".stl")) return io::read_stl(source);
    io::fail("the extension {} is not .gltf, .glb, .obj, .ply or .stl", io::quote(extension));
}

bool draws_something(const Primitive& primitive) {
    return !primitive.triangles.empty() || !primitive.lines.empty() || !primitive.points.empty();
}

void warn_of_missing_uvs(const Scene& scene, io::SceneSource& source) {
    for (const Mesh& mesh : scene.meshes) {
        for (const Primitive& primitive : mesh.primitives) {
            if (primitive.material == -1 || !draws_something(primitive)) continue;
            const Material& material = scene.materials[primitive.material];
            for (const auto member : texture_bindings) {
                const TextureBinding& binding = material.*member;
                if (binding.texture == -1 || primitive.has_uv_set(binding.uv_set)) continue;
                source.warn("textures are left out where a mesh lacks their UVs",
                            fmt::format("{} (set {}) in {}", io::quote(scene.textures[binding.texture].name),
                                        binding.uv_set, io::label("material", material.name, primitive.material)));
            }
        }
    }
}

Scene read_scene(const std::filesystem::path& path, const LoadOptions& options,
                 std::vector<std::string>& warnings) try {
    io::SceneSource source(path, options.root);
    if (source.bytes().empty()) io::fail("the file is empty");
    Scene scene = read_by_extension(path.extension(), source, options);
    const auto is_drawn = [](const Mesh& mesh) { return std::ranges::any_of(mesh.primitives, draws_something); };
    if (std::ranges::none_of(scene.meshes, is_drawn)) io::fail("the scene has no triangles, lines or points");
    validate(scene);
    warn_of_missing_uvs(scene, source);
    scene.files = source.files();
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
    Scene scene = io::within(path.native(), [&] { return read_scene(path, options, warnings); });
    if (options.on_warning) {
        for (const std::string& warning : warnings) options.on_warning(path.native() + ": " + warning);
    }
    return scene;
}

}  // namespace gridlight
