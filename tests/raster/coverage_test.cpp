// Which samples a triangle covers, and which triangle wins there.
#include <cmath>
#include <limits>

#include "raster/drawing.h"
#include "raster/random_meshes.h"
#include "raster/reference.h"
#include "support/devices.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(Coverage);

/// How many samples differ from the reference. Of triangles whose depths agree to float precision, any may win.
int count_wrong(const std::vector<Hit>& hits, const std::vector<std::vector<Covering>>& expected) {
    constexpr double tolerance = 2e-4;  // Slivers are steep.
    int wrong = 0;
    for (std::size_t pixel = 0; pixel < hits.size(); ++pixel) {
        const std::vector<Covering>& all = expected[pixel];
        const auto drawn = std::ranges::find(all, hits[pixel].id(), &Covering::triangle);
        if (drawn == all.end()) {
            wrong += !all.empty() || hits[pixel].key != 0;
        } else {
            wrong += drawn->depth > std::ranges::min(all, {}, &Covering::depth).depth + tolerance ||
                     std::abs(1 - hits[pixel].nearness() - drawn->depth) > tolerance;
        }
    }
    return wrong;
}

TEST_P(Coverage, RandomTrianglesOfEverySizeMatchBruteForce) {
    for (std::uint32_t seed = 0; seed < 24; ++seed) {
        Random random(seed);
        const Size size{random.integer(1, 330), random.integer(1, 260)};
        const Primitive mesh =
            random_triangles(random, 250, size, seed % 3 == 0 ? 20000 : 300, seed % 2 == 0 ? 0.5F : 0);
        EXPECT_EQ(count_wrong(draw(device, mesh, size), coverings(mesh, size)), 0) << "seed " << seed;
    }
}

TEST_P(Coverage, EachTriangleAloneCoversExactlyItsSamples) {
    // One view for each, so that none can hide another's mistake.
    const Size size{140, 100};
    Random random(1);
    const Primitive mesh = random_triangles(random, 400, size, 25000, 0.5F);
    const Uploaded uploaded(device, mesh);
    std::vector<MeshInstance> instances;
    std::vector<View> views;
    for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
        instances.push_back({{uploaded.positions, std::span<const Triangle>(uploaded.triangles).subspan(index, 1)}});
        views.push_back({Projection::pixel_space(), index, 1});
    }
    const std::vector<Hit> hits = draw(DrawList(device, size, instances, views));

    std::vector<Hit> expected(hits.size(), Hit{0});
    const auto pixels = coverings(mesh, size);
    for (std::size_t pixel = 0; pixel < pixels.size(); ++pixel) {
        for (const Covering& covering : pixels[pixel]) {
            const std::size_t sample = covering.triangle * size.area() + pixel;
            ASSERT_EQ(hits[sample].id(), 0U) << "triangle " << covering.triangle << ", pixel " << pixel;
            expected[sample] = hits[sample];
        }
    }
    EXPECT_EQ(count_different(hits, expected), 0);
}

TEST_P(Coverage, ASheetOfAnyCellSizeAndWindingCoversEverySampleOnce) {
    const Size size{200, 160};
    for (const float cell : {0.5F, 1.0F, 5.0F, 20.0F, 120.0F}) {
        for (const bool is_mirrored : {false, true}) {
            const int count = static_cast<int>(std::ceil(201 / cell));
            Primitive mesh;
            add_sheet(mesh, count, count, [&](int column, int row) {
                return Vec3(Vec2(is_mirrored ? count - column : column, row) * cell - 0.5F, 0.5F);
            });
            Uploaded uploaded(device, mesh);
            const DrawList list(device, size, {{uploaded.prepared()}}, {{Projection::pixel_space()}});
            Buffer<Hit> first(device, list.sample_count()), second(device, list.sample_count());
            Rasterizer rasterizer(device);
            rasterizer.draw(list, first);
            rasterizer.draw(list, second, {.behind = first});
            EXPECT_EQ(count_covered(first.download()), size.area()) << cell;
            EXPECT_EQ(count_covered(second.download()), 0) << cell;
        }
    }
}

