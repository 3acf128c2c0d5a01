// Anti-aliasing, lines and points.
#include <set>

#include "render/sample_pattern.h"
#include "render/scenes.h"
#include "support/random.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(Sampling);

constexpr int side = 32;

/// The place in the front view of a place in its picture.
Vec3 at_pixel(double x, double y, double depth = 1) {
    return {2 * x / side - 1, 1 - 2 * y / side, -depth};
}

/// The area of a picture's alpha, and its centre.
DVec3 moments_of(const std::vector<Vec4>& pixels) {
    DVec3 sum(0);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) sum += DVec3(x + 0.5, y + 0.5, 1) * double{pixels[y * side + x].w};
    }
    return {sum.x / sum.z, sum.y / sum.z, sum.z};
}

TEST(SamplePattern, EverySampleHasItsOwnRowAndColumnAndTheirMeanIsTheCentre) {
    for (int count = 1; count <= max_samples; ++count) {
        std::set<int> columns, rows;
        Vec2 sum(0);
        const auto rounds = render::sample_rounds(count);
        for (const std::vector<Vec2>& round : rounds) {
            ASSERT_LE(round.size(), std::min<std::size_t>(rounds.front().size(), render::round_samples));
            for (const Vec2 sample : round) {
                columns.insert(static_cast<int>(sample.x * count));
                rows.insert(static_cast<int>(sample.y * count));
                sum += sample;
            }
        }
        ASSERT_EQ(columns.size() + rows.size(), 2 * count);
        ASSERT_TRUE(is_near(Vec3(sum, 0) / static_cast<float>(count), {0.5, 0.5, 0}, 1e-5));
    }
}

TEST_P(Sampling, AlphaHasATrianglesAreaAndCentreAndItsColourHasNoFringe) {
    Random random(1);
    for (const int samples : {4, 7, 64, 256}) {
        const auto corner = [&](double x, double y) {
            return glm::dvec2{x + random.uniform(-3, 3), y + random.uniform(-3, 3)};
        };
        const glm::dvec2 a = corner(4, 5), b = corner(27, 12), c = corner(11, 28);
        Primitive triangle;
        add_triangle(triangle, at_pixel(a.x, a.y), at_pixel(b.x, b.y), at_pixel(c.x, c.y));
        Scene scene = dark_scene();
        add(scene, triangle, unlit({0.2, 0.4, 0.8, 1}));
        const std::vector<Vec4> pixels = colors(device, scene, {.size = {side, side}, .samples = samples});
        const DVec3 moments = moments_of(pixels);
        EXPECT_NEAR(moments.z, glm::determinant(glm::dmat2(b - a, c - a)) / 2, 0.05 + 5.0 / samples);
        EXPECT_LT(glm::distance(glm::dvec2(moments), (a + b + c) / 3.0), 0.004 + 0.2 / samples);
        for (const Vec4 pixel : pixels)
            ASSERT_TRUE(is_near(Vec3(pixel), pixel.w > 0 ? DVec3(0.2, 0.4, 0.8) : DVec3(0), 1e-5));
        EXPECT_GT(std::ranges::count(pixels, 1.0F, [](Vec4 pixel) { return pixel.w; }), 100);
    }
}

TEST_P(Sampling, AnEdgeMixesItsSidesInLinearLightAndAFineMeshHasNoSeams) {
    for (const AlphaMode mode : {AlphaMode::opaque, AlphaMode::blend}) {
        Primitive left;
        add_sheet(left, 23, 51, [](int column, int row) { return at_pixel(10.25 * column / 23, side * row / 51.0); });
        Scene scene = dark_scene();
        add(scene, left, unlit({1, 0, 0, 0.5}, mode));
        add(scene, wall(2), unlit({0, 0, 1, 1}));
        const std::vector<Vec4> pixels = colors(device, scene, {.size = {side, side}});
        for (int pixel = 0; pixel < side * side; ++pixel) {
            const double red = std::clamp(10.25 - pixel % side, 0.0, 1.0) * (mode == AlphaMode::blend ? 0.5 : 1);
            ASSERT_TRUE(is_near(pixels[pixel], {red, 0, 1 - red, 1}, 1e-6)) << pixel;
        }
    }
}

TEST_P(Sampling, APointCoversOnePixelInItsOwnColour) {
    Scene scene = dark_scene();
    add(scene, {.positions = {Vec3(9), at_pixel(5.7, 20.2, 3)}, .colors = {Vec4(1), {1, 0.5, 0, 1}}, .points = {0, 1}},
        {.emissive = {0, 0, 1}, .double_sided = false});
    const Frame frame = render(device, scene, {.size = {side, side}, .samples = 64});
    const std::vector<Vec4> pixels = frame.linear_color().download();
    EXPECT_TRUE(is_near(moments_of(pixels), {5.7, 20.2, 1}, 0.02));
    EXPECT_TRUE(is_near(Vec3(pixels[20 * side + 5]), {1, 0.5, 1}));
    EXPECT_EQ(std::ranges::count(frame.instance().download(), 0), 1);
    EXPECT_EQ(frame.depth().download()[20 * side + 5], 3);
    EXPECT_EQ(frame.triangle().download()[20 * side + 5], -1);
}

TEST_P(Sampling, ALineIsOnePixelWideAtAnyAngle) {
    Random random(2);
    for (int round = 0; round < 20; ++round) {
        const double angle = random.uniform(0, 2 * pi);
        const glm::dvec2 middle(random.uniform(14, 18), random.uniform(14, 18)),
            half = 12.0 * glm::dvec2(std::cos(angle), std::sin(angle));
        Scene scene = dark_scene();
        add(scene,
            {.positions = {at_pixel(middle.x - half.x, middle.y - half.y),
                           at_pixel(middle.x + half.x, middle.y + half.y)},
             .lines = {{0, 1}}},
            {.double_sided = false});
        const DVec3 moments = moments_of(colors(device, scene, {.size = {side, side}, .samples = 64}));
        ASSERT_TRUE(is_near(moments / DVec3(1, 1, 24), {middle, 1}, 0.06)) << angle;
    }
}

TEST_P(Sampling, ALineFromBehindTheCameraHasTheDepthAndColourOfEachPoint) {
    // Along the floor, from z = 1 to z = -9, in the middle column.
    Scene scene = dark_scene();
    add(scene, {.positions = {{0, -1, 1}, {0, -1, -9}}, .colors = {{0, 0, 0, 1}, Vec4(1)}, .lines = {{0, 1}}}, {});
    const Frame frame = render(device, scene, {.size = {33, side}, .samples = 1}, {.fov = 90});
    const std::vector<float> depths = frame.depth().download();
    const std::vector<Vec4> pixels = frame.linear_color().download();
    EXPECT_EQ(std::ranges::count(frame.instance().download(), 0), 14);
    for (int y = 18; y < side; ++y) {
        const double depth = 16 / (y + 0.5 - 16);
        EXPECT_NEAR(depths[y * 33 + 16], depth, 1e-4);
        EXPECT_NEAR(pixels[y * 33 + 16].x, (depth + 1) / 10, 1e-4);
    }
}

}  // namespace
}  // namespace gridlight::test
