// Smooth counts, distances and colours.
#include <gmock/gmock.h>

#include <glm/gtc/color_space.hpp>
#include <set>

#include "fractal/exact.h"
#include "fractal/lanes.h"
#include "fractal/palettes.h"
#include "support/devices.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(FractalPictures);

std::vector<Escape> escapes_of(const Device& device, const FractalView& view, const FractalOptions& options) {
    Buffer<Escape> escapes(device, options.size.area());
    Fractal(device, view, options).measure(escapes);
    return escapes.download();
}

std::vector<Rgba8> picture_of(const Device& device, const FractalView& view, const FractalOptions& options) {
    return Fractal(device, view, options).picture().download();
}

double smooth(const Escape& escape) {
    return escape.count + double{escape.rest};
}

TEST_P(FractalPictures, AroundTheUnitDiscTheSmoothCountAndDistanceAreThoseOfTheFormula) {
    constexpr Size size{30, 20};
    constexpr double spacing = 4.0 / size.height;
    for (const Precision precision : {Precision::float32, Precision::float64}) {
        const std::vector<Escape> escapes =
            escapes_of(device, {.rotation = 40, .flipped = true, .julia = DecimalPoint{}},
                       {.size = size, .iterations = 300, .precision = precision});
        for (int pixel = 0; pixel < size.area(); ++pixel) {
            const glm::dvec2 from_middle = glm::dvec2(pixel % size.width, pixel / size.width) - glm::dvec2(14.5, 9.5);
            const double log_radius = std::log(length(from_middle) * spacing);
            const Escape& escape = escapes[pixel];
            EXPECT_NEAR(smooth(escape), log_radius < 0 ? 300 : 1 - std::log2(log_radius / std::log(625)), 1e-4);
            EXPECT_NEAR(escape.distance_x, from_middle.x * std::max(log_radius, 0.0), 1e-3);
            EXPECT_NEAR(escape.distance_y, from_middle.y * std::max(log_radius, 0.0), 1e-3);
        }
    }
}

TEST_P(FractalPictures, AtAnyDepthTheDistanceIsHowFarTheSmoothCountChangesByOneOverLn2) {
    Random random(9);
    const FractalView views[] = {wander(random, 3), wander(random, 25), {{"0", "1"}, "1e500", 30}, {{"-2"}, "1e350"}};
    for (const FractalView& view : views) {
        constexpr Size size{120, 80};
        const std::vector<Escape> escapes = escapes_of(device, view, {.size = size, .iterations = 4000});
        int compared = 0;
        for (int y = 1; y + 1 < size.height; ++y) {
            for (int x = 1; x + 1 < size.width; ++x) {
                const Escape* at = &escapes[y * size.width + x];
                const glm::dvec2 distance(at->distance_x, at->distance_y);
                if (length(distance) < 8) continue;
                const glm::dvec2 fall =
                    glm::dvec2(smooth(at[-1]) - smooth(at[1]), smooth(at[-size.width]) - smooth(at[size.width])) / 2.0;
                ASSERT_LT(length(fall / dot(fall, fall) / std::numbers::ln2 - distance), 0.05 * length(distance))
                    << view.zoom;
                ++compared;
            }
        }
        EXPECT_GT(compared, 100) << view.zoom;
    }
}

TEST_P(FractalPictures, TheSetIsBlackAndNothingElseIs) {
    const FractalView view{{"-0.7"}, "1.5"};
    const FractalOptions options{
        .size = {61, 35}, .iterations = 200, .precision = Precision::float64, .samples = 1, .shading = Shading::none};
    const std::vector<std::uint32_t> counts = counts_of(device, view, options);
    const std::vector<Rgba8> pixels = picture_of(device, view, options);
    for (std::size_t pixel = 0; pixel < pixels.size(); ++pixel) {
        ASSERT_EQ((pixels[pixel] == Rgba8{0, 0, 0, 255}), counts[pixel] == 200) << pixel;
    }
    EXPECT_THAT(picture_of(device, {.zoom = "100"}, {.size = {5, 3}}), testing::Each(Rgba8{0, 0, 0, 255}));
}

