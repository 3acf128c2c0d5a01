// What stays the same however a frame is asked for, and changing a renderer's scene.
#include <hwy/targets.h>

#include <set>

#include "gridlight/load_environment.h"
#include "gridlight/load_scene.h"
#include "render/color_pass.h"
#include "render/scenes.h"
#include "support/errors.h"
#include "support/files.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(Rendering);

/// Solid, masked, blended and refracting balls in the studio.
Scene still_life() {
    Primitive ball = sphere(24, 12, 0.1);
    ball.normals = ball.positions;
    ball.uv_sets.emplace_back();
    for (const Vec3 position : ball.positions) ball.uv_sets[0].emplace_back(3.0F * position);
    Scene scene{
        .textures = {{"", {2, 2}, {{255, 90, 200, 255}, {90, 200, 255, 0}, {128, 128, 255, 90}, {20, 255, 160, 200}}}}};
    const Material materials[] = {
        {.base_color_texture = {0}, .normal_texture = {0}, .clearcoat = 1},
        {.base_color_texture = {0}, .metallic = 1, .alpha_mode = AlphaMode::mask},
        {.base_color_texture = {0}, .alpha_mode = AlphaMode::blend, .sheen_color = Vec3(1), .sheen_roughness = 0.5F},
        {.roughness = 0.3F, .transmission = 1, .thickness = 0.2F}};
    for (int index = 0; index < 4; ++index) {
        add(scene, ball, materials[index],
            glm::translate(Mat4(1), {0.4 * index - 0.6, 0.3 * (index % 2), 0.3 * index}));
    }
    return scene;
}

std::vector<Camera> cameras_around(int count) {
    std::vector<Camera> cameras(count);
    for (int index = 0; index < count; ++index)
        cameras[index] = Camera::look_at({5 * std::sin(index), 1, 5 * std::cos(index)}, DVec3(0));
    return cameras;
}

double mean_difference(const std::vector<Vec4>& one, const std::vector<Vec4>& other) {
    double sum = 0;
    for (std::size_t pixel = 0; pixel < one.size(); ++pixel) sum += glm::distance(one[pixel], other.at(pixel));
    return sum / static_cast<double>(one.size());
}

void expect_same_picture(const Frame& frame, const Frame& reference) {
    EXPECT_TRUE(frame.triangle().download() == reference.triangle().download());
    EXPECT_TRUE(frame.instance().download() == reference.instance().download());
    EXPECT_TRUE(frame.depth().download() == reference.depth().download());
    EXPECT_LT(mean_difference(frame.linear_color().download(), reference.linear_color().download()), 3e-4);
    const std::vector<std::int32_t> ids = frame.instance().download();
    EXPECT_LT(std::ranges::count(ids, -1), std::ssize(ids) - 100);
}

TEST_P(Rendering, BatchesEarlierCallsAndPinnedShapesChangeNothing) {
    const std::vector<Camera> cameras = cameras_around(3);
    Renderer renderer(device, still_life());
    std::vector<Vec4> singly;
    RenderOptions options{.size = {50, 40}, .passes = {Pass::linear_color}, .samples = 7, .block = Shape{7, 3}};
    for (const Camera& camera : cameras) {
        const std::vector<Vec4> pixels = renderer.render(camera, options).linear_color().download();
        singly.insert(singly.end(), pixels.begin(), pixels.end());
    }
    options.block.reset();
    EXPECT_TRUE(renderer.render(cameras, options).linear_color().download() == singly);
}

TEST_P(Rendering, StripsAndGroupsOfCamerasMakeTheWholePictures) {
    const RenderOptions options{
        .size = {60, 47}, .passes = {Pass::linear_color}, .samples = 8, .background = {Background::Kind::environment}};
    const std::vector<Camera> cameras = cameras_around(3);
    const std::vector<Vec4> whole = Renderer(device, still_life()).render(cameras, options).linear_color().download();
    render::Stage stage(device, still_life(), false);
    render::Shot shot(device);
    shot.aim(cameras, options.size, stage.scene().extent());
    const auto in_parts = [&](int most_samples) {
        Frame frame(device, options.size, 3, options.passes);
        render::ColorPass(device, most_samples).render(stage, shot, options, frame.view());
        return frame.linear_color().download();
    };
    EXPECT_TRUE(in_parts(2 * 60 * 47 * 4) == whole);
    EXPECT_LT(mean_difference(in_parts(60 * 30 * 4), whole), 0.01);  // Its backdrop is coarser.
}

