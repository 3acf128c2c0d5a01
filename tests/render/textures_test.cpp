// How textures are addressed and filtered.
#include "render/scenes.h"
#include "support/random.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(Textures);

constexpr Rgba8 black{0, 0, 0, 255}, white{255, 255, 255, 255};
const Texture black_and_white{"", {2, 1}, {black, white}};

Scene poster(const Texture& texture, TextureBinding binding = {}) {
    binding.texture = 0;
    return wall_of({.base_color_texture = binding, .unlit = true}, {texture});
}

/// The red at one UV, without any footprint.
float red_at(const Device& device, const Texture& texture, Vec2 uv, TextureBinding binding) {
    binding.transform = {Vec2(0), Vec2(0), uv};
    return color(device, poster(texture, binding)).x;
}

template <class IsWhite>
Texture pattern(Size size, const IsWhite& is_white) {
    Texture texture{"", size};
    for (int texel = 0; texel < size.area(); ++texel) {
        texture.texels.push_back(is_white(texel % size.width, texel / size.width) ? white : black);
    }
    return texture;
}

TEST_P(Textures, EveryCodeComesBackAsItWentInWithRowZeroAtTheTop) {
    Texture codes{"", {16, 16}};
    for (int code = 0; code < 256; ++code) {
        codes.texels.push_back({static_cast<std::uint8_t>(code), static_cast<std::uint8_t>(255 - code), 7, 255});
    }
    const RenderOptions options{.size = {16, 16}, .samples = 1, .tone_map = ToneMap::none};
    EXPECT_TRUE(render(device, poster(codes), options).color().download() == codes.texels);
}

TEST_P(Textures, FactorTextureAndVertexColoursMultiply) {
    Scene scene = poster({"", {2, 2}, {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {188, 188, 188, 0}}});
    scene.materials[0].base_color = {0.5, 1, 1, 1};
    scene.meshes[0].primitives[0].colors.assign(4, {1, 0.25, 1, 0.5});
    const Frame frame = render(device, scene, {.size = {2, 2}, .samples = 1});
    const Vec4 expected[] = {{0.5, 0, 0, 1}, {0, 0.25, 0, 1}, {0, 0, 1, 1}, {0.2514, 0.1257, 0.5029, 1}};
    for (int pixel = 0; pixel < 4; ++pixel) {
        EXPECT_TRUE(is_near(frame.linear_color().download()[pixel], expected[pixel]));
        EXPECT_TRUE(is_near(frame.albedo().download()[pixel], Vec3(expected[pixel])));
    }
}

TEST_P(Textures, TheyWrapAndBlendInLinearLight) {
    const auto at = [&](float u, Wrap wrap) { return red_at(device, black_and_white, {u, 0.5F}, {.wrap_u = wrap}); };
    EXPECT_NEAR(at(0.25F, Wrap::repeat), 0, 1e-5);
    EXPECT_NEAR(at(0.5F, Wrap::repeat), 0.5F, 1e-5);
    EXPECT_NEAR(at(0, Wrap::repeat), 0.5F, 1e-5);
    EXPECT_NEAR(at(-1.25F, Wrap::repeat), 1, 1e-5);
    EXPECT_NEAR(at(-1.25F, Wrap::clamp), 0, 1e-5);
    EXPECT_NEAR(at(1, Wrap::clamp), 1, 1e-5);
    EXPECT_NEAR(at(1.25F, Wrap::mirror), 1, 1e-5);
    EXPECT_NEAR(at(-0.375F, Wrap::mirror), 0.25F, 1e-5);
    EXPECT_NEAR(at(-3e38F, Wrap::mirror), 0.5, 0.5);
    const Texture upright{"", {1, 2}, {black, white}};
    EXPECT_NEAR(red_at(device, upright, {0, 1.125F}, {}), 0.25F, 1e-5);
    EXPECT_NEAR(red_at(device, upright, {0, 1.125F}, {.wrap_v = Wrap::clamp}), 1, 1e-5);
}

TEST_P(Textures, NearestFilteringBlendsNothing) {
    EXPECT_EQ(red_at(device, black_and_white, {0.49F, 0}, {.magnify = Filter::nearest}), 0);
    EXPECT_EQ(red_at(device, black_and_white, {0.51F, 0}, {.magnify = Filter::nearest}), 1);
    const Scene scene = poster(black_and_white, {.minify = Filter::nearest, .transform = glm::mat3x2(37.3F)});
    for (const Vec4 pixel : colors(device, scene, {.size = {9, 9}, .samples = 1}))
        EXPECT_EQ(pixel.x * (1 - pixel.x), 0);
}

TEST_P(Textures, EachReadsItsOwnUvSet) {
    Scene scene =
        wall_of({.base_color = {0, 0, 0, 1}, .emissive = Vec3(1), .emissive_texture = {.texture = 0, .uv_set = 2}},
                {black_and_white});
    scene.meshes[0].primitives[0].uv_sets = {std::vector(4, Vec2(0.25)), {}, std::vector(4, Vec2(0.625))};
    EXPECT_NEAR(color(device, scene).x, 0.75, 1e-3);
}

TEST_P(Textures, FromAfarAnyPictureFadesToItsMeanLight) {
    Random random(1);
    for (const Size size : {Size{64, 64}, {37, 5}, {3, 100}}) {
        const Texture noise = pattern(size, [&](int, int) { return random.uniform(0, 1) < 0.3; });
        const double mean = static_cast<double>(std::ranges::count(noise.texels, white)) / size.area();
        for (const Vec4 pixel : colors(device, poster(noise, {.transform = glm::mat3x2(100)}), {.size = {5, 5}})) {
            ASSERT_NEAR(pixel.x, mean, 2e-3);
        }
    }
}

TEST_P(Textures, ASqueezedPictureBlursOnlyAlongTheSqueeze) {
    // Each pixel covers one texel of the width, and 8 of the height.
    const RenderOptions options{.size = {16, 16}, .samples = 1};
    const TextureBinding squeezed{.transform = {Vec2(1, 0), Vec2(0, 8), Vec2(0)}};
    const std::vector<Vec4> upright =
        colors(device, poster(pattern({16, 16}, [](int x, int) { return x % 2 == 1; }), squeezed), options);
    const std::vector<Vec4> level =
        colors(device, poster(pattern({16, 16}, [](int, int y) { return y % 2 == 1; }), squeezed), options);
    for (int pixel = 0; pixel < 256; ++pixel) {
        ASSERT_NEAR(upright[pixel].x, pixel % 2, 1e-3);
        ASSERT_NEAR(level[pixel].x, 0.5, 1e-3);
    }
}

}  // namespace
}  // namespace gridlight::test