TEST_P(FractalPictures, APixelIsTheMeanLightOfItsSamples) {
    const FractalView view{{"-0.75", "0.1"}, "20"};
    const FractalOptions fine{.size = {63, 33}, .iterations = 300, .samples = 1, .shading = Shading::none};
    const std::vector<Rgba8> samples = picture_of(device, view, fine);
    const std::vector<Rgba8> pixels =
        picture_of(device, view, {.size = {21, 11}, .iterations = 300, .samples = 9, .shading = Shading::none});
    for (int pixel = 0; pixel < 21 * 11; ++pixel) {
        Vec3 light(0);
        for (int sample = 0; sample < 9; ++sample) {
            const Rgba8 code = samples[(pixel / 21 * 3 + sample / 3) * 63 + pixel % 21 * 3 + sample % 3];
            light += glm::convertSRGBToLinear(Vec3(code.r, code.g, code.b) / 255.0F) / 9.0F;
        }
        const Rgba8 code = pixels[pixel];
        ASSERT_LT(length(glm::convertLinearToSRGB(light) * 255.0F - Vec3(code.r, code.g, code.b)), 2) << pixel;
    }
}

TEST_P(FractalPictures, ThePaletteAdaptsSoThatLikeViewsLookAlike) {
    // Around i, the set repeats at scales of 4 + 4i, whose eighth power is 2^20.
    const FractalOptions options{.size = {40, 24}, .iterations = 4000};
    const std::vector<Rgba8> near = picture_of(device, {{"0", "1"}, "1e10"}, options);
    const std::vector<Rgba8> far = picture_of(Device::cpu(), {{"0", "1"}, "1.0715086071862673209e311"}, options);
    std::set<int> blues;
    for (std::size_t pixel = 0; pixel < near.size(); ++pixel) {
        ASSERT_NEAR(near[pixel].b, far[pixel].b, 2) << pixel;
        blues.insert(near[pixel].b);
    }
    EXPECT_GT(blues.size(), 60);
}

TEST_P(FractalPictures, AnOutlineDarkensOnlyWhatIsNearTheSet) {
    const FractalView view{{"0", "1"}, "30"};
    FractalOptions options{.size = {60, 40}, .iterations = 500, .samples = 1, .shading = Shading::none};
    const std::vector<Escape> escapes = escapes_of(device, view, options);
    const std::vector<Rgba8> flat = picture_of(device, view, options);
    options.shading = Shading::outline;
    const std::vector<Rgba8> outlined = picture_of(device, view, options);
    int darkened = 0;
    for (std::size_t pixel = 0; pixel < flat.size(); ++pixel) {
        const float distance = std::hypot(escapes[pixel].distance_x, escapes[pixel].distance_y);
        EXPECT_TRUE(distance < 1.01F || outlined[pixel] == flat[pixel]) << pixel;
        darkened += distance < 0.25F && outlined[pixel].r < flat[pixel].r * 0.9 ? 1 : 0;
    }
    EXPECT_GT(darkened, 20);
}

TEST(FractalColors, HighCountsKeepTheirFractions) {
    const std::vector<Vec4> palette = fractal::colors_of(Palette::tide);
    const auto green = [&](int base, int above, float rest) {
        const fractal::ColorJob job{.base_count = base, .gain = 1, .turns_an_octave = 0.2F, .palette = palette.data()};
        return scalar::escape::palette_color(job, base + above, rest).y;
    };
    EXPECT_EQ(green(900'000'001, 1, 0.25F), green(0, 1, 0.25F));
    EXPECT_NE(green(900'000'001, 1, 0.26F), green(0, 1, 0.25F));
}

}  // namespace
}  // namespace gridlight::test
