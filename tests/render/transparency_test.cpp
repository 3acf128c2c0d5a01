// Masked, blended and transmissive surfaces.
#include "render/scenes.h"
#include "support/random.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(Transparency);

/// Its alpha rises from 0 at the left of the view to 1 at the right.
Primitive fading_wall(float depth = 1) {
    Primitive mesh = wall(depth);
    mesh.colors = {{1, 1, 1, 0}, Vec4(1), {1, 1, 1, 0}, Vec4(1)};
    return mesh;
}

const Material glass{.roughness = 0, .transmission = 1};

TEST_P(Transparency, AMaskCutsColourDepthAndIdsAtItsCutoff) {
    for (const float transmission : {0.0F, 1e-6F}) {
        for (const int side : {10, 300}) {  // Its triangles are small, and large.
            Scene scene = dark_scene();
            add(scene, fading_wall(),
                {.emissive = {1, 0, 0},
                 .alpha_mode = AlphaMode::mask,
                 .alpha_cutoff = 0.3F,
                 .transmission = transmission});
            add(scene, wall(2), unlit({0, 1, 0, 1}));
            const Frame frame = render(device, scene, {.size = {side, side}});
            const std::vector<Vec4> pixels = frame.linear_color().download();
            const std::vector<float> depths = frame.depth().download();
            for (int pixel = 0; pixel < side * side; ++pixel) {
                const bool is_cut = pixel % side < side * 3 / 10;
                ASSERT_TRUE(is_near(pixels[pixel], is_cut ? Vec4(0, 1, 0, 1) : Vec4(1, 0, 0, 1))) << pixel;
                ASSERT_EQ(depths[pixel], is_cut ? 2 : 1);
            }
        }
    }
}

TEST_P(Transparency, ATexelThatEqualsTheCutoffIsKept) {
    for (const std::uint8_t code : {51, 102, 153, 204}) {
        const Material masked{.base_color_texture = {0}, .alpha_mode = AlphaMode::mask, .alpha_cutoff = code / 255.0F};
        EXPECT_EQ(color(device, wall_of(masked, {texture_of({0, 0, 0, code})})).w, 1);
        EXPECT_EQ(color(device, wall_of(masked, {texture_of({0, 0, 0, static_cast<std::uint8_t>(code - 1)})})).w, 0);
    }
}

TEST_P(Transparency, GlowingGlassAddsToAPlainBackgroundAndShowsOverNone) {
    const Scene scene = wall_of({.emissive = {1, 0, 0}, .specular = 0, .transmission = 1});
    RenderOptions options{.size = {1, 1}, .tone_map = ToneMap::none};
    EXPECT_EQ(render(device, scene, options).color().download()[0], (Rgba8{255, 0, 0, 255}));
    options.background = {Background::Kind::color, {0, 1, 0}};
    const Frame frame = render(device, scene, options);
    EXPECT_TRUE(is_near(frame.linear_color().download()[0], {1, 1, 0, 1}));
    EXPECT_EQ(frame.color().download()[0], (Rgba8{255, 255, 0, 255}));
}

TEST_P(Transparency, AFineCutOutKeepsItsAreaFromAfar) {
    Random random(1);
    Texture leaves{"", {256, 256}};
    for (int texel = 0; texel < 256 * 256; ++texel)
        leaves.texels.push_back(random.uniform(0, 1) < 0.25 ? Rgba8{0, 0, 0, 255} : Rgba8{});
    const Scene scene = wall_of(
        {.base_color_texture = {.texture = 0, .magnify = Filter::nearest}, .alpha_mode = AlphaMode::mask}, {leaves});
    double covered = 0;
    for (const Vec4 pixel : colors(device, scene, {.size = {16, 16}, .samples = 16})) covered += pixel.w / 256;
    EXPECT_NEAR(covered, 0.25, 0.03);
}

