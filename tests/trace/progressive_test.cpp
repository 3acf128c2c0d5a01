// A picture depends on its seed and its number of samples, and on nothing about how they are taken.
#include <chrono>

#include "support/errors.h"
#include "trace/tracing.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(Progressive);

const TraceOptions small{.size = {23, 17}, .passes = {Pass::linear_color, Pass::color, Pass::depth}, .samples = 13};

/// Enough for a few dozen paths, and for three rows.
constexpr std::size_t little_memory = 8000;

auto contents_of(const Frame& frame) {
    return std::tuple(frame.linear_color().download(), frame.color().download(), frame.depth().download());
}

TEST_P(Progressive, TheScheduleChangesNoBit) {
    PathTracer tracer(device, still_life());
    const auto expected = contents_of(tracer.render(front_view, small));
    TraceOptions options = small;
    options.block = Shape{32};
    EXPECT_TRUE(contents_of(tracer.render(front_view, options)) == expected);
    options.working_bytes = little_memory;
    EXPECT_TRUE(contents_of(tracer.render(front_view, options)) == expected);
    options.on_progress = [](const TraceProgress&) { return true; };
    const Frame on_host = tracer.render_to_host(front_view, options);
    EXPECT_FALSE(on_host.color().device().is_cuda());
    EXPECT_TRUE(contents_of(on_host) == expected);
    for (const int threads : {1, 5}) {
        const Device other = device.is_cuda() ? device : Device::cpu(threads);
        EXPECT_TRUE(contents_of(PathTracer(other, still_life()).render(front_view, small)) == expected);
    }
    options.seed = 1;
    EXPECT_FALSE(contents_of(tracer.render(front_view, options)) == expected);
}

TEST_P(Progressive, SamplesMayBeAddedInAnyStepsAndShownBetween) {
    PathTracer tracer(device, still_life());
    const auto expected = contents_of(tracer.render(front_view, small));
    tracer.start(front_view, small);
    EXPECT_THAT([&] { tracer.frame(); }, fails_with("no samples"));
    for (const int count : {1, 0, 7}) {
        tracer.add_samples(count);
        EXPECT_FALSE(contents_of(tracer.frame()) == expected);
    }
    tracer.add_samples(5);
    EXPECT_EQ(tracer.samples(), 13);
    EXPECT_TRUE(contents_of(tracer.frame()) == expected);
}

TEST_P(Progressive, BothDevicesConvergeToOnePicture) {
    if (!device.is_cuda()) GTEST_SKIP() << "the CPU is the reference";
    const TraceOptions options{.size = {8, 8}, .samples = 1024};
    const auto ours = traced(device, still_life(), options), theirs = traced(Device::cpu(), still_life(), options);
    for (std::size_t pixel = 0; pixel < ours.size(); ++pixel) EXPECT_TRUE(is_near(ours[pixel], theirs[pixel], 0.02));
}

TEST_P(Progressive, StoppingLeavesThePictureOfTheSamplesSoFar) {
    PathTracer tracer(device, still_life());
    TraceOptions options = small;
    options.samples.reset();
    options.seconds = 1000;
    int samples = 0;
    options.on_progress = [&](const TraceProgress& progress) {
        samples = progress.samples;
        return samples < 3;
    };
    const auto stopped = contents_of(tracer.render(front_view, options));
    options = small;
    options.samples = samples;
    EXPECT_TRUE(contents_of(tracer.render(front_view, options)) == stopped);
}

TEST_P(Progressive, EveryTileGetsASampleHoweverSoonItIsStopped) {
    PathTracer tracer(device, still_life());
    TraceOptions options = small;
    options.samples = 1;
    const auto expected = contents_of(tracer.render(front_view, options));
    options.samples.reset();
    options.working_bytes = little_memory;
    options.on_progress = [](const TraceProgress&) { return false; };
    EXPECT_TRUE(contents_of(tracer.render(front_view, options)) == expected);
    options.on_progress = {};
    options.seconds = 0;
    EXPECT_TRUE(contents_of(tracer.render(front_view, options)) == expected);
}

TEST_P(Progressive, ATimeBudgetEndsThePictureAndProgressOnlyGrows) {
    PathTracer tracer(device, wall_of({}));
    std::vector<double> shares;
    const auto start = std::chrono::steady_clock::now();
    tracer.render(front_view, {.size = {8, 8}, .seconds = 0.2, .on_progress = [&](const TraceProgress& progress) {
                                   shares.push_back(progress.share);
                                   return true;
                               }});
    EXPECT_LT(std::chrono::steady_clock::now() - start, std::chrono::seconds(10));
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_THAT(shares.back(), testing::AllOf(testing::Gt(0.5), testing::Le(1)));
}

TEST_P(Progressive, AnUpdatedTracerIsAsGoodAsANewOne) {
    Scene scene = still_life();
    PathTracer tracer(device, ball_of(lamp(Vec3(1)), Environment::studio()));
    tracer.start(front_view, small);
    const auto expect_fresh = [&] {
        EXPECT_EQ(tracer.samples(), 0);
        tracer.add_samples(13);
        EXPECT_TRUE(contents_of(tracer.frame()) == contents_of(PathTracer(device, scene).render(front_view, small)));
    };
    tracer.update(scene);
    expect_fresh();

    std::vector<DMat4> transforms;
    transforms.reserve(scene.instances.size());
    for (Instance& instance : scene.instances)
        transforms.push_back(instance.transform = glm::rotate(instance.transform, 0.3, {0, 1, 1}));
    tracer.set_transforms(transforms);
    expect_fresh();

    scene.materials[0].emissive = Vec3(1);
    if (scene.environment) scene.environment->color = Vec3(3);
    tracer.update(scene, {.meshes = false, .textures = false, .environment_map = false});
    expect_fresh();

    scene.instances[0].mesh = 99;
    EXPECT_THAT([&] { tracer.update(scene); }, fails_with("99"));
    EXPECT_EQ(tracer.samples(), 13);
}

TEST_P(Progressive, BadOptionsAreErrorsThatNameTheValue) {
    PathTracer tracer(device, wall_of({}));
    const auto rendering = [&](const TraceOptions& options) {
        return [&tracer, options] { tracer.render(front_view, options); };
    };
    EXPECT_THAT(rendering({.samples = 0}), fails_with("0 samples"));
    EXPECT_THAT(rendering({.seconds = -1}), fails_with("-1 seconds"));
    EXPECT_THAT(rendering({.bounces = -2}), fails_with("-2 bounces"));
    EXPECT_THAT(rendering({.exposure = 99}), fails_with("99 stops"));
    EXPECT_THAT(rendering({.size = {0, 4}}), fails_with("0x4"));
    EXPECT_THAT([&] { tracer.add_samples(1); }, fails_with("start()"));
    tracer.start(front_view, small);
    EXPECT_THAT([&] { tracer.add_samples(-1); }, fails_with("-1 samples"));
    Buffer<float> depth(device, 5);
    EXPECT_THAT([&] { tracer.develop_into({.depth = depth}); }, fails_with("5 items"));
}

}  // namespace
}  // namespace gridlight::test
