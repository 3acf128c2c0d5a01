#include "trace/tracing.h"

namespace gridlight::test {

std::vector<Vec4> traced(const Device& device, const Scene& scene, TraceOptions options, const Camera& camera) {
    options.passes = {Pass::linear_color};
    return PathTracer(device, scene).render(camera, options).linear_color().download();
}

glm::dvec4 mean_of(const std::vector<Vec4>& pixels) {
    glm::dvec4 sum(0);
    for (const Vec4& pixel : pixels) sum += pixel;
    return sum / static_cast<double>(pixels.size());
}

DVec3 mean_light(const Device& device, const Scene& scene, const Camera& camera, int samples) {
    return mean_of(traced(device, scene, {.size = {8, 8}, .samples = samples, .background = sky}, camera));
}

Scene still_life() {
    Scene scene{
        .textures = {{"", {2, 2}, {{255, 40, 40, 255}, {40, 255, 40, 0}, {90, 90, 255, 128}, {255, 255, 255, 255}}}},
        .lights = {{.position = {0, 2, 0}}, {.kind = Light::Kind::directional, .direction = {1, -1, -2}}},
        .environment = Environment{.size = {4, 2}, .map = std::vector(8, Vec3(0.2F))}};
    scene.environment->map[2] = {5, 4, 3};
    const TextureBinding pattern{.texture = 0};
    Primitive ball = sphere(12, 6);
    ball.normals = ball.positions;
    add(scene, wall(4), {.base_color_texture = pattern, .normal_texture = pattern, .double_sided = false});
    add(scene, ball, {.metallic = 1, .roughness = 0.3F, .clearcoat = 1}, placed_at({-0.5F, 0.5F, -3}, Vec3(0.4F)));
    add(scene, ball,
        {.roughness = 0.2F,
         .transmission = 1,
         .thickness = 1,
         .attenuation_color = {1, 0.5F, 0.5F},
         .attenuation_distance = 1},
        placed_at({0.5F, 0.5F, -3}, Vec3(0.4F)));
    add(scene, cube(), {.double_sided = false, .sheen_color = Vec3(1), .sheen_roughness = 0.5F},
        placed_at({-0.5F, -0.5F, -3}, {-0.3F, 0.3F, 0.3F}));
    add(scene, wall(0), {.emissive = Vec3(3), .emissive_texture = pattern}, placed_at({0.5F, -0.5F, -3}, Vec3(0.3F)));
    add(scene, wall(0), {.base_color = {0.5F, 1, 1, 1}, .roughness = 0, .transmission = 1},
        placed_at({0, 0, -2}, Vec3(0.4F)));
    add(scene, wall(0), {.base_color_texture = pattern, .alpha_mode = AlphaMode::blend},
        placed_at({0, 0.6F, -1.5F}, Vec3(0.3F)));
    add(scene, wall(0), {.base_color_texture = pattern, .alpha_mode = AlphaMode::mask},
        placed_at({0, -0.6F, -1}, Vec3(0.3F)));
    return scene;
}

}  // namespace gridlight::test
