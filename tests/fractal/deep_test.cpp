// Deep views, against direct iteration in long numbers.
#include <gmock/gmock.h>

#include "fractal/exact.h"
#include "support/devices.h"
#include "support/errors.h"
#include "support/fractal_samples.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(DeepFractal);

/// Returns the counts, which are also those of the CPU and of the Escapes.
std::vector<std::uint32_t> expect_exact(const Device& device, const FractalView& view, Size size, int limit) {
    SCOPED_TRACE(view.center.real + " + " + view.center.imaginary + "i, zoom " + view.zoom);
    const FractalOptions options{.size = size, .iterations = limit, .precision = Precision::deep};
    Fractal fractal(device, view, options);
    std::vector<std::uint32_t> counts = fractal.counts().download();
    const Comparison result = compare_with_exact(counts, view, size, limit);
    EXPECT_EQ(result.wrong, 0);
    EXPECT_LE(result.unstable, 1 + size.area() / 20);
    EXPECT_TRUE(counts == counts_of(Device::cpu(1), view, options));
    Buffer<Escape> escapes(device, size.area());
    fractal.measure(escapes);
    EXPECT_TRUE(std::ranges::equal(escapes.download(), counts, {}, &Escape::count));
    return counts;
}

TEST_P(DeepFractal, EveryStableSampleOfThePublicLocationsMatches) {
    GRIDLIGHT_SKIP_WITHOUT_DATA();
    int locations = 0;
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(location_file(""))) {
        if (file.extension() != ".kfr" && file.extension() != ".toml") continue;
        ++locations;
        const SampleTally tally = check_samples(device, file.filename());
        EXPECT_EQ(tally.wrong, 0) << file;
        EXPECT_GT(tally.stable, 20) << file;
    }
    EXPECT_EQ(locations, 14);
}

TEST_P(DeepFractal, ThePublicLocationsHaveTheBitsOfTheCpu) {
    GRIDLIGHT_SKIP_WITHOUT_DATA();
    for (const char* name :
         {"deep-6e275.f3.toml", "kf-1e14.kfr", "kf-4e533.kfr", "liiiines-3e321.kfr", "glitch5-1e84.kfr"}) {
        FractalLocation location = load_location(location_file(name));
        location.options.size = {81, 45};
        EXPECT_TRUE(counts_of(device, location.view, location.options) ==
                    counts_of(Device::cpu(1), location.view, location.options))
            << name;
    }
}

TEST_P(DeepFractal, RandomViewsAreExact) {
    Random random(6);
    for (int trial = 0; trial < 10; ++trial) {
        FractalView view = wander(random, random.integer(1, 45));
        view.rotation = random.uniform(0, 360);
        view.flipped = trial % 2 == 0;
        if (trial % 3 == 0) view.aspect = random.log_uniform(0.1, 10);
        expect_exact(device, view, {random.integer(5, 9), random.integer(5, 7)}, 2500);
    }
}

TEST_P(DeepFractal, MinibrotsAndWhatIsAroundThemAreExact) {
    for (const char* zoom : {"1e7", "1e30", "1e165"}) {
        const auto [view, period] = minibrot_in({{"0", "1"}, zoom});
        const int limit = 12 * period;
        const std::vector<std::uint32_t> counts = expect_exact(device, view, {9, 7}, limit);
        EXPECT_EQ(counts[31], limit);
        EXPECT_GT(counts[0], period);
        EXPECT_LT(counts[0], limit);
        expect_exact(device, {view.center, zoom_between(zoom, view.zoom, 0.75)}, {4, 4}, limit);
    }
}

TEST_P(DeepFractal, ViewsAroundTheEndsOfTheDoublesRangeAreExact) {
    for (const char* zoom : {"1e135", "1e154", "3e305", "1e323", "1e1200"}) {
        const std::vector<std::uint32_t> counts = expect_exact(device, {{"0", "1"}, zoom}, {5, 3}, 4000);
        EXPECT_EQ(counts[7], 4000) << "i itself never escapes";
        EXPECT_LT(counts[0], 4000);
    }
}

