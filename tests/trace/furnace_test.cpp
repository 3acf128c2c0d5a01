// Scenes of uniform light, in which the answer follows from the conservation of energy.
#include "trace/tracing.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(Furnace);

const Environment white{};

/// From inside a cube.
const Camera inside = Camera::look_at({0.1, 0.2, 0.3}, {1, 0.5, -1}, {0, 1, 0}, 100);

Scene closed_box(float albedo, const DMat4& transform = DMat4(1)) {
    Scene scene{.environment = Environment{Vec3(1000)}};
    Material material = matte(Vec3(albedo));
    material.emissive = Vec3(1);
    add(scene, cube(), material);
    scene.instances[0].transform = transform;
    return scene;
}

TEST_P(Furnace, AWhiteBallOfAnyMaterialVanishes) {
    for (const float roughness : {0.0F, 0.2F, 0.5F, 1.0F}) {
        const Material materials[] = {
            {.name = "metal", .metallic = 1, .roughness = roughness},
            {.name = "plastic", .roughness = roughness},
            {.name = "half metal", .metallic = 0.5F, .roughness = roughness, .ior = 2.5F},
            {.name = "coated", .clearcoat = 1, .clearcoat_roughness = roughness},
            {.name = "cloth", .specular = 0, .sheen_color = Vec3(1), .sheen_roughness = roughness},
            {.name = "film", .roughness = roughness, .transmission = 1},
            {.name = "glass", .roughness = roughness, .transmission = 1, .thickness = 1},
        };
        for (const Material& material : materials) {
            const Camera filled{.kind = Camera::Kind::orthographic, .height = 1.6};
            EXPECT_TRUE(is_near(mean_light(device, ball_of(material, white), filled), DVec3(1), 0.012))
                << material.name << " of roughness " << roughness;
        }
    }
}

TEST_P(Furnace, NoMaterialGainsLightAtAGrazingAngle) {
    const Camera grazing = [] {
        Camera camera = Camera::look_at({0, -1, -0.95}, {0, 0, -1}, {0, 0, 1});
        camera.fov = 0.01;
        return camera;
    }();
    for (const float roughness : {0.0F, 0.1F, 0.3F, 1.0F}) {
        for (const Material& material :
             {Material{.metallic = 1, .roughness = roughness}, Material{.roughness = roughness, .clearcoat = 1},
              Material{.sheen_color = Vec3(1), .sheen_roughness = roughness},
              Material{.roughness = roughness, .transmission = 1, .thickness = 1}}) {
            Scene scene = wall_of(material);
            scene.environment = white;
            EXPECT_LT(mean_light(device, scene, grazing, 512).x, 1.015)
                << roughness << ", sheen " << material.sheen_color.x;
        }
    }
}

TEST_P(Furnace, AColouredBallLooksAsTheRasteriserDrawsIt) {
    const Material material{.base_color = {0.9F, 0.5F, 0.1F, 1},
                            .metallic = 0.4F,
                            .roughness = 0.6F,
                            .clearcoat = 0.5F,
                            .sheen_color = {0, 0.3F, 0.6F},
                            .sheen_roughness = 0.6F};
    const Scene scene = ball_of(material, white);
    const DVec3 drawn = mean_of(colors(device, scene, {.size = {32, 32}, .background = sky}));
    EXPECT_TRUE(is_near(mean_light(device, scene), drawn, 0.006));
}

TEST_P(Furnace, ANormalMapLosesNoLight) {
    for (const float metallic : {0.0F, 1.0F}) {
        Scene scene = wall_of({.metallic = metallic, .roughness = 0.1F, .normal_texture = {.texture = 0}},
                              {texture_of({240, 128, 190, 255})});
        scene.environment = white;
        EXPECT_TRUE(is_near(mean_light(device, scene), DVec3(1), 0.01)) << metallic;
    }
}

TEST_P(Furnace, AGlowingBoxSumsTheGeometricSeries) {
    EXPECT_TRUE(is_near(mean_light(device, closed_box(0.5F), inside), DVec3(2), 0.01));
    EXPECT_TRUE(is_near(mean_light(device, closed_box(0.85F), inside, 512), DVec3(1 / 0.15), 0.05));
}

TEST_P(Furnace, EachBounceAddsOneTermOfTheSeries) {
    for (const int bounces : {0, 1, 2}) {
        const auto pixels =
            traced(device, closed_box(0.5F), {.size = {8, 8}, .samples = 128, .bounces = bounces}, inside);
        EXPECT_NEAR(mean_of(pixels).x, 2 - std::pow(0.5, bounces), 0.01);
    }
}

TEST_P(Furnace, NoLightLeaksInAtAnyScaleOrDistance) {
    const DMat4 turn = glm::rotate(DMat4(1), 0.7, {1, 2, 3});
    for (const double scale : {1e-6, 1.0, 1e8}) {
        for (const double distance : {0.0, 1e7}) {
            const DMat4 move = glm::translate(DMat4(1), DVec3(distance * scale));
            Camera camera = inside;
            camera.pose[3] = move * glm::dvec4(DVec3(inside.pose[3]) * scale, 1);
            const Scene scene = closed_box(0.5F, move * glm::scale(turn, DVec3(scale)));
            EXPECT_TRUE(is_near(mean_light(device, scene, camera, 64), DVec3(2), 0.03)) << scale << " at " << distance;
        }
    }
}

TEST_P(Furnace, AbsurdScenesGiveFinitePictures) {
    Scene scene = still_life();
    Primitive degenerate = wall(2.5F);
    degenerate.normals.assign(4, Vec3(0));
    add_triangle(degenerate, Vec3(0, 0, -1), Vec3(0, 0, -1), Vec3(1, 1, -1));
    degenerate.normals.resize(7, Vec3(1e30F));
    degenerate.uv_sets.clear();
    add(scene, degenerate, {.emissive = Vec3(3e38F), .ior = 1, .transmission = 0.5F, .thickness = 1},
        placed_at({0.7F, 0, 0}));
    add(scene, cube(), {.emissive = Vec3(1), .ior = 0, .transmission = 1, .thickness = 1},
        placed_at({-0.5F, 0, -1}, {0.2F, 0.2F, 0}));
    add(scene, cube(), lamp(Vec3(1)), Mat4(0));
    scene.lights.push_back({.intensity = Vec3(3e38F), .position = {0, 0, -4}});
    for (const Vec4& pixel : traced(device, scene, {.size = {16, 16}, .samples = 16})) {
        ASSERT_TRUE(std::isfinite(pixel.x + pixel.y + pixel.z) && std::min({pixel.x, pixel.y, pixel.z}) >= 0);
        ASSERT_TRUE(pixel.w >= 0 && pixel.w <= 1);
    }
    EXPECT_TRUE(is_near(mean_light(device, {.environment = white}, front_view, 1), DVec3(1), 0));
}

}  // namespace
}  // namespace gridlight::test
