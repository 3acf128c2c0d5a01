// Ids, depth, barycentrics and attributes.
#include <cmath>
#include <glm/ext/matrix_transform.hpp>

#include "raster/drawing.h"
#include "raster/random_meshes.h"
#include "raster/reference.h"
#include "support/devices.h"
#include "support/errors.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(Resolve);

bool is_within_triangle(Vec2 weights) {
    return weights.x >= 0 && weights.y >= 0 && weights.x + weights.y <= 1;
}

TEST_P(Resolve, ASliverThatCoversASampleOnlyAfterSnappingHasWeightsWithinIt) {
    // It lies just below the first row of samples, and its top edge snaps onto them.
    Primitive mesh;
    add_triangle(mesh, {0, 0.5015, 0.2}, {8, 0.5015, 0.4}, {4, 0.5025, 0.9});
    const Uploaded uploaded(device, mesh);
    const Resolved drawn(DrawList(device, {8, 1}, {{uploaded.view()}}, {{Projection::pixel_space()}}));
    for (int x = 0; x < 8; ++x) {
        EXPECT_EQ(drawn.triangle[x], 0);
        EXPECT_TRUE(is_within_triangle(drawn.barycentrics[x]));
        EXPECT_GE(drawn.depth[x], 0.2F);
        EXPECT_LE(drawn.depth[x], 0.9F);
    }
}

TEST_P(Resolve, EdgeOnTrianglesThroughPixelCentresGiveNoNaN) {
    // Exactly collinear, on slanted lines through a sample; snapping gives some of them an area.
    Random random(6);
    Primitive mesh;
    for (int index = 0; index < 2000; ++index) {
        const Vec3 center(random.integer(0, 31) + 0.5, random.integer(0, 31) + 0.5, 0.5);
        const Vec3 step = Vec3(random.integer(-999, 999), random.integer(-999, 999), 0) / 1024.0F;
        add_triangle(mesh, center - step, center + 2.0F * step, center + Vec3(0, 0, 0.25) + 0.25F * step);
    }
    const Uploaded uploaded(device, mesh);
    const Resolved drawn(DrawList(device, {32, 32}, {{uploaded.view()}}, {{Projection::pixel_space()}}));
    EXPECT_GT(std::ranges::count_if(drawn.triangle, [](int id) { return id >= 0; }), 50);
    EXPECT_TRUE(std::ranges::all_of(drawn.barycentrics, is_within_triangle));
    EXPECT_TRUE(
        std::ranges::all_of(drawn.depth, [](float depth) { return depth == 0 || (depth >= 0.5 && depth <= 0.75); }));
}

TEST_P(Resolve, DepthStaysPreciseOnAVastFloorAndAtAnyScale) {
    const Size size{64, 48};
    for (const auto& [side, scale] : {std::pair{30.0, 1.0}, {1e4, 1.0}, {1e6, 1.0}, {30.0, 1e-10}, {30.0, 1e17}}) {
        Primitive floor;
        const auto reach = static_cast<float>(side * scale);
        add_triangle(floor, {-reach, 0, reach}, {reach, 0, reach}, {0, 0, -reach});
        const Camera camera = Camera::look_at(DVec3(1, 1, 1.3) * scale, DVec3(0));
        const Uploaded uploaded(device, floor);
        const Resolved drawn(DrawList(device, size, {{uploaded.view()}}, {{Projection::of(camera, size)}}));
        for (int pixel = 0; pixel < size.area(); ++pixel) {
            const glm::ivec2 at(pixel % size.width, pixel / size.width);
            const double depth = cast_ray(floor, camera, size, glm::dvec2(at) + 0.5).depth;
            ASSERT_NEAR(drawn.depth[pixel], depth, 3e-5 * depth) << side << " at scale " << scale;
        }
    }
}

TEST_P(Resolve, IdsPastTwoToThe24AreExact) {
    constexpr int visible = (1 << 24) + 1;
    Primitive mesh;
    add_triangle(mesh, {0, 0, 0}, {9, 0, 0}, {0, 9, 0});
    mesh.triangles.assign(visible + 2, Triangle(0));
    mesh.triangles[visible] = {0, 1, 2};
    const Uploaded uploaded(device, mesh);
    EXPECT_EQ(Resolved(DrawList(device, {2, 2}, {{uploaded.view()}}, {{Projection::pixel_space()}})).triangle,
              std::vector(4, visible));
}

