// Where pixels lie, what is chosen for a view, and what is refused.
#include <gmock/gmock.h>

#include <numbers>

#include "fractal/exact.h"
#include "support/devices.h"
#include "support/errors.h"

namespace gridlight::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

GRIDLIGHT_DEVICE_SUITE(FractalViews);

TEST_P(FractalViews, PointsWithKnownOrbitsHaveTheirCounts) {
    // The pixels are -2, -1, 0, 1, 2 and 3. The orbit of 1 is 1, 2, 5.
    const FractalView row = FractalView::between({"-2.5", "-0.5"}, {"3.5", "0.5"});
    for (const Precision precision : {Precision::automatic, Precision::float32, Precision::float64}) {
        for (const std::uint32_t limit : {50, 5000}) {
            EXPECT_THAT(counts_of(device, row, {.size = {6, 1}, .iterations = limit, .precision = precision}),
                        ElementsAre(limit, limit, limit, 3, 2, 1));
        }
        EXPECT_THAT(counts_of(device, row, {.size = {6, 1}, .iterations = 1, .precision = precision}),
                    testing::Each(1));
    }
    FractalView disc = row;
    disc.julia = DecimalPoint{};
    EXPECT_THAT(counts_of(device, disc, {.size = {6, 1}, .iterations = 500}), ElementsAre(1, 500, 500, 500, 1, 0));
}

TEST_P(FractalViews, TheImaginaryAxisPointsUpUnlessFlipped) {
    // The pixels are 3i, 2i and i.
    FractalView view = FractalView::between({"-1", "0.5"}, {"1", "3.5"});
    EXPECT_THAT(counts_of(device, view, {.size = {1, 3}, .iterations = 9}), ElementsAre(1, 2, 9));
    view.flipped = true;
    EXPECT_THAT(counts_of(device, view, {.size = {1, 3}, .iterations = 9}), ElementsAre(9, 2, 1));
}

TEST_P(FractalViews, AQuarterTurnPutsTheImaginaryAxisToTheRight) {
    const FractalView view{.center = {"0", "2"}, .zoom = "4", .rotation = 90};
    EXPECT_THAT(counts_of(device, view, {.size = {3, 1}, .iterations = 9}), ElementsAre(9, 2, 1));
}

TEST_P(FractalViews, TheAutomaticPrecisionIsExactAtEveryDepth) {
    Random random(8);
    for (int digits = 0; digits <= 16; ++digits) {
        FractalView view = wander(random, digits);
        view.rotation = 17.0 * digits;
        constexpr Size size{67, 9};
        EXPECT_EQ(compare_with_exact(counts_of(device, view, {.size = size, .iterations = 600}), view, size, 600).wrong,
                  0)
            << digits;
    }
}

TEST(FractalPrecision, IsTheCheapestThatIsGoodEnough) {
    const auto chosen = [](const char* zoom) {
        const Fractal fractal(Device::cpu(), {.zoom = zoom});
        return std::vector{fractal.count_precision(), fractal.picture_precision()};
    };
    EXPECT_THAT(chosen("1"), ElementsAre(Precision::float64, Precision::float32));
    EXPECT_THAT(chosen("1e3"), ElementsAre(Precision::float64, Precision::float64));
    EXPECT_THAT(chosen("1e8"), ElementsAre(Precision::deep, Precision::float64));
    EXPECT_THAT(chosen("1e12"), ElementsAre(Precision::deep, Precision::deep));
}

TEST(FractalPrecision, OneThatIsTooCoarseIsWarnedOfOrRefused) {
    std::vector<std::string> warnings;
    const auto count = [&](const FractalView& view, Precision precision) {
        counts_of(Device::cpu(), view,
                  {.size = {4, 4}, .precision = precision, .on_warning = [&](const std::string& text) {
                       warnings.push_back(text);
                   }});
    };
    count({.zoom = "1"}, Precision::float32);
    EXPECT_THAT(warnings, ElementsAre());
    count({.zoom = "1e5"}, Precision::float32);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("rounding in float")));
    EXPECT_THAT([&] { count({.zoom = "1e30"}, Precision::float64); }, fails_with("too deep for double"));
    EXPECT_THAT([&] { count({.zoom = "1e30", .julia = DecimalPoint{}}, Precision::automatic); },
                fails_with("Julia set has no deep"));
    EXPECT_THAT([&] { count({.julia = DecimalPoint{}}, Precision::deep); }, fails_with("Julia set has no deep"));
}

