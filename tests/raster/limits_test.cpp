// Large images, full lists, and input past the limits.
#include "raster/drawing.h"
#include "raster/random_meshes.h"
#include "support/devices.h"
#include "support/errors.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(Limits);

/// Draws a sheet of square cells over the whole image, and counts the samples that lack their own triangle.
std::int64_t count_misplaced(const Device& device, Size size, int cell) {
    const int columns = (size.width + cell - 1) / cell, rows = (size.height + cell - 1) / cell;
    Primitive sheet;
    add_sheet(sheet, columns, rows, [&](int column, int row) { return Vec3(column * cell, row * cell, 0); });
    const Uploaded uploaded(device, sheet);
    Buffer<Hit> hits(device, size.area());
    Rasterizer(device).draw(DrawList(device, size, {{uploaded.view()}}, {{Projection::pixel_space()}}), hits);

    std::int64_t misplaced = 0;
    std::vector<Hit> row(size.width);
    for (int y = 0; y < size.height; ++y) {
        detail::copy_to_host(device, row.data(), hits.data() + std::int64_t{y} * size.width, row.size() * sizeof(Hit));
        for (int left = 0; left < size.width; left += cell) {
            const std::uint32_t first = 2 * (y / cell * columns + left / cell);
            const int diagonal = left + cell - 1 - y % cell;
            for (int x = left; x < std::min(left + cell, size.width); ++x)
                misplaced += row[x].id() != first + (x >= diagonal);
        }
    }
    return misplaced;
}

TEST_P(Limits, HalfAMillionTrianglesAt4096SquaredAreDrawnWhole) {
    EXPECT_EQ(count_misplaced(device, {4096, 4096}, 8), 0);
}

TEST_P(Limits, AnImageOf16384SquaredIsDrawnWhole) {
    if (device.free_memory() < std::size_t{3} << 30) GTEST_SKIP() << "it needs 3 GiB";
    EXPECT_EQ(count_misplaced(device, {16384, 16384}, 3000), 0);
}

TEST_P(Limits, TheLongestSideIsDrawnToItsEnd) {
    for (const int cell : {3, 50, 20000}) {
        EXPECT_EQ(count_misplaced(device, {max_image_side, 9}, cell), 0) << cell;
        EXPECT_EQ(count_misplaced(device, {9, max_image_side}, cell), 0) << cell;
    }
}

/// Draws copies of a triangle in every view, the middle one nearest, and checks that each view shows just that one.
void expect_no_triangle_dropped(const Device& device, float side, int copies, int view_count) {
    const Size size{static_cast<int>(side), static_cast<int>(side)};
    Primitive mesh;
    const auto add_copy = [&](float depth) { add_triangle(mesh, {0, 0, depth}, {side, 0, depth}, {0, side, depth}); };
    add_copy(0.25F);
    const std::vector<Hit> alone = draw(device, mesh, size);
    mesh = {};
    for (int copy = 0; copy < copies; ++copy) add_copy(copy == copies / 2 ? 0.25F : 0.5F);

    const Uploaded uploaded(device, mesh);
    const std::vector<Hit> hits =
        draw(DrawList(device, size, {{uploaded.view()}}, std::vector<View>(view_count, {Projection::pixel_space()})));
    for (std::size_t sample = 0; sample < hits.size(); ++sample) {
        ASSERT_EQ(hits[sample].id(), alone[sample % alone.size()].key != 0 ? copies / 2 : Hit::no_id) << sample;
    }
}

TEST_P(Limits, AFullBinDropsNoTriangle) {
    expect_no_triangle_dropped(device, 150, 3000, 3);
}

TEST_P(Limits, AFullListOfLargeTrianglesDropsNone) {
    expect_no_triangle_dropped(device, 100, 700, device.is_cuda() ? 500 : 3);
}

TEST_P(Limits, AFullQueueDropsNoTriangle) {
    // Past the GPU's queue of 2^22, or over several of the CPU's rounds.
    expect_no_triangle_dropped(device, 10, 1000, device.is_cuda() ? 5000 : 150);
}

TEST_P(Limits, MorePiecesThanOneListHoldsAreAllDrawn) {
    // A piece for each pixel of each view, and past 2^20 of them.
    const Size size{32, 32};
    Primitive dot;
    add_triangle(dot, {0, 0, 0}, {1.4, 0, 0}, {0, 1.4, 0});
    const Uploaded uploaded(device, dot);
    std::vector<MeshInstance> instances(size.area(), {uploaded.view()});
    for (int pixel = 0; pixel < size.area(); ++pixel)
        instances[pixel].transform[3] = Vec4(glm::ivec2(pixel % 32, pixel / 32), 0, 1);
    const std::vector<View> views(device.is_cuda() ? 2100 : 10, {Projection::pixel_space()});
    const DrawList list(device, size, instances, views);
    EXPECT_EQ(count_covered(draw(list)), list.sample_count());
}

TEST_P(Limits, NothingToDrawGivesAnEmptyImage) {
    EXPECT_EQ(count_covered(draw(device, {}, {70, 70})), 0);
    EXPECT_EQ(count_covered(draw(DrawList(device, {70, 70}, {}, {{}}))), 0);
    EXPECT_TRUE(draw(DrawList(device, {70, 70}, {}, {})).empty());
}

TEST_P(Limits, ListsPastThemAreRefused) {
    const auto making = [&](Size size, const std::vector<MeshInstance>& instances, const View& view) {
        return [=, this] { const DrawList list(device, size, instances, {view}); };
    };
    EXPECT_THAT(making({0, 5}, {}, {}), fails_with("0x5"));
    EXPECT_THAT(making({max_image_side + 1, 1}, {}, {}), fails_with("from 1 to 32768"));
    EXPECT_THAT(making({1, 1}, {{}}, {.first_instance = 2}), fails_with("view 0: its range of instances"));
    EXPECT_THAT(making({1, 1}, {{}}, {.first_instance = 1, .instance_count = 1}), fails_with("past the list's 1"));
    EXPECT_THAT(making({1, 1}, {}, {.sample = {1, 0}}), fails_with("outside the pixel"));
    MeshView vast;
    vast.triangle_count = 1 << 30;
    EXPECT_THAT(making({1, 1}, std::vector<MeshInstance>(4, {vast}), {}), fails_with("4294967296 triangles"));
}

}  // namespace
}  // namespace gridlight::test
