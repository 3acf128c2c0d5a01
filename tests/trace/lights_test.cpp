// Each kind of light against its closed form, and whole scenes against Mitsuba.
#include "gridlight/load_scene.h"
#include "support/files.h"
#include "trace/tracing.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(TracedLights);

/// Behind the camera, 2 from the wall and facing it.
const Mat4 overhead = glm::rotate(placed_at({0, 0, 1}), static_cast<float>(pi), {0, 1, 0});

/// The form factor from a point to a square of side 2 that faces it from a distance.
double form_factor(double distance) {
    const double slope = 1 / std::hypot(distance, 1.0);
    return 4 / pi * slope * std::atan(slope);
}

TEST_P(TracedLights, ASquareLampGivesItsFormFactor) {
    Scene scene = wall_of(matte(Vec3(1)));
    add(scene, wall(0), lamp({1, 2, 4}), overhead);
    EXPECT_TRUE(is_near(mean_light(device, scene, narrow_view), DVec3(1, 2, 4) * form_factor(2), 0.003));
}

TEST_P(TracedLights, AMirroredLampLightsTheSameSide) {
    for (const float mirror : {1.0F, -1.0F}) {
        for (const float turn : {1.0F, -1.0F}) {
            Scene scene = wall_of(matte(Vec3(1)));
            add(scene, wall(0), lamp(Vec3(1), false), glm::scale(overhead, {mirror * turn, 1, turn}));
            EXPECT_NEAR(mean_light(device, scene, narrow_view).x, turn > 0 ? form_factor(2) : 0, 0.002);
        }
    }
}

TEST_P(TracedLights, ALampsTextureAndAlphaDimIt) {
    Scene scene = wall_of(matte(Vec3(1)), {{"", {2, 1}, {{255, 0, 255, 255}, {0, 0, 255, 255}}}});
    Material material = lamp(Vec3(1));
    material.emissive_texture = {.texture = 0, .magnify = Filter::nearest};
    material.alpha_mode = AlphaMode::blend;
    material.base_color.a = 0.5F;
    add(scene, wall(0), material, overhead);
    EXPECT_TRUE(is_near(mean_light(device, scene, narrow_view), DVec3(0.25, 0, 0.5) * form_factor(2), 0.002));
}

TEST_P(TracedLights, AnUnlitSurfaceShowsItsColourAndLightsOthers) {
    EXPECT_TRUE(is_near(mean_light(device, wall_of(unlit({0.2F, 0.4F, 0.6F, 1}))), {0.2, 0.4, 0.6}, 1e-6));
    Scene scene = wall_of(matte(Vec3(1)));
    add(scene, wall(0), unlit(Vec4(1)), overhead);
    EXPECT_NEAR(mean_light(device, scene, narrow_view).x, form_factor(2), 0.004);
}

TEST_P(TracedLights, PunctualLightsLightAsTheyDoInTheRasteriser) {
    Scene scene = wall_of(matte({1, 0.5F, 0.25F}));
    scene.lights = {{.intensity = {3, 0, 1}, .position = {0.5, 0, 0}, .range = 3},
                    {.kind = Light::Kind::spot, .intensity = Vec3(9), .position = {0, 0.3, 1}, .outer_cone = 0.5F},
                    {.kind = Light::Kind::directional, .direction = {1, 1, -1}},
                    {.position = {0, 0, -2}}};
    EXPECT_TRUE(is_near(mean_light(device, scene), DVec3(mean_of(colors(device, scene, {.size = {64, 64}}))), 0.003));
}

TEST_P(TracedLights, AMirrorShowsAPunctualLightAsItDoesInTheRasteriser) {
    Scene scene = wall_of({.metallic = 1, .roughness = 0});
    scene.lights = {{.kind = Light::Kind::directional, .direction = {0.004F, 0, -1}}};
    EXPECT_NEAR(mean_light(device, scene, front_view, 1).x / color(device, scene).x, 1, 0.005);
}