TEST_P(FractalViews, TheChosenLimitResolvesTheView) {
    const FractalView views[] = {{{"-0.7"}, "1.5"},
                                 {{"-0.743643887037151", "0.13182590420533"}, "2e11"},
                                 {{"-0.75", "0.001"}, "1e3"},
                                 {{"0", "1"}, "1e900"}};
    for (const FractalView& view : views) {
        constexpr Size size{50, 30};
        Fractal fractal(device, view, {.size = size});
        const std::uint32_t limit = fractal.iterations();
        EXPECT_EQ(limit, Fractal(Device::cpu(1), view, {.size = size}).iterations());
        const std::vector<std::uint32_t> further = counts_of(device, view, {.size = size, .iterations = 16 * limit});
        const auto is_late = [&](std::uint32_t count) { return count >= limit && count < 16 * limit; };
        EXPECT_LE(std::ranges::count_if(further, is_late), size.area() / 300) << view.zoom;
        EXPECT_GT(*std::ranges::max_element(further), limit / 16) << view.zoom;
        EXPECT_TRUE(fractal.counts().download() == counts_of(device, view, {.size = size, .iterations = limit}));
    }
}

TEST_P(FractalViews, TheChosenLimitShowsACrackThatTheSurveyMisses) {
    // The middle column runs down the neck, where counts are about pi over the imaginary part.
    const std::vector<std::uint32_t> counts = counts_of(device, {{"-0.75"}, "1000"}, {.size = {3, 4}});
    EXPECT_NEAR(counts[4], std::numbers::pi / 0.0005, 3);
}

TEST_P(FractalViews, AnInsideThatNeverSettlesDoesNotRaiseTheLimit) {
    const auto on_warning = [](const std::string& text) { ADD_FAILURE() << text; };
    EXPECT_LE(Fractal(device, {.julia = DecimalPoint{"-0.75"}}, {.on_warning = on_warning}).iterations(), 4096);
}

TEST(FractalView, BoundsKeepEveryDigit) {
    const std::string start = "-0." + std::string(500, '3');
    const FractalView view = FractalView::between({start + "4", "1e-600"}, {start + "2", "3e-501"});
    EXPECT_EQ(view.center.real, "-3." + std::string(500, '3') + "e-1");
    EXPECT_EQ(view.zoom, "1.3333333333333333333e501");
    EXPECT_DOUBLE_EQ(view.aspect.value_or(0), 2.0 / 3);
}

TEST(FractalView, AZoomsStepsAreEqualRatios) {
    EXPECT_EQ(zoom_between("2", "2E1000", 0), "2");
    EXPECT_EQ(zoom_between("2", "2E1000", 0.25), "2e250");
    EXPECT_EQ(zoom_between("2", "2E1000", 1), "2E1000");
}

TEST(FractalView, WhatIsMalformedOrPastALimitIsRefusedByName) {
    const auto making = [](const FractalView& view, const FractalOptions& options = {}) {
        return [=] { Fractal(Device::cpu(), view, options); };
    };
    for (const char* text : {"", "-", ".", "1e", "1.2.3", "0x10", "nan", "inf", "1,5", "1 2", "1@2", "--1"}) {
        EXPECT_THAT(making({.center = {"0", text}}),
                    fails_with("imaginary part \"" + std::string(text) + "\" is not a decimal"));
    }
    for (const char* zoom : {"0", "-1", "9e-7", "1.1e100000", "1e99999999999999999999"}) {
        EXPECT_THAT(making({.zoom = zoom}), fails_with("is not from 1e-6 to 1e100000"));
    }
    EXPECT_THAT(making({.center = {"1e7"}}), fails_with("real part \"1e7\" is not from"));
    EXPECT_THAT(making({.rotation = NAN}), fails_with("rotation"));
    EXPECT_THAT(making({.aspect = 0}), fails_with("width over its height"));
    EXPECT_THAT(making({}, {.size = {0, 4}}), fails_with("size 0x4"));
    EXPECT_THAT(making({}, {.iterations = 0}), fails_with("0 iterations"));
    EXPECT_THAT(making({}, {.samples = 8}), fails_with("8 samples"));
    EXPECT_THAT([] { FractalView::between({"1", "0"}, {"1", "1"}); }, fails_with("is not below the greatest"));

    std::vector<std::uint32_t> counts(8);
    EXPECT_THAT([&] { Fractal(Device::cpu(), {}, {.size = {3, 3}}).count(counts); }, fails_with("not whole rows"));
    EXPECT_THAT([&] { Fractal(Device::cpu(), {}, {.size = {4, 3}}).count(counts, 2); }, fails_with("not whole rows"));
}

}  // namespace
}  // namespace gridlight::test