TEST_P(Resolve, InstancesAreNamedAndEmptyOnesPassedOver) {
    Primitive mesh;
    add_sheet(mesh, 2, 1, [](int column, int row) { return Vec3(column, row, 0); });
    const Uploaded uploaded(device, mesh);
    const Mat4 moved = glm::translate(Mat4(1), {3, 0, 0});
    const Resolved drawn(DrawList(device, {5, 1}, {{}, {uploaded.view()}, {}, {}, {uploaded.view(), moved}, {}},
                                  {{Projection::pixel_space()}}));
    EXPECT_EQ(drawn.instance, (std::vector{1, 1, -1, 4, 4}));
    EXPECT_EQ(drawn.triangle, (std::vector{1, 3, -1, 1, 3}));  // A diagonal is the left edge of the second triangle.
}

TEST_P(Resolve, InterpolatedPositionsProjectBackOntoTheirPixels) {
    const Size size{120, 90};
    const Primitive mesh = sphere(24, 12, 0.1);
    const Projection projection = Projection::of(Camera::look_at({0.3, 0.8, 1.5}, {0, 0, 0}, {0, 1, 0}, 90), size);
    const Uploaded uploaded(device, mesh);
    const DrawList list(device, size, {{uploaded.view()}}, {{projection}});
    const Resolved drawn(list);

    Buffer<std::int32_t> triangles(device, drawn.triangle);
    Buffer<Vec2> weights(device, drawn.barycentrics);
    Buffer<float> image(device, 3 * list.sample_count());
    const Attribute positions{{&uploaded.positions.data()->x, 3 * mesh.positions.size()}, 3, uploaded.triangles};
    interpolate(device, positions, {.triangle = triangles, .barycentrics = weights}, image);

    const std::vector<float> values = image.download();
    for (int pixel = 0; pixel < size.area(); ++pixel) {
        const glm::dvec4 point(values[3 * pixel], values[3 * pixel + 1], values[3 * pixel + 2], 1);
        if (drawn.triangle[pixel] < 0) {
            ASSERT_EQ(DVec3(point), DVec3(0));
            continue;
        }
        const glm::dvec4 clip = projection.matrix * point;
        const glm::ivec2 at(pixel % size.width, pixel / size.width);
        ASSERT_LT(glm::distance(glm::dvec2(clip) / clip.w, glm::dvec2(at) + 0.5), 0.01) << pixel;
    }
}

TEST_P(Resolve, AnAttributeOfOneInstanceLeavesOtherSamplesAlone) {
    Buffer<std::int32_t> instances(device, std::vector{0, 1, -1, 1}), triangles(device, std::vector{0, 0, -1, 7});
    Buffer<Vec2> weights(device, std::vector(4, Vec2(0.25F, 0.5F)));
    const Buffer<float> values(device, std::vector{4.0F, 8.0F, 16.0F});
    const Buffer<Triangle> indices(device, std::vector{Triangle(0, 1, 2)});
    Buffer<float> image(device, std::vector(4, -1.0F));
    interpolate(device, {values, 1, indices, 1},
                {.instance = instances, .triangle = triangles, .barycentrics = weights}, image);
    EXPECT_EQ(image.download(), (std::vector{-1.0F, 11.0F, -1.0F, 0.0F}));
}

TEST_P(Resolve, SpansOfTheWrongLengthAreRefused) {
    const DrawList list(device, {4, 4}, {}, {{Projection::pixel_space()}});
    Buffer<Hit> hits(device, 16), too_few(device, 15);
    Buffer<float> depth(device, 17);
    EXPECT_THAT([&] { Rasterizer(device).draw(list, too_few); }, fails_with("hits: 15 items were given where 16"));
    EXPECT_THAT([&] { Rasterizer(device).draw(list, hits, {.behind = hits}); }, fails_with("lies behind"));
    EXPECT_THAT([&] { resolve(list, hits, {.depth = depth}); }, fails_with("depth: 17 items"));
    EXPECT_THAT([&] { interpolate(device, {depth, 3}, {}, {}); }, fails_with("17 values do not make vertices of 3"));
}

}  // namespace
}  // namespace gridlight::test
