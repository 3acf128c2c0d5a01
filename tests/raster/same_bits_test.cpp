// The result does not depend on how the work is done.
#include <hwy/targets.h>

#include <glm/ext/matrix_transform.hpp>

#include "raster/drawing.h"
#include "raster/random_meshes.h"
#include "support/devices.h"
#include "support/errors.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(SameBits);

constexpr Size size{301, 217};

/// Triangles of every size, with and without clipping, behind and through one another, from inside and outside.
struct Medley {
    explicit Medley(const Device& device, bool prepare = true)
        : dense(device, sphere(300, 150, 0.1)), loose(device, random_surroundings(random, 12)) {
        const MeshView ball = prepare ? dense.prepared() : dense.view();
        instances.push_back({loose.view()});
        for (int index = 0; index < 6; ++index) {
            const Mat4 moved = glm::translate(Mat4(1), Vec3(random.in_cube(1.5)));
            const Vec3 scale = Vec3(index % 2 == 0 ? 1 : -1, 1, 1) * static_cast<float>(random.log_uniform(0.2, 6));
            instances.push_back({ball, glm::scale(moved, scale), static_cast<Cull>(index % 3)});
        }
        for (int index = 0; index < 6; ++index) {
            views.push_back(
                {Projection::of(Camera::look_at(random.in_cube(4), DVec3(0)), size), std::size_t{index < 3 ? 0U : 1U}});
        }
    }
    DrawList list() const { return {dense.positions.device(), size, instances, views}; }

    Random random{8};
    Uploaded dense, loose;
    std::vector<MeshInstance> instances;
    std::vector<View> views;
};

TEST_P(SameBits, AsOneCpuThreadWithoutClusters) {
    const Medley tested(device), plain(Device::cpu(1), false);
    const std::vector<Hit> expected = draw(plain.list());
    EXPECT_GT(count_covered(expected), std::ssize(expected) / 2);
    EXPECT_EQ(count_different(draw(tested.list()), expected), 0);

    const Resolved one(tested.list()), other(plain.list());
    EXPECT_TRUE(one.depth == other.depth);
    EXPECT_TRUE(one.barycentrics == other.barycentrics);
}

TEST(SameBitsOnTheCpu, WithEveryInstructionSet) {
    const Medley medley(Device::cpu());
    const std::vector<Hit> expected = draw(medley.list());
    for (auto targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
        hwy::SetSupportedTargetsForTest(targets);
        EXPECT_EQ(count_different(draw(medley.list()), expected), 0) << hwy::TargetName(targets & -targets);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST_P(SameBits, ForAViewAloneAndInABatch) {
    const Medley medley(device);
    std::vector<Hit> singly;
    for (const View& view : medley.views) {
        const std::vector<Hit> hits = draw(DrawList(device, size, medley.instances, {view}));
        singly.insert(singly.end(), hits.begin(), hits.end());
    }
    EXPECT_EQ(count_different(draw(medley.list()), singly), 0);
}

TEST_P(SameBits, WhenClustersHideOneAnother) {
    // Enough clusters that a GPU finishes the first sheets before it starts on the last.
    Primitive sheet;
    add_sheet(sheet, 200, 145, [](int column, int row) {
        return Vec3(1.5 * column, 1.5 * row, 0.2 + 0.1 * std::sin(0.05 * column) * std::cos(0.07 * row));
    });
    Uploaded uploaded(device, sheet);
    Random random(9);
    std::vector<MeshInstance> instances(device.is_cuda() ? 200 : 8, {uploaded.view()});
    for (MeshInstance& instance : instances)
        instance.transform = glm::translate(Mat4(1), Vec3(random.in_cube(1) * DVec3(40, 40, 0.05)));
    const std::vector<Hit> expected = draw(DrawList(device, size, instances, {{Projection::pixel_space()}}));
    const MeshView clustered = uploaded.prepared();
    for (MeshInstance& instance : instances) instance.mesh = clustered;
    EXPECT_EQ(count_different(draw(DrawList(device, size, instances, {{Projection::pixel_space()}})), expected), 0);
}

TEST_P(SameBits, ForAnUpdatedListAndANewOne) {
    Medley medley(device);
    DrawList updated = medley.list();
    Rasterizer rasterizer(device);
    Buffer<Hit> hits(device, updated.sample_count());
    rasterizer.draw(updated, hits);

    medley.dense.positions.upload(sphere(300, 150, -0.3).positions);
    if (medley.dense.clusters) medley.dense.clusters->refresh();
    std::vector<Mat4> transforms;
    for (MeshInstance& instance : medley.instances) {
        instance.transform = glm::scale(instance.transform, {1, -2, 1});
        transforms.emplace_back(instance.transform);
        if (instance.mesh.clusters != nullptr) instance.mesh = medley.dense.view();
    }
    for (View& view : medley.views) {
        view.projection = Projection::of(random_camera(medley.random, 2), size);
        view.sample = {0.25F, 0.875F};
    }
    const Buffer<Mat4> on_device(device, transforms);
    updated.set_transforms(on_device);
    updated.set_views(medley.views);
    rasterizer.draw(updated, hits);
    EXPECT_EQ(count_different(hits.download(), draw(medley.list())), 0);
}

TEST_P(SameBits, WithClustersOfAnUntidyMesh) {
    // Random connections, repeated and degenerate triangles, and vertices that are not finite.
    Random random(10);
    Primitive mesh = random_triangles(random, 300, size, 30);
    mesh.positions[5].x = std::nanf("");
    mesh.positions[99].y = HUGE_VALF;
    for (int index = 0; index < 3000; ++index) {
        const int near = random.integer(0, 890);
        const int second = near + random.integer(0, 4), third = near + random.integer(0, 4);
        mesh.triangles.emplace_back(near, second, third);
    }
    Uploaded uploaded(device, mesh);
    const DrawList list(device, size, {{.mesh = uploaded.prepared(), .cull = Cull::back}},
                        {{Projection::pixel_space()}});
    EXPECT_EQ(count_different(draw(list), draw(device, mesh, size, Projection::pixel_space(), Cull::back)), 0);

    mesh.triangles.emplace_back(0, 1, 900);
    EXPECT_THAT([&] { Uploaded(device, mesh).prepared(); }, fails_with("index 900 is past its 900 vertices"));
}

}  // namespace
}  // namespace gridlight::test