TEST_P(TracedLights, AllKindsOfLightAddUp) {
    // The sky is bright only on one side of the wall's normal, and the lamp hides as much of each side.
    Scene scene = wall_of(matte(Vec3(1)));
    scene.environment = Environment{.size = {64, 64}, .map = std::vector(64 * 64, Vec3(0))};
    std::fill_n(scene.environment->map.begin(), 64 * 32, Vec3(2, 0, 0));
    add(scene, wall(0), lamp({0, 1, 0}), overhead);
    scene.lights = {{.intensity = {0, 0, pi}, .position = {0, 0, 0}}};
    EXPECT_TRUE(is_near(mean_light(device, scene, narrow_view, 1024), {1 - form_factor(2), form_factor(2), 1}, 0.005));
}

TEST_P(TracedLights, ASmallSunInATurnedMapLeavesLittleNoise) {
    constexpr Size size{256, 128};
    constexpr int column = 150, row = 40;
    Scene scene = wall_of(matte(Vec3(1)));
    scene.environment = Environment{.size = size,
                                    .map = std::vector(size.area(), Vec3(0)),
                                    .rotation = Mat3(glm::rotate(Mat4(1), -0.6F, {0, 1, 0}))};
    scene.environment->map[row * size.width + column] = Vec3(1e4F);
    const double azimuth = 2 * pi * ((column + 0.5) / size.width - 0.5) + 0.6,
                 from_top = pi * (row + 0.5) / size.height;
    const double solid_angle = 2 * pi * pi * std::sin(from_top) / static_cast<double>(size.area());
    const double expected = 1e4 * solid_angle * std::sin(from_top) * std::sin(azimuth) / pi;
    const std::vector<Vec4> pixels = traced(device, scene, {.size = {8, 8}, .samples = 256});
    EXPECT_NEAR(mean_of(pixels).x, expected, 0.01 * expected);
    for (const Vec4& pixel : pixels) EXPECT_NEAR(pixel.x, expected, 0.12 * expected);
}

TEST_P(TracedLights, ASurfaceShadowsByItsAlphaAndFromBothSides) {
    const auto light_behind = [&](const Material& blocker) {
        Scene scene = wall_of(matte(Vec3(1)));
        scene.lights = {{.kind = Light::Kind::directional, .intensity = Vec3(pi)}};
        add(scene, wall(-1), blocker);
        return mean_of(traced(device, scene, {.size = {4, 4}, .samples = 256, .bounces = 1})).x;
    };
    EXPECT_EQ(light_behind({.double_sided = false}), 0);
    EXPECT_NEAR(light_behind({.base_color = {1, 1, 1, 0.3F}, .alpha_mode = AlphaMode::blend}), 0.7, 0.01);
    EXPECT_NEAR(light_behind({.base_color = {1, 1, 1, 0.3F}, .alpha_mode = AlphaMode::mask}), 1, 1e-5);
    EXPECT_EQ(light_behind({.base_color = {1, 1, 1, 0.6F}, .alpha_mode = AlphaMode::mask}), 0);
}

TEST_P(TracedLights, ASmallThingKeepsItsShadowOnAVastGround) {
    Scene scene = dark_scene();
    add(scene, wall(0), matte(Vec3(1)), placed_at({3e6F, 1e6F, -1}, Vec3(1e7F)));
    add(scene, wall(0), matte(Vec3(0)), placed_at({0, 0, 0.01F}, Vec3(0.5F)));
    scene.lights = {{.kind = Light::Kind::directional, .intensity = Vec3(pi)}};
    const std::vector<Vec4> pixels = traced(device, scene, {.size = {4, 4}, .samples = 64});
    for (int pixel = 0; pixel < 16; ++pixel) {
        const bool is_shadowed = pixel == 5 || pixel == 6 || pixel == 9 || pixel == 10;
        EXPECT_NEAR(pixels[pixel].x, is_shadowed ? 0 : 1, 0.02) << pixel;
    }
}

