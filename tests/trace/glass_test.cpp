// What shows through glass and alpha, against the laws of Snell, Fresnel and Beer.
#include "trace/tracing.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(TracedGlass);

const Material solid_glass{.roughness = 0, .transmission = 1, .thickness = 1};
const Material pane{.base_color = {1, 0.5F, 0.25F, 1}, .roughness = 0, .transmission = 1};

/// Half a unit thick, across the front view.
const Mat4 slab = placed_at({0, 0, -2}, {50, 50, 0.25F});

/// At 60 degrees to the slab's normal, towards its middle.
Camera slanting() {
    Camera camera = Camera::look_at({-std::sqrt(3.0), 0, -0.75}, {0, 0, -1.75});
    camera.fov = 0.01;
    return camera;
}

TEST_P(TracedGlass, ASlabAbsorbsByBeersLawOnEveryCrossing) {
    Material glass = solid_glass;
    glass.attenuation_color = {1, 0.25F, 0.01F};
    glass.attenuation_distance = 1;
    Scene scene = wall_of(lamp(Vec3(1)));
    scene.instances[0].transform = placed_at({0, 0, -3});
    add(scene, cube(), glass, slab);
    const DVec3 left(1, 0.5, 0.1);
    EXPECT_TRUE(
        is_near(mean_light(device, scene, narrow_view), 0.96 * 0.96 * left / (1.0 - 0.04 * 0.04 * left * left)));
}

TEST_P(TracedGlass, WhatIsInsideAVolumeIsSeenThroughIt) {
    Material glass = solid_glass;
    glass.attenuation_color = Vec3(0.5F);
    glass.attenuation_distance = 0.25F;
    Scene scene = dark_scene();
    add(scene, wall(2), lamp(Vec3(1)));
    add(scene, cube(), glass, slab);
    EXPECT_NEAR(mean_light(device, scene, narrow_view).x, 0.96 * 0.5, 0.002);
}

TEST_P(TracedGlass, ASlabShiftsARayBySnellsLawAndPassesWhatFresnelsDo) {
    const double sine = std::sqrt(0.75) / 1.5, cosine = std::sqrt(1 - sine * sine);
    const double across = (0.5 - 1.5 * cosine) / (0.5 + 1.5 * cosine), along = (0.75 - cosine) / (0.75 + cosine);
    const double passing = 1 - (across * across + along * along) / 2;
    Scene scene = dark_scene();
    add(scene, cube(), solid_glass, slab);
    add(scene, wall(0), lamp(Vec3(1)), placed_at({0.5 * sine / cosine + 0.25 * std::sqrt(3.0), 0, -2.5F}, Vec3(0.02F)));
    EXPECT_NEAR(mean_light(device, scene, slanting()).x, passing * passing, 0.004);
}

TEST_P(TracedGlass, LampsAndTheSunShineThroughPanes) {
    const auto light_of = [&](Scene scene, int panes) {
        for (int index = 0; index < panes; ++index) add(scene, wall(-1.0F - static_cast<float>(index)), pane);
        return DVec3(mean_of(traced(device, scene, {.size = {8, 8}, .samples = 256, .bounces = 1}, narrow_view)));
    };
    Scene sunlit = wall_of(matte(Vec3(1))), lamplit = sunlit;
    sunlit.lights = {{.kind = Light::Kind::directional, .intensity = Vec3(pi)}};
    add(lamplit, wall(-9), lamp(Vec3(80)));
    const DVec3 passing = 0.96 * DVec3(pane.base_color);
    EXPECT_TRUE(is_near(light_of(sunlit, 1), passing, 0.005));
    EXPECT_TRUE(is_near(light_of(sunlit, 2), passing * passing, 0.01));
    EXPECT_TRUE(is_near(light_of(lamplit, 1), passing * light_of(lamplit, 0), 0.01));
}

TEST_P(TracedGlass, ALightThatBothStrategiesFindThroughAPaneCountsOnce) {
    Scene scene = wall_of(matte(Vec3(1)));
    add(scene, wall(-0.5F), lamp(Vec3(1)), placed_at({0, 0, 0}, {3, 3, 1}));
    const DVec3 open = mean_light(device, scene, narrow_view);
    Material tinted = pane;
    tinted.specular = 0;
    add(scene, wall(-0.4F), tinted, placed_at({0, 0, 0}, {3, 3, 1}));
    EXPECT_TRUE(is_near(mean_light(device, scene, narrow_view), open * DVec3(pane.base_color), 0.006));
}

TEST_P(TracedGlass, AlphaIsTheShareThatIsCovered) {
    Scene scene = wall_of(unlit({1, 0, 0, 0.25F}, AlphaMode::blend));
    add(scene, wall(2), unlit({0, 0, 1, 0.5F}, AlphaMode::blend));
    EXPECT_TRUE(is_near(traced(device, scene, {.size = {1, 1}, .samples = 1 << 14})[0], {0.4, 0, 0.6, 0.625}, 0.01));

    Scene edge = wall_of(lamp(Vec3(20)));
    edge.instances[0].transform = placed_at({1.5F, 0, 0});
    EXPECT_TRUE(is_near(traced(device, edge, {.size = {1, 1}, .samples = 64})[0], {20, 20, 20, 0.25}, 1e-4));
}

TEST_P(TracedGlass, APaneOverEachBackgroundLooksAsTheRasteriserDrawsIt) {
    Scene scene = wall_of(pane);
    scene.environment = Environment{Vec3(2)};
    for (const Background& background : {Background{}, sky, Background{Background::Kind::color, {0.1F, 0.9F, 0.4F}}}) {
        const Vec4 drawn = colors(device, scene, {.size = {1, 1}, .background = background})[0];
        EXPECT_TRUE(is_near(traced(device, scene, {.size = {1, 1}, .samples = 4096, .background = background})[0],
                            drawn, 0.004));
    }
}

}  // namespace
}  // namespace gridlight::test