TEST_P(Transparency, AnyNumberOfLayersBlendsInTheOrderOfDepth) {
    Random random(2);
    for (const int count : {1, 3, 150}) {
        std::vector<std::pair<float, Vec4>> layers;
        Scene scene = dark_scene();
        for (int layer = 0; layer < count; ++layer) {
            const auto& [depth, tint] = layers.emplace_back(
                random.uniform(1, 9), Vec4(glm::abs(random.in_cube(1)), random.uniform(0, 1.0 / count)));
            add(scene, wall(depth), unlit(tint, AlphaMode::blend));
        }
        std::ranges::sort(layers, std::greater(), &std::pair<float, Vec4>::first);
        glm::dvec4 over(0);
        for (const auto& [depth, tint] : layers) over = glm::mix(over, glm::dvec4(Vec3(tint), 1), double{tint.w});
        // More layers than the first pool holds.
        for (const Vec4 pixel : colors(device, scene, {.size = {20, 20}})) {
            ASSERT_TRUE(is_near(pixel, {DVec3(over) / over.w, over.w}, 1e-4)) << count;
        }
    }
}

TEST_P(Transparency, CrossingSheetsChangePlacesWhereTheyCrossAndASolidHidesThem) {
    Scene scene = dark_scene();
    for (const float slope : {0.5F, -0.5F}) {
        Primitive sheet = wall(2);
        for (Vec3& position : sheet.positions) position.z += slope * position.x;
        add(scene, sheet, unlit(slope > 0 ? Vec4(1, 0, 0, 0.5) : Vec4(0, 1, 0, 0.5), AlphaMode::blend));
    }
    add(scene, wall(2.25F), unlit({0, 0, 1, 1}));
    const std::vector<Vec4> pixels = colors(device, scene, {.size = {4, 4}});
    EXPECT_TRUE(is_near(pixels[0], {0, 0.5, 0.5, 1}));
    EXPECT_TRUE(is_near(pixels[1], {0.25, 0.5, 0.25, 1}));
    EXPECT_TRUE(is_near(pixels[2], {0.5, 0.25, 0.25, 1}));
    EXPECT_TRUE(is_near(pixels[3], {0.5, 0, 0.5, 1}));
}

TEST_P(Transparency, ABlendedSurfaceHasDepthWhereverItShowsAndADecalLiesOnTop) {
    Scene scene = wall_of(unlit({0, 1, 0, 1}));
    scene.textures = {{"", {2, 1}, {{255, 0, 0, 0}, {255, 0, 0, 51}}}};
    add(scene, wall(), {.base_color_texture = {0}, .alpha_mode = AlphaMode::blend, .unlit = true});
    const Frame frame = render(device, scene, {.size = {2, 2}, .samples = 1});
    EXPECT_EQ(frame.instance().download(), (std::vector{0, 1, 0, 1}));
    EXPECT_TRUE(is_near(frame.linear_color().download()[1], {0.2, 0.8, 0, 1}));
}

TEST_P(Transparency, PanesOfGlassTintWhatIsBehindThemAndReflectTheRest) {
    Scene scene = wall_of(glass);
    scene.materials[0].base_color = {1, 0.5, 0.25, 1};
    add(scene, wall(2), glass);
    add(scene, wall(3), unlit(Vec4(0.5)));
    scene.environment = Environment{};
    const DVec3 expected = 0.04 + 0.96 * DVec3(1, 0.5, 0.25) * (0.04 + 0.96 * 0.5);
    EXPECT_TRUE(is_near(color(device, scene), {expected, 1}));
    EXPECT_EQ(render(device, scene, {.size = {1, 1}}).depth().download()[0], 1);
}

TEST_P(Transparency, GlassOverNothingLooksOnWhiteAsItWouldOverWhite) {
    for (const float thickness : {0.0F, 0.1F}) {
        Scene scene =
            wall_of({.base_color = {0.9, 0.5, 0.25, 1}, .roughness = 0, .transmission = 1, .thickness = thickness});
        const Vec4 alone = color(device, scene);
        const DVec3 expected = 0.96 * DVec3(0.9, 0.5, 0.25);
        EXPECT_NEAR(alone.w, 1 - expected.z, 2e-3);
        EXPECT_TRUE(is_near(glm::mix(Vec3(1), Vec3(alone), alone.w), expected));
        const RenderOptions options{.size = {1, 1}, .background = {Background::Kind::color, {0, 1, 0.5}}};
        EXPECT_TRUE(is_near(colors(device, scene, options)[0], {expected * DVec3(0, 1, 0.5), 1}));
    }
}