TEST_P(TracedLights, AMeshFarFromItsOwnOriginKeepsACloseShadow) {
    constexpr float far = 1e5F;
    Scene scene = dark_scene();
    add(scene, wall(far + 0.125F), matte(Vec3(1)));
    add(scene, wall(far), {.double_sided = false}, glm::scale(placed_at({0, 0, -2 * far}), {1, 1, -1}));
    scene.lights = {{.kind = Light::Kind::directional, .intensity = Vec3(pi)}};
    EXPECT_EQ(mean_light(device, scene, narrow_view, 4).x, 0);
    scene.instances.pop_back();
    EXPECT_NEAR(mean_light(device, scene, narrow_view, 4).x, 1, 1e-5);
}

struct CornellBox {
    const char* file;
    Camera camera;
    DVec3 regions[16];
};

// Mitsuba 3.9.1's means of 4x4 regions, as `bench/trace/mitsuba_peer.py agree` prints them.
// clang-format off
const CornellBox cornell_boxes[] = {
    {"CornellBox-Original.obj", Camera::look_at({0, 1, 3.4}, {0, 1, 0}), {
    {0.14524, 0.03298, 0.00834}, {1.47750, 1.01472, 0.32915}, {1.39204, 0.97671, 0.31414}, {0.05713, 0.06934, 0.00830},
    {0.22521, 0.03502, 0.00946}, {0.22683, 0.13603, 0.03916}, {0.24014, 0.17127, 0.04646}, {0.07379, 0.11238, 0.01160},
    {0.13310, 0.01951, 0.00522}, {0.07666, 0.04182, 0.01091}, {0.16740, 0.12266, 0.03268}, {0.05871, 0.08888, 0.00952},
    {0.10117, 0.03207, 0.00925}, {0.12038, 0.06854, 0.02018}, {0.01486, 0.00645, 0.00171}, {0.04850, 0.06200, 0.00852},
    }},
    {"CornellBox-Sphere.obj", Camera::look_at({0, 0.8, 3}, {0, 0.8, 0}), {
    {0.07794, 0.03079, 0.03110}, {0.99969, 0.96421, 0.95624}, {0.95570, 0.93006, 0.92679}, {0.04694, 0.03354, 0.05038},
    {0.13797, 0.03528, 0.03308}, {0.16319, 0.12746, 0.12585}, {0.15123, 0.12928, 0.13374}, {0.05875, 0.04581, 0.09179},
    {0.14122, 0.02773, 0.02524}, {0.20680, 0.17503, 0.17952}, {0.15686, 0.13655, 0.14495}, {0.07756, 0.06422, 0.10401},
    {0.13300, 0.07514, 0.07247}, {0.16081, 0.13465, 0.13375}, {0.11558, 0.09846, 0.11080}, {0.15899, 0.14144, 0.15577},
    }},
};
// clang-format on

TEST_P(TracedLights, TheCornellBoxesAgreeWithMitsuba) {
    GRIDLIGHT_SKIP_WITHOUT_DATA();
    for (const CornellBox& box : cornell_boxes) {
        Scene scene = load_scene(data_folder() / "scenes/meshes/cornell" / box.file);
        scene.environment = Environment{Vec3(0)};
        const auto pixels = traced(device, scene, {.size = {4, 4}, .samples = 1 << 15, .background = sky}, box.camera);
        // Both tolerances are about four standard errors.
        DVec3 mean_ratio(0);
        for (std::size_t region = 0; region < pixels.size(); ++region) {
            const DVec3 ratio = DVec3(pixels[region]) / box.regions[region];
            EXPECT_TRUE(is_near(ratio, DVec3(1), 0.12)) << box.file << ", " << region;
            mean_ratio += ratio / 16.0;
        }
        EXPECT_TRUE(is_near(mean_ratio, DVec3(1), 0.02)) << box.file;
    }
}

}  // namespace
}  // namespace gridlight::test