TEST_P(DeepFractal, OrbitsThatStayNearerToTheRadiusThanADoubleResolvesAreExact) {
    for (const char* zoom : {"1e20", "1e200", "1e400"}) {
        expect_exact(device, {{"-2"}, zoom}, {8, 5}, 1500);
        EXPECT_THAT(counts_of(device, {{"-2"}, zoom}, {.size = {3, 1}, .iterations = 1500}),
                    testing::ElementsAre(1, 1500, 1500));
    }
    expect_exact(device, {{"-1." + std::string(330, '9'), "1e-340"}, "1e331"}, {8, 5}, 1500);
    expect_exact(device, {{"-2." + std::string(50, '0') + "1"}, "1e50"}, {8, 5}, 1500);
}

TEST_P(DeepFractal, TheRealAxisNeverEscapes) {
    for (const FractalView& view : {FractalView{{"-1.7499"}, "1e20"}, {{"-1." + std::string(49, '9')}, "1e51"}}) {
        EXPECT_THAT(counts_of(device, view, {.size = {4, 1}, .iterations = 5000}), testing::Each(5000));
    }
}

TEST_P(DeepFractal, ACentreThatEscapesAtOnceOrIsZeroStillServes) {
    expect_exact(device, {{"0", "0"}, "1"}, {9, 7}, 300);
    expect_exact(device, {{"30", "0"}, "0.05"}, {41, 21}, 300);
    expect_exact(device, {{"0.26", "0"}, "50"}, {9, 7}, 300);
    expect_exact(device, {{"1.2", "1.6"}, "1e40"}, {8, 6}, 300);
}

TEST_P(DeepFractal, TheInsideEndsAtOnceHoweverHighTheLimit) {
    for (const FractalView& view : {FractalView{{"-0.1", "0.2"}, "1e30"}, {{"-1"}, "1e500"}, {{"-1.7549"}, "1e12"}}) {
        EXPECT_THAT(counts_of(device, view, {.size = {5, 3}, .iterations = max_iterations}),
                    testing::Each(max_iterations));
    }
}

TEST_P(DeepFractal, OneOrbitServesEveryShallowerZoom) {
    Random random(7);
    FractalView view = wander(random, 40);
    constexpr Size size{8, 5};
    Fractal fractal(device, view, {.size = size, .iterations = 2500, .precision = Precision::deep});
    // The last is deeper than the first, and needs a new orbit.
    for (const char* zoom : {"1e30", "1e16", "1e40", "2", "1e90"}) {
        fractal.set_zoom(view.zoom = zoom);
        EXPECT_EQ(compare_with_exact(fractal.counts().download(), view, size, 2500).wrong, 0) << zoom;
    }
}

TEST_P(DeepFractal, AnInterruptedOrbitGoesOnAfterwards) {
    using Stage = FractalProgress::Stage;
    int orbit_reports = 0;
    const auto on_progress = [&](const FractalProgress& progress) {
        return progress.stage != Stage::reference_orbit || ++orbit_reports > 1;
    };
    const FractalView view{{"0", "1"}, "1e5000"};
    Fractal fractal(device, view, {.size = {4, 2}, .iterations = 15'000, .on_progress = on_progress});
    EXPECT_THROW(fractal.counts(), Interrupted);
    EXPECT_EQ(fractal.counts().download(), counts_of(device, view, {.size = {4, 2}, .iterations = 15'000}));
}

TEST(SlowFractal, IsInterruptedInTheMiddleOfItsPixels) {
    // Real orbits here neither escape nor repeat.
    for (const Precision precision : {Precision::float64, Precision::deep}) {
        int reports = 0;
        Fractal fractal(Device::cpu(), {{"-1.9"}, "1e6"},
                        {.size = {4000, 1},
                         .iterations = max_iterations,
                         .precision = precision,
                         .on_progress = [&](const FractalProgress&) { return ++reports < 2; }});
        EXPECT_THROW(fractal.counts(), Interrupted);
    }
}

}  // namespace
}  // namespace gridlight::test
