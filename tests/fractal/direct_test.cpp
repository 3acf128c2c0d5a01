// Floats and doubles give exactly the counts of the plain loop.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <complex>

#include "fractal/exact.h"
#include "support/devices.h"
#include "support/plain_fractal.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(DirectFractal);

template <class Number>
std::vector<std::uint32_t> plain_counts(const FractalView& view, Size size, int limit) {
    const PlainFractal<Number> plain(view, size, limit);
    std::vector<std::uint32_t> counts;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) counts.push_back(plain.count(x, y));
    }
    return counts;
}

/// Both as counts and as Escapes.
void expect_plain_counts(const Device& device, const FractalView& view, Size size, int limit, Precision precision) {
    SCOPED_TRACE(fmt::format("{} + {}i, zoom {}, {}x{}, limit {}, {}", view.center.real, view.center.imaginary,
                             view.zoom, size.width, size.height, limit, name_of(precision)));
    const auto expected =
        (precision == Precision::float32 ? plain_counts<float> : plain_counts<double>)(view, size, limit);
    Fractal fractal(device, view, {.size = size, .iterations = limit, .precision = precision});
    EXPECT_TRUE(fractal.counts().download() == expected);
    Buffer<Escape> escapes(device, size.area());
    fractal.measure(escapes);
    EXPECT_TRUE(std::ranges::equal(escapes.download(), expected, {}, &Escape::count));
}

DecimalPoint decimal(double real, double imaginary) {
    return {fmt::format("{}", real), fmt::format("{}", imaginary)};
}

void expect_plain_counts_at_random(const Device& device, Random& random, FractalView view, Precision precision) {
    view.rotation = random.integer(0, 1) * random.uniform(-180, 180);
    view.flipped = random.integer(0, 1) == 1;
    if (random.integer(0, 3) == 0) view.aspect = random.log_uniform(0.2, 5);
    expect_plain_counts(device, view, {random.integer(1, 130), random.integer(1, 70)},
                        static_cast<int>(random.log_uniform(1, 1500)), precision);
}

TEST_P(DirectFractal, RandomViewsOfTheBoundaryHaveThePlainLoopsCounts) {
    Random random(1);
    for (int trial = 0; trial < 80; ++trial) {
        const bool is_float = trial % 2 == 0;
        expect_plain_counts_at_random(device, random, wander(random, random.integer(0, is_float ? 5 : 13)),
                                      is_float ? Precision::float32 : Precision::float64);
    }
}

TEST_P(DirectFractal, RandomViewsAcrossABandsEdgeHaveThePlainLoopsCounts) {
    // Where the count goes from 1 to 2, and from 2 to 3, with pixels down to the size of the rounding.
    Random random(2);
    for (int trial = 0; trial < 60; ++trial) {
        const bool is_float = trial % 2 == 0;
        const std::complex<double> on_circle = std::polar(2.0, random.uniform(0, 6.3));
        const std::complex<double> c = trial % 4 < 2 ? on_circle : std::sqrt(on_circle + 0.25) - 0.5;
        const FractalView view{decimal(c.real(), c.imag()),
                               fmt::format("{}", random.log_uniform(1e-3, is_float ? 3e5 : 1e14))};
        expect_plain_counts_at_random(device, random, view, is_float ? Precision::float32 : Precision::float64);
    }
}

TEST_P(DirectFractal, RandomJuliaSetsHaveThePlainLoopsCounts) {
    Random random(3);
    for (int trial = 0; trial < 60; ++trial) {
        FractalView view{decimal(random.uniform(-1, 1), random.uniform(-0.5, 0.5)),
                         fmt::format("{}", random.log_uniform(0.3, 30))};
        view.julia = trial % 3 == 0 ? decimal(random.uniform(-5, 2), random.integer(0, 1) * random.uniform(-2, 2))
                                    : wander(random, 3).center;
        expect_plain_counts_at_random(device, random, view, trial % 2 == 0 ? Precision::float32 : Precision::float64);
    }
}

