#include "render/scenes.h"

#include <fmt/core.h>

namespace gridlight::test {

Primitive wall(float depth) {
    Primitive mesh{.uv_sets = {{{0, 0}, {1, 0}, {0, 1}, {1, 1}}}};
    add_sheet(mesh, 1, 1, [&](int column, int row) { return Vec3(2 * column - 1, 1 - 2 * row, -depth); });
    return mesh;
}

void add(Scene& scene, Primitive primitive, const Material& material, const Mat4& transform) {
    primitive.material = static_cast<int>(scene.materials.size());
    scene.materials.push_back(material);
    scene.instances.push_back({"", static_cast<int>(scene.meshes.size()), transform});
    scene.meshes.push_back({"", {std::move(primitive)}});
}

Scene dark_scene() {
    return {.environment = Environment{.color = Vec3(0)}};
}

Scene wall_of(const Material& material, std::vector<Texture> textures) {
    Scene scene = dark_scene();
    add(scene, wall(), material);
    scene.textures = std::move(textures);
    return scene;
}

Scene ball_of(const Material& material, const Environment& environment) {
    Primitive ball = sphere(64, 32);
    ball.normals = ball.positions;
    Scene scene{.environment = environment};
    add(scene, ball, material, glm::scale(glm::translate(Mat4(1), {0, 0, -2}), Vec3(0.9F)));
    return scene;
}

Material unlit(Vec4 color, AlphaMode alpha_mode) {
    return {.base_color = color, .alpha_mode = alpha_mode, .unlit = true};
}

Texture texture_of(Rgba8 texel) {
    return {"", {1, 1}, {texel}};
}

Frame render(const Device& device, const Scene& scene, RenderOptions options, const Camera& camera) {
    options.passes.clear();
    FrameView().for_each_pass([&](Pass pass, auto /*name*/, auto /*pixels*/) { options.passes.push_back(pass); });
    return Renderer(device, scene).render(camera, options);
}

std::vector<Vec4> colors(const Device& device, const Scene& scene, RenderOptions options, const Camera& camera) {
    options.passes = {Pass::linear_color};
    return Renderer(device, scene, {.prepare_meshes = false}).render(camera, options).linear_color().download();
}

Vec4 color(const Device& device, const Scene& scene, const Camera& camera) {
    return colors(device, scene, {.size = {1, 1}, .samples = 1}, camera).front();
}

testing::AssertionResult are_near(glm::dvec4 value, glm::dvec4 expected, double tolerance) {
    if (glm::all(glm::lessThanEqual(glm::abs(value - expected), glm::dvec4(tolerance))))
        return testing::AssertionSuccess();
    const auto text = [](glm::dvec4 at) { return fmt::format("({:.5}, {:.5}, {:.5}, {:.5})", at.x, at.y, at.z, at.w); };
    return testing::AssertionFailure() << text(value) << " is not within " << tolerance << " of " << text(expected);
}

}  // namespace gridlight::test
