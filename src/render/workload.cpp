// A made-up scene on which the rasteriser's and the renderer's kernels are tuned.
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <numbers>

#include "gridlight/rasterizer.h"
#include "gridlight/renderer.h"

namespace gridlight {
namespace {

/// A torus of 65,536 triangles, with normals and UVs.
Primitive torus() {
    constexpr unsigned around = 256, across = 128;
    constexpr float tube = 0.4F;
    Primitive mesh{.uv_sets = {{}}, .material = 0};
    for (unsigned ring = 0; ring <= around; ++ring) {
        for (unsigned step = 0; step <= across; ++step) {
            const Vec2 uv = Vec2(ring, step) / Vec2(around, across), angle = 2 * std::numbers::pi_v<float> * uv;
            const Vec3 outwards(std::cos(angle.x), std::sin(angle.x), 0);
            const Vec3 normal = outwards * std::cos(angle.y) + Vec3(0, 0, std::sin(angle.y));
            const auto corner = static_cast<unsigned>(mesh.positions.size()), next = corner + across + 1;
            mesh.positions.push_back(outwards + tube * normal);
            mesh.normals.push_back(normal);
            mesh.uv_sets[0].push_back(uv);
            if (ring == around || step == across) continue;
            mesh.triangles.insert(mesh.triangles.end(), {{corner, next, corner + 1}, {corner + 1, next, next + 1}});
        }
    }
    return mesh;
}

/// Overlapping textured tori, as many as give each about 360x360 pixels.
Scene tori_for(Size size) {
    constexpr int pixels_each = 360, texture_side = 512;
    Scene scene{.meshes = {{"torus", {torus()}}}, .materials = {{.base_color_texture = {.texture = 0}}}};
    Texture& texture = scene.textures.emplace_back(Texture{.size = {texture_side, texture_side}});
    for (int texel = 0; texel < texture_side * texture_side; ++texel) {
        texture.texels.push_back(
            {static_cast<std::uint8_t>(texel), static_cast<std::uint8_t>(texel / texture_side), 128, 255});
    }
    for (int row = 0; row * pixels_each < size.height; ++row) {
        for (int column = 0; column * pixels_each < size.width; ++column) {
            const Mat4 placed = glm::translate(Mat4(1), 2.0F * Vec3(column, row, 0));
            scene.instances.push_back(
                {.transform = glm::rotate(placed, 0.3F * static_cast<float>(column + row), {1, 1, 0})});
        }
    }
    return scene;
}

void resolve_and_interpolate(const Device& device, const Scene& scene, const Camera& camera, Size size) {
    const Primitive& mesh = scene.meshes[0].primitives[0];
    const Buffer<Vec3> positions(device, mesh.positions);
    const Buffer<Triangle> triangles(device, mesh.triangles);
    std::vector<MeshInstance> instances;
    instances.reserve(scene.instances.size());
    for (const Instance& instance : scene.instances) instances.push_back({{positions, triangles}, instance.transform});
    const DrawList list(device, size, instances, {{Projection::of(camera, size)}});

    Image<Hit> hits(device, size);
    Image<std::int32_t> ids(device, size);
    Image<Vec2> weights(device, size);
    Buffer<float> image(device, 3 * hits.size());
    const Fragments fragments{.triangle = ids, .barycentrics = weights};
    Rasterizer(device).draw(list, hits);
    resolve(list, hits, fragments);
    interpolate(device, {{&positions.data()->x, 3 * positions.size()}, 3, triangles}, fragments, image);
}

}  // namespace

Workload rendering_workload(Size size) {
    return [size](const Device& device) {
        const Scene scene = tori_for(size);
        const Camera camera = Camera::framing(scene, {.aspect = static_cast<double>(size.width) / size.height});
        Renderer(device, scene).render(camera, {.size = size, .passes = {Pass::color, Pass::depth, Pass::normal}});
        resolve_and_interpolate(device, scene, camera, size);
    };
}

}  // namespace gridlight
