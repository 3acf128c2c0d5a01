// Materials against the specifications' formulas, and in a furnace.
#include "render/reference_bsdf.h"
#include "support/random.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(Materials);

Camera view_from(DVec3 direction) {
    return Camera::look_at(DVec3(0, 0, -1) + direction, {0, 0, -1});
}

Light sun_from(DVec3 direction) {
    return {.kind = Light::Kind::directional, .direction = -direction};
}

Material random_material(Random& random) {
    const auto share = [&] { return static_cast<float>(random.uniform(0, 1)); };
    const auto or_none = [&](float value) { return share() < 0.5F ? value : 0; };
    const auto tint = [&] { return Vec3{share(), share(), share()}; };
    const auto roughness = [&] { return static_cast<float>(random.uniform(0.3, 1)); };
    return {.base_color = {tint(), 1},
            .metallic = or_none(share()),
            .roughness = roughness(),
            .ior = or_none(1 + share()),
            .specular = share(),
            .specular_color = 2.0F * tint(),
            .clearcoat = or_none(share()),
            .clearcoat_roughness = roughness(),
            .sheen_color = tint() * or_none(1),
            .sheen_roughness = roughness()};
}

TEST_P(Materials, UnderASunTheyFollowTheSpecification) {
    Random random(1);
    const auto direction = [&] { return glm::normalize(DVec3(random.uniform(-2, 2), random.uniform(-2, 2), 1)); };
    Renderer renderer(device, {.environment = Environment{}});
    for (int round = 0; round < 100; ++round) {
        const Material material = random_material(random);
        const DVec3 view = direction(), light = direction();
        Scene scene = wall_of(material);
        scene.lights = {sun_from(light)};
        renderer.update(scene);
        const RenderOptions options{.size = {1, 1}, .passes = {Pass::linear_color}, .samples = 1};
        const DVec3 seen = renderer.render(view_from(view), options).linear_color().download()[0];
        const DVec3 expected = reference_bsdf(material, view, light) * light.z;
        // Only a sheen's albedo comes from a table.
        ASSERT_TRUE(is_near(seen, expected, greatest(expected) * (material.sheen_color == Vec3(0) ? 1e-4 : 0.01)))
            << round;
    }
}

TEST_P(Materials, EachTextureGivesItsOwnChannels) {
    constexpr Rgba8 texel{51, 153, 204, 102};
    const Vec3 decoded(0.033105, 0.318547, 0.603827);
    const TextureBinding map{0};
    const Material textured{.base_color_texture = map,
                            .metallic = 1,
                            .roughness = 1,
                            .metallic_roughness_texture = map,
                            .occlusion_texture = map,
                            .occlusion_strength = 0.5F,
                            .emissive = Vec3(0.5),
                            .emissive_texture = map,
                            .specular_texture = map,
                            .specular_color = Vec3(9),
                            .specular_color_texture = map,
                            .clearcoat = 1,
                            .clearcoat_texture = map,
                            .clearcoat_roughness = 0.5F,
                            .clearcoat_roughness_texture = map,
                            .sheen_color = Vec3(1),
                            .sheen_color_texture = map,
                            .sheen_roughness = 1,
                            .sheen_roughness_texture = map,
                            .transmission = 1,
                            .transmission_texture = map,
                            .thickness = 1,
                            .thickness_texture = map,
                            .attenuation_color = Vec3(0.5),
                            .attenuation_distance = 1};
    const Material plain{.base_color = {decoded, 1},
                         .metallic = 0.8F,
                         .roughness = 0.6F,
                         .emissive = decoded * 0.5F,
                         .specular = 0.4F,
                         .specular_color = decoded * 9.0F,
                         .clearcoat = 0.2F,
                         .clearcoat_roughness = 0.3F,
                         .sheen_color = decoded,
                         .sheen_roughness = 0.4F,
                         .transmission = 0.2F,
                         .thickness = 0.6F,
                         .attenuation_color = Vec3(0.5),
                         .attenuation_distance = 1};
    const auto seen = [&](const Material& material, float ambient) {
        Scene scene = wall_of(material, {texture_of(texel)});
        add(scene, wall(1.01F), unlit(Vec4(1)));
        scene.environment = Environment{Vec3(ambient)};
        scene.lights = {sun_from({-1, 0.2, 1})};
        return color(device, scene, view_from({1, 0, 1}));
    };
    // Occlusion takes the environment's light down to 0.6, and no other.
    EXPECT_TRUE(is_near(seen(textured, 1), seen(plain, 0.6F), 1e-3));
}