TEST_P(Rendering, EveryInstructionSetAndDeviceGivesTheSamePicture) {
    const RenderOptions options{.size = {120, 90}};
    const Frame frame = test::render(device, still_life(), options, cameras_around(1)[0]);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        expect_same_picture(frame, test::render(Device::cpu(1), still_life(), options, cameras_around(1)[0]));
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST_P(Rendering, AnUpdatedSceneLooksLikeANewOne) {
    const RenderOptions options{.size = {40, 30}};
    const Camera camera = cameras_around(1)[0];
    Scene scene = still_life();
    Renderer renderer(device, wall_of({}));
    std::vector<Rgba8> before = renderer.render(camera, options).color().download();
    const auto expect_as_new = [&] {
        const std::vector<Rgba8> pixels = renderer.render(camera, options).color().download();
        EXPECT_TRUE(pixels == Renderer(device, scene).render(camera, options).color().download());
        EXPECT_FALSE(pixels == std::exchange(before, pixels));
    };
    renderer.update(scene);
    expect_as_new();

    std::vector<DMat4> transforms(scene.instances.size());
    for (std::size_t index = 0; index < transforms.size(); ++index) {
        transforms[index] = scene.instances[index].transform *= glm::scale(DMat4(1), {-0.5, 1, 0.8});
    }
    renderer.set_transforms(transforms);
    expect_as_new();

    std::swap(scene.materials[0], scene.materials[3]);
    scene.instances.push_back({"", 3});
    scene.lights.push_back({.position = {0, 2, 2}});
    renderer.update(scene, {.meshes = false, .textures = false, .environment_map = false});
    expect_as_new();

    scene.textures[0].texels[0] = {};
    for (Vec3& position : scene.meshes[3].primitives[0].positions) position.y *= 2;
    renderer.update(scene);
    expect_as_new();
}

TEST_P(Rendering, WhatCannotBeDoneIsRefusedAndTheRendererStaysUsable) {
    Renderer renderer(device, wall_of({}));
    const std::vector<Camera> many(1000, front_view);
    EXPECT_THAT([&] { renderer.render(many, {.size = {32768, 32768}}); }, fails_with("out of memory: a batch of 1000"));
    EXPECT_THAT([&] { renderer.render(front_view, {.size = {-4, 4}}); }, fails_with("-4x4"));
    EXPECT_THAT([&] { renderer.render(front_view, {.size = {4, 4}}).depth(); }, fails_with("no depth pass"));
    EXPECT_THAT([&] { renderer.render(front_view, {.samples = 257}); }, fails_with("257 samples"));
    EXPECT_THAT([&] { renderer.render(front_view, {.exposure = NAN}); }, fails_with("exposure of nan"));
    EXPECT_THAT([&] { renderer.set_transforms({}); }, fails_with("0 transforms were given for 1"));
    EXPECT_THAT([&] { renderer.set_transforms(std::vector{DMat4(NAN)}); }, fails_with("not finite"));
    EXPECT_THAT([&] { renderer.update({.instances = {{"", 3}}}); }, fails_with("mesh 3"));
    EXPECT_THAT([&] { renderer.update({}, {.meshes = false}); }, fails_with("the meshes have changed"));
    Scene changed = wall_of({});
    changed.meshes[0].primitives[0].uv_sets.emplace_back(4);
    EXPECT_THAT([&] { renderer.update(changed, {.meshes = false}); }, fails_with("the meshes have changed"));
    EXPECT_EQ(renderer.render(front_view, {.size = {1, 1}}).color().download()[0].a, 255);
    EXPECT_TRUE(renderer.render(std::span<const Camera>(), {.size = {1, 1}}).color().download().empty());
}

TEST_P(Rendering, AfterAnUpdateThatFailsHalfWayItDrawsNothingUntilTheNext) {
    Renderer renderer(device, wall_of({}));
    constexpr int too_wide = (1 << 20) + 1;
    const Scene scene = wall_of({.base_color_texture = {0}}, {{"", {too_wide, 1}, std::vector<Rgba8>(too_wide)}});
    EXPECT_THAT([&] { renderer.update(scene); }, fails_with("too large"));
    EXPECT_THAT([&] { renderer.render(front_view, {.size = {1, 1}}); }, fails_with("update it again"));
    renderer.update(wall_of({}), {.meshes = false});
    EXPECT_EQ(renderer.render(front_view, {.size = {1, 1}}).color().download()[0].a, 255);
}

TEST_P(Rendering, EveryPublicSceneMatchesOneCpuThread) {
    GRIDLIGHT_SKIP_WITHOUT_DATA();
    const Environment sunset = load_environment(data_folder() / "scenes/env/venice_sunset_512.hdr");
    Renderer renderer(device, {.environment = sunset});
    Renderer plain(Device::cpu(1), {.environment = sunset}, {.prepare_meshes = false});
    const std::set<std::filesystem::path> extensions{".gltf", ".glb", ".obj", ".ply", ".stl", ".STL"};
    int count = 0;
    for (const std::filesystem::path& path : std::filesystem::recursive_directory_iterator(data_folder() / "scenes")) {
        if (!extensions.contains(path.extension())) continue;
        SCOPED_TRACE(path);
        Scene scene = load_scene(path);
        scene.environment = sunset;
        for (Renderer* each : {&renderer, &plain}) each->update(scene, {.environment_map = false});
        const Camera camera = path.stem() == "hotel_room"
                                  ? Camera::look_at({8000, 1400, -10000}, {11000, 700, -7000}, {0, 1, 0}, 70)
                                  : Camera::framing(scene);
        const RenderOptions options{.size = {128, 128},
                                    .passes = {Pass::linear_color, Pass::depth, Pass::triangle, Pass::instance}};
        expect_same_picture(renderer.render(camera, options), plain.render(camera, options));
        ++count;
    }
    EXPECT_GT(count, 30);
}

}  // namespace
}  // namespace gridlight::test