TEST_P(DirectFractal, TheRimsOfTheMainBulbsHaveThePlainLoopsCounts) {
    Random random(4);
    for (int trial = 0; trial < 24; ++trial) {
        // Rational turns are where orbits are slowest to settle.
        const std::complex<double> multiplier = std::polar(0.995, 2 * std::numbers::pi * random.integer(0, 11) / 12);
        const std::complex<double> c =
            trial % 3 == 0 ? multiplier / 4.0 - 1.0 : multiplier / 2.0 * (1.0 - multiplier / 2.0);
        expect_plain_counts(device, {decimal(c.real(), c.imag()), fmt::format("{}", random.log_uniform(300, 3e4))},
                            {9, 7}, 20'000, trial % 2 == 0 ? Precision::float32 : Precision::float64);
    }
}

TEST_P(DirectFractal, OrbitsThatRoundingBringsBackInsideKeepTheirFirstEscape) {
    for (const char* zoom : {"1e2", "1e4", "3e6"}) {
        expect_plain_counts(device, {{"-2"}, zoom}, {101, 9}, 700, Precision::float32);
        expect_plain_counts(device, {{"-1.9999999"}, zoom}, {101, 9}, 700, Precision::float64);
    }
    expect_plain_counts(device, {{"-2"}, "1e15"}, {101, 9}, 700, Precision::float64);
    expect_plain_counts(device, {.julia = DecimalPoint{"-2"}}, {101, 9}, 700, Precision::float32);
}

TEST_P(DirectFractal, LargeImagesWhoseTilesAreMostlyProvenHaveThePlainLoopsCounts) {
    const FractalView view = FractalView::between({"-2.5", "-1"}, {"1", "1"});
    expect_plain_counts(device, view, {1400, 300}, 20, Precision::float32);
    expect_plain_counts(device, {{"-0.12", "0.74"}, "60"}, {301, 200}, 128, Precision::float32);
    expect_plain_counts(device, {{"-0.12", "0.74"}, "60"}, {300, 200}, 129, Precision::float64);
}

TEST_P(DirectFractal, StripsBlocksAndAlignmentChangeNoCount) {
    constexpr Size size{68, 75};
    const FractalView view{{"-0.75", "0.1"}, "20"};
    for (const Precision precision : {Precision::float32, Precision::float64, Precision::deep}) {
        FractalOptions options{.size = size, .iterations = 500, .precision = precision};
        const std::vector<std::uint32_t> whole = counts_of(device, view, options);
        options.block = Shape{16, 2};
        Fractal fractal(device, view, options);
        Buffer<std::uint32_t> strips(device, std::vector<std::uint32_t>(size.area() + 2, 7777));
        for (int row = 0; row < size.height; row += 15) {
            fractal.count(std::span<std::uint32_t>(strips).subspan(1 + row * size.width, 15 * size.width), row);
        }
        const std::vector<std::uint32_t> found = strips.download();
        EXPECT_TRUE(std::equal(whole.begin(), whole.end(), found.begin() + 1));
        EXPECT_EQ(found.front(), 7777);
        EXPECT_EQ(found.back(), 7777);
    }
}

TEST(FractalInstructionSets, GiveTheSameCountsAndLimits) {
    Random random(5);
    const FractalView shallow = wander(random, 3), deep{{"0", "1"}, "1e400"};
    const auto results = [&] {
        std::vector<std::vector<std::uint32_t>> all;
        for (const Precision precision : {Precision::float32, Precision::float64, Precision::deep}) {
            for (const std::uint32_t limit : {90, 900})
                all.push_back(
                    counts_of(Device::cpu(), shallow, {.size = {70, 37}, .iterations = limit, .precision = precision}));
        }
        all.push_back(counts_of(Device::cpu(), deep, {.size = {19, 9}, .iterations = 2000}));
        all.push_back({Fractal(Device::cpu(), {}).iterations()});
        return all;
    };
    const auto expected = results();
    for (auto targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
        hwy::SetSupportedTargetsForTest(targets);
        EXPECT_TRUE(results() == expected) << hwy::TargetName(targets & -targets);
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace gridlight::test