TEST_P(Materials, WhiteOnesVanishInAFurnace) {
    for (const float roughness : {0.0F, 0.3F, 1.0F}) {
        for (const Material& material :
             {Material{.roughness = roughness}, Material{.metallic = 1, .roughness = roughness},
              Material{.roughness = roughness,
                       .ior = 2.4F,
                       .specular = 0.5F,
                       .clearcoat = 1,
                       .clearcoat_roughness = roughness},
              Material{.sheen_color = Vec3(1), .sheen_roughness = roughness},
              Material{.roughness = roughness, .transmission = 1},
              Material{.roughness = roughness, .transmission = 0.7F, .thickness = 1}}) {
            const RenderOptions options{.size = {16, 16}, .background = {Background::Kind::environment}};
            for (const Vec4 pixel : colors(device, ball_of(material, {.color = {1, 2, 0.5}}), options)) {
                ASSERT_TRUE(is_near(pixel, {1, 2, 0.5, 1}, 4e-3)) << roughness;
            }
        }
    }
}

TEST_P(Materials, InAFurnaceALobeReflectsItsIntegral) {
    for (const double cosine : {0.2, 0.6, 1.0}) {
        for (const float roughness : {0.4F, 0.7F, 1.0F}) {
            const DVec3 view(std::sqrt(1 - cosine * cosine), 0, cosine);
            const auto seen = [&](const Material& material) {
                Scene scene = wall_of(material);
                scene.environment = Environment{Vec3(1)};
                return color(device, scene, view_from(view)).x;
            };
            // A dark surface loses next to nothing between microfacets.
            const double gloss = hemisphere_integral([&](DVec3 light) {
                const double grazing = schlick(glm::dot(view, glm::normalize(view + light)));
                return reference_ggx(roughness, view, light) * (0.04 + 0.96 * grazing);
            });
            EXPECT_NEAR(seen({.base_color = {0, 0, 0, 1}, .roughness = roughness}), gloss, 0.08 * gloss)
                << cosine << " " << roughness;
            EXPECT_NEAR(
                seen({.base_color = {0, 0, 0, 1}, .specular = 0, .sheen_color = Vec3(1), .sheen_roughness = roughness}),
                hemisphere_integral([&](DVec3 light) { return reference_sheen(roughness, view, light); }), 0.01);
        }
    }
}

TEST_P(Materials, AMatteSurfaceShowsItsColourAndAMirrorItsTint) {
    for (const Material& material : {Material{.base_color = {0.2, 0.5, 0.8, 1}, .specular = 0},
                                     Material{.base_color = {0.2, 0.5, 0.8, 1}, .metallic = 1, .roughness = 0}}) {
        Scene scene = wall_of(material);
        scene.environment = Environment{Vec3(2)};
        EXPECT_TRUE(is_near(color(device, scene), {0.4, 1, 1.6, 1}));
    }
}

TEST_P(Materials, EmissionPassesOneAndUnlitIgnoresAllLight) {
    EXPECT_TRUE(is_near(color(device, wall_of({.emissive = {16, 0.5, 0}})), {16, 0.5, 0, 1}));
    EXPECT_TRUE(is_near(color(device, wall_of({.emissive = Vec3(1), .clearcoat = 1})), {0.96, 0.96, 0.96, 1}));
    Scene scene = wall_of({.base_color = {1, 0.2, 0, 1}, .emissive = Vec3(1), .unlit = true});
    scene.environment = Environment{Vec3(5)};
    scene.lights = {sun_from({0, 0, 1})};
    EXPECT_TRUE(is_near(color(device, scene), {1, 0.2, 0, 1}));
}

TEST_P(Materials, AClearcoatKeepsItsOwnNormal) {
    Scene scene = wall_of(
        {.base_color = {0, 0, 0, 1}, .normal_texture = {0}, .specular = 0, .clearcoat = 1, .clearcoat_roughness = 0.2F},
        {texture_of({204, 128, 230, 255})});
    scene.lights = {sun_from({0, 0, 1})};
    EXPECT_NEAR(color(device, scene).x, 0.04 * reference_ggx(0.2, {0, 0, 1}, {0, 0, 1}), 1e-3);
    scene.materials[0].clearcoat_normal_texture = {0};
    EXPECT_LT(color(device, scene).x, 1e-3);
}

TEST_P(Materials, RoughGlassPassesALightBehindItAsItsMirrorImage) {
    Scene scene = wall_of({.base_color = {1, 0.5, 0, 1}, .roughness = 0.5F, .transmission = 1});
    const DVec3 mirrored = glm::normalize(DVec3(0.3, 0, 1));
    scene.lights = {sun_from(mirrored * DVec3(1, 1, -1))};
    const RenderOptions options{.size = {1, 1}, .samples = 1, .background = {Background::Kind::environment}};
    const double passed = 0.96 * reference_ggx(0.5, {0, 0, 1}, mirrored) * mirrored.z;
    EXPECT_TRUE(is_near(colors(device, scene, options)[0], {passed, passed / 2, 0, 1}));
}

}  // namespace
}  // namespace gridlight::test