TEST_P(Coverage, ASquareThroughPixelCentresKeepsItsTopAndLeftSides) {
    Primitive square;
    add_sheet(square, 1, 1, [](int column, int row) { return Vec3(1.5 + 2 * column, 0.5 + 2 * row, 0); });
    std::string picture;
    for (const Hit hit : draw(device, square, {5, 4})) picture += hit.key != 0 ? '#' : '.';
    EXPECT_EQ(picture,
              ".##.."
              ".##.."
              "....."
              ".....");
}

TEST_P(Coverage, SampleOffsetsMoveTheSamples) {
    const Size size{150, 120};
    Random random(2);
    const Primitive mesh = random_triangles(random, 300, size, 150, 0.125F);
    const Uploaded uploaded(device, mesh);
    for (const Vec2 sample : {Vec2(0.375F, 0.125F), Vec2(0), Vec2(0.875F, 255.0F / 256)}) {
        const DrawList list(device, size, {{uploaded.view()}},
                            {{.projection = Projection::pixel_space(), .sample = sample}});
        EXPECT_EQ(count_wrong(draw(list), coverings(mesh, size, sample)), 0);
    }
}

TEST_P(Coverage, TiesGoToTheLowestIdWhateverTheSizes) {
    Primitive mesh;
    for (const float side : {4.0F, 40.0F, 400.0F, 4.0F, 40.0F, 400.0F})
        add_triangle(mesh, {0, 0, 0.5}, {side, 0, 0.5}, {0, side, 0.5});
    const std::vector<Hit> hits = draw(device, mesh, {128, 128});
    EXPECT_EQ(hits[0].id(), 0U);
    EXPECT_EQ(hits[10].id(), 1U);
    EXPECT_EQ(hits[100].id(), 2U);
}

TEST_P(Coverage, LayersComeOutInOrderOfDepth) {
    const Size size{130, 110};
    Random random(3);
    const Primitive mesh = random_triangles(random, 120, size, 400);
    const Uploaded uploaded(device, mesh);
    const DrawList list(device, size, {{uploaded.view()}}, {{Projection::pixel_space()}});
    Rasterizer rasterizer(device);
    Buffer<Hit> front(device), layer(device, list.sample_count());
    auto remaining = coverings(mesh, size);
    for (int depth = 0; depth < 6; ++depth) {
        rasterizer.draw(list, layer, {.behind = front});
        const std::vector<Hit> hits = layer.download();
        ASSERT_EQ(count_wrong(hits, remaining), 0) << "layer " << depth;
        for (std::size_t pixel = 0; pixel < hits.size(); ++pixel) {
            std::erase_if(remaining[pixel], [&](Covering drawn) { return drawn.triangle == hits[pixel].id(); });
        }
        front = Buffer<Hit>(device, hits);
    }
}

TEST_P(Coverage, CullingFollowsTheWindingInTheImage) {
    for (const float side : {6.0F, 40.0F, 400.0F, 1e6F}) {
        Primitive mesh;
        add_triangle(mesh, {0, 0, 0}, {0, side, 0}, {side, 0, 0});  // Counter-clockwise, as y points down.
        const auto covered = [&](Cull cull) {
            return count_covered(draw(device, mesh, {99, 99}, Projection::pixel_space(), cull));
        };
        EXPECT_GT(covered(Cull::none), 0);
        EXPECT_EQ(covered(Cull::back), covered(Cull::none));
        EXPECT_EQ(covered(Cull::front), 0);
    }
}

TEST_P(Coverage, BrokenTrianglesAreLeftOutAndTheRestIsDrawn) {
    Primitive mesh;
    add_triangle(mesh, {0, 0, 0.9}, {64, 0, 0.9}, {0, 64, 0.9});
    const std::vector<Hit> expected = draw(device, mesh, {32, 32});
    for (const float bad : {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity()}) {
        add_triangle(mesh, {0, 0, 0}, {bad, 0, 0}, {0, 20, 0});
        add_triangle(mesh, {0, 0, -bad}, {20, 0, 0}, {0, 20, 0});
    }
    add_triangle(mesh, {0.5, 0.5, 0}, {9.5, 9.5, 0}, {20.5, 20.5, 0});
    mesh.triangles.emplace_back(0, 1, 1000);
    mesh.triangles.emplace_back(0xFFFFFFFF, 1, 2);
    EXPECT_EQ(count_different(draw(device, mesh, {32, 32}), expected), 0);
}

}  // namespace
}  // namespace gridlight::test
