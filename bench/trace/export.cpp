// gridlight's half of mitsuba_peer.py: writes a scene as plain arrays, with pictures of it and their times.
//
//     gridlight-trace-export SCENE loaded|matched DEVICE SIDE SAMPLES PICTURES FOLDER
#include <algorithm>
#include <fstream>
#include <glm/ext/matrix_transform.hpp>
#include <iostream>
#include <nlohmann/json.hpp>

#include "gridlight/path_tracer.h"
#include "trace/scenes.h"

namespace gridlight::bench {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

/// Takes from a scene what Mitsuba has no counterpart of, or samples badly.
void match_mitsuba(Scene& scene, std::string_view name) {
    for (Material& material : scene.materials) {
        if (material.emissive_texture.texture != -1) material.emissive = Vec3(0);
        material.double_sided = material.emissive == Vec3(0);
        material.sheen_color = Vec3(0);
        if (name == "room") material.specular = 0;
    }
}

template <class Vector>
Json list_of(const Vector& vector) {
    return std::vector(&vector[0], &vector[0] + Vector::length());
}

/// Writes arrays as they are in memory, each to a file of its own.
struct Folder {
    fs::path path;
    int count = 0;

    template <class T>
    std::string add(const std::vector<T>& items) {
        std::string name = std::to_string(count++) + ".bin";
        std::ofstream file(path / name, std::ios::binary);
        file.write(reinterpret_cast<const char*>(items.data()), static_cast<std::streamsize>(items.size() * sizeof(T)));
        if (!file.flush()) throw Error((path / name).string() + " cannot be written");
        return name;
    }
};

Json describe(const Material& material) {
    return {{"base_color", list_of(Vec3(material.base_color))},
            {"base_color_texture", material.base_color_texture.texture},
            {"metallic", material.metallic},
            {"roughness", material.roughness},
            {"metallic_roughness_texture", material.metallic_roughness_texture.texture},
            {"normal_texture", material.normal_texture.texture},
            {"emissive", list_of(material.emissive)},
            {"double_sided", material.double_sided},
            {"specular", material.specular},
            {"ior", material.ior},
            {"clearcoat", material.clearcoat},
            {"transmission", material.transmission},
            {"thickness", material.thickness}};
}

/// In the world, with the UVs that the base colour reads.
Json describe(Primitive mesh, const Material& material, const DMat4& transform, Folder& folder) {
    for (Vec3& position : mesh.positions) position = transform * glm::dvec4(position, 1);
    for (Vec3& normal : mesh.normals) normal = glm::normalize(DVec3(normal) * glm::inverse(glm::dmat3(transform)));
    std::vector<Vec2> uvs = mesh.has_uv_set(0) ? mesh.uv_sets[0] : std::vector<Vec2>();
    for (Vec2& uv : uvs) uv = material.base_color_texture.transform * Vec3(uv, 1);
    return {{"positions", folder.add(mesh.positions)},
            {"normals", folder.add(mesh.normals)},
            {"uvs", folder.add(uvs)},
            {"triangles", folder.add(mesh.triangles)},
            {"material", describe(material)}};
}

Json describe(const Scene& scene, Folder& folder) {
    Json described{{"textures", Json::array()}};
    for (const Texture& texture : scene.textures) {
        described["textures"].push_back({{"texels", folder.add(texture.texels)}, {"width", texture.size.width}});
    }
    for (const Instance& instance : scene.instances) {
        for (const Primitive& primitive : scene.meshes[instance.mesh].primitives) {
            described["meshes"].push_back(
                describe(primitive, scene.materials.at(primitive.material), instance.transform, folder));
        }
    }
    if (scene.environment && !scene.environment->map.empty()) {
        described["sky"] = {{"texels", folder.add(scene.environment->map)}, {"width", scene.environment->size.width}};
    }
    return described;
}

void run(const std::vector<std::string>& words) {
    if (words.size() != 7) throw Error("the arguments are SCENE loaded|matched DEVICE SIDE SAMPLES PICTURES FOLDER");
    const auto* lit = std::ranges::find(lit_scenes, words[0], [](const LitScene& each) { return each.real.name; });
    if (lit == std::end(lit_scenes)) throw Error("there is no scene \"" + words[0] + "\"");
    Scene scene = lit->load();
    if (words[1] == "matched") match_mitsuba(scene, words[0]);
    const Device device = Device::named(words[2]);
    TraceOptions options{.size = {std::stoi(words[3]), std::stoi(words[3])},
                         .passes = {Pass::linear_color},
                         .samples = std::stoi(words[4]),
                         .background = {Background::Kind::environment}};
    const Camera camera = lit->real.camera(scene, options.size);
    Folder folder{words[6]};
    Json described = describe(scene, folder);
    described["camera"] = {
        {"eye", list_of(DVec3(camera.pose[3]))}, {"ahead", list_of(-DVec3(camera.pose[2]))}, {"fov", camera.fov}};

    PathTracer tracer(device, scene);
    for (const int count = std::stoi(words[5]); std::cmp_less(options.seed, count); ++options.seed) {
        std::vector<Vec4> pixels;
        const double milliseconds =
            device.time([&] { pixels = tracer.render(camera, options).linear_color().download(); });
        described["pictures"].push_back({{"pixels", folder.add(pixels)}, {"seconds", milliseconds / 1000}});
    }
    std::cout << described;
}

}  // namespace
}  // namespace gridlight::bench

int main(int argc, char** argv) {
    try {
        gridlight::bench::run({argv + 1, argv + argc});
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "gridlight-trace-export: " << error.what() << '\n';
        return 1;
    }
}