TEST_P(Transparency, ExposureMakesUpForTheLightOnGlassAndLeavesTheLinearColourAlone) {
    for (const Background background : {Background{}, Background{Background::Kind::color, {1, 0.5, 1}}}) {
        for (const float thickness : {0.0F, 0.1F}) {
            Scene scene =
                wall_of({.base_color = {1, 0.2, 0.2, 1}, .roughness = 0, .transmission = 1, .thickness = thickness});
            RenderOptions options{.size = {1, 1}, .background = background};
            scene.environment = Environment{};
            const Rgba8 expected = render(device, scene, options).color().download()[0];
            scene.environment = Environment{Vec3(1024)};
            const Vec4 unexposed = colors(device, scene, options)[0];
            options.exposure = -10;
            const Frame frame = render(device, scene, options);
            EXPECT_EQ(frame.color().download()[0], expected);
            EXPECT_EQ(frame.linear_color().download()[0], unexposed);
        }
    }
}

TEST_P(Transparency, AVolumeAbsorbsByItsThicknessInTheWorld) {
    Scene scene = dark_scene();
    add(scene, wall(0.5F),
        {.roughness = 0,
         .transmission = 1,
         .thickness = 1.5F,
         .attenuation_color = {1, 0.5, 0},
         .attenuation_distance = 1},
        glm::scale(Mat4(1), Vec3(2)));
    add(scene, wall(5), unlit(Vec4(1)));
    EXPECT_TRUE(is_near(color(device, scene), {0.96, 0.96 / 8, 0, 1}));
}

TEST_P(Transparency, AVolumeShiftsWhatIsBehindItBySnellsLaw) {
    // Behind a slab at 45 degrees is a wall whose red tells x.
    Scene scene = dark_scene();
    Primitive slab = wall(2);
    for (Vec3& position : slab.positions) position.z += position.x;
    add(scene, slab, {.roughness = 0, .specular = 0, .transmission = 1, .thickness = 0.5F});
    Primitive ruler = wall(5);
    ruler.colors = {{0, 0, 0, 1}, Vec4(1), {0, 0, 0, 1}, Vec4(1)};
    add(scene, ruler, unlit(Vec4(1)));
    const double shift = 0.5 * std::sin(pi / 4 - std::asin(std::sin(pi / 4) / 1.5));
    EXPECT_NEAR(colors(device, scene, {.size = {33, 33}})[33 * 33 / 2].x, (1 + shift) / 2, 2e-3);
}

TEST_P(Transparency, RoughGlassBlursUnlessItsIndexIsOne) {
    const auto contrast = [&](float roughness, float ior) {
        Scene scene = wall_of({.roughness = roughness, .ior = ior, .specular = 0, .transmission = 1},
                              {{"", {2, 1}, {{0, 0, 0, 255}, {255, 255, 255, 255}}}});
        add(scene, wall(2),
            {.base_color_texture = {.texture = 0, .magnify = Filter::nearest, .transform = glm::mat3x2(4)},
             .unlit = true});
        const std::vector<Vec4> pixels = colors(device, scene, {.size = {64, 64}});
        EXPECT_NEAR(pixels[32 * 64 + 28].x + pixels[32 * 64 + 35].x, 1, 0.01);
        return pixels[32 * 64 + 28].x - pixels[32 * 64 + 35].x;
    };
    EXPECT_NEAR(contrast(0, 1.5F), 1, 1e-3);
    EXPECT_NEAR(contrast(0.9F, 1), 1, 1e-3);
    EXPECT_NEAR(contrast(0.6F, 1.5F), 0.5, 0.4);
    EXPECT_NEAR(contrast(0.9F, 1.5F), 0, 0.01);
}

}  // namespace
}  // namespace gridlight::test
