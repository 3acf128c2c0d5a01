// Colour encoding and texture filtering.
#include "shade/texture.h"

#include <gtest/gtest.h>

namespace gridlight::shade {
namespace {

const SrgbTables srgb;

TEST(Srgb, EveryCodeSurvivesARoundTrip) {
    for (int value = 0; value < 256; ++value) {
        const auto code = static_cast<std::uint8_t>(value);
        EXPECT_EQ(srgb.encode(srgb.decode({code, code, code, code})), (Rgba8{code, code, code, code}));
    }
}

TEST(Srgb, EncodingFollowsTheStandardsCurve) {
    for (int step = 0; step <= 100000; ++step) {
        const double light = step / 100000.0;
        const double exact = 255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055);
        ASSERT_NEAR(srgb.encode(Vec4(static_cast<float>(light))).r, exact, 0.55);
    }
    EXPECT_EQ(srgb.encode({-1, 7, NAN, 1}), (Rgba8{0, 255, 0, 255}));
}

TEST(Texture, WrapsAndBlendsInLinearLight) {
    Rgba8 texels[] = {{0, 0, 0, 255}, {255, 255, 255, 255}};
    const auto at = [&](float u, Wrap wrap) { return sample_level({texels, {2, 1}}, {u, 0.5F}, wrap, wrap, srgb).x; };
    EXPECT_FLOAT_EQ(at(0.25F, Wrap::repeat), 0);
    EXPECT_FLOAT_EQ(at(0.5F, Wrap::repeat), 0.5F);
    EXPECT_FLOAT_EQ(at(0, Wrap::repeat), 0.5F);
    EXPECT_FLOAT_EQ(at(-1.25F, Wrap::repeat), 1);
    EXPECT_FLOAT_EQ(at(-1.25F, Wrap::clamp), 0);
    EXPECT_FLOAT_EQ(at(1, Wrap::clamp), 1);
    EXPECT_FLOAT_EQ(at(1.25F, Wrap::mirror), 1);
    EXPECT_FLOAT_EQ(at(-0.375F, Wrap::mirror), 0.25F);
    for (const float wild : {NAN, INFINITY, -1e38F})
        EXPECT_TRUE(std::isfinite(at(wild, Wrap::repeat) + at(wild, Wrap::mirror)));
}

}  // namespace
}  // namespace gridlight::shade
