// Triangles that reach behind the camera, past the depth planes, or far outside the image.
#include <glm/ext/matrix_transform.hpp>

#include "raster/drawing.h"
#include "raster/random_meshes.h"
#include "raster/reference.h"
#include "support/devices.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(Clipping);

TEST_P(Clipping, ACameraInsideAClosedCubeSeesNoBackground) {
    const Size size{173, 131};
    Random random(4);
    for (const float scale : {1e-5F, 1.0F, 1e7F}) {
        const Uploaded uploaded(device, cube());
        std::vector<View> views(60);
        for (View& view : views) view.projection = Projection::of(random_camera(random, 0.999 * scale), size);
        // Along an axis, vertices lie exactly in the camera's plane or on its diagonals.
        views[0].projection = Projection::of(Camera::look_at({0, 0, 0}, {0, 0, -1}, {0, 1, 0}, 90), size);
        views[1].projection = Projection::of(Camera::look_at({0, 0, scale}, {0, 0, -1}, {0, 1, 0}, 170), size);
        const DrawList list(device, size, {{uploaded.view(), glm::scale(Mat4(1), Vec3(scale)), Cull::front}}, views);
        EXPECT_EQ(count_covered(draw(list)), list.sample_count()) << "scale " << scale;
    }
}

TEST_P(Clipping, ACameraJustInsideADenseSphereSeesNoBackground) {
    const Size size{160, 120};
    Random random(5);
    Uploaded uploaded(device, sphere(120, 60));
    std::vector<View> views(40);
    for (View& view : views) {
        Camera camera = random_camera(random, 1);
        camera.pose[3] = glm::dvec4(0.998 * glm::normalize(DVec3(camera.pose[3])), 1);
        view.projection = Projection::of(camera, size);
    }
    const DrawList list(device, size, {{uploaded.prepared()}}, views);
    EXPECT_EQ(count_covered(draw(list)), list.sample_count());
}

TEST_P(Clipping, RandomSurroundingsMatchRayCasting) {
    const Size size{88, 66};
    for (std::uint32_t seed = 0; seed < 8; ++seed) {
        Random random(seed);
        const Primitive mesh = random_surroundings(random, 30);
        Camera camera = random_camera(random, 1);
        if (seed % 2 == 1) {
            camera.near = 1.5;
            camera.far = 6;
        }
        const Uploaded uploaded(device, mesh);
        const Resolved drawn(DrawList(device, size, {{uploaded.view()}}, {{Projection::of(camera, size)}}));
        int compared = 0;
        for (int pixel = 0; pixel < size.area(); ++pixel) {
            const std::optional<RayHit> hit = clear_hit(mesh, camera, size, pixel % size.width, pixel / size.width);
            if (!hit) continue;
            ++compared;
            ASSERT_EQ(drawn.triangle[pixel], hit->triangle) << "seed " << seed << ", pixel " << pixel;
            ASSERT_NEAR(drawn.depth[pixel], hit->depth, 1e-4 * (1 + hit->depth));
            ASSERT_LT(glm::distance(glm::dvec2(drawn.barycentrics[pixel]), hit->weights), 1e-3);
        }
        EXPECT_GT(compared, 0.95 * static_cast<double>(size.area()));
    }
}

TEST_P(Clipping, AVastFloorFillsExactlyTheLowerHalf) {
    const Size size{320, 200};
    Primitive floor;
    add_sheet(floor, 1, 1, [](int column, int row) { return Vec3(2e5 * column - 1e5, -1, 2e5 * row - 1e5); });
    const std::vector<Hit> hits = draw(device, floor, size, Projection::of({}, size));
    for (int pixel = 0; pixel < size.area(); ++pixel)
        ASSERT_EQ(hits[pixel].key != 0, pixel >= size.area() / 2) << pixel;
}

TEST_P(Clipping, DefaultPlanesCutNeitherTheVeryNearNorTheVeryFar) {
    const Size size{16, 16};
    for (const float depth : {1e-9F, 1.0F, 1e12F}) {
        // A tenth of a per mille apart, and the farther one first.
        Primitive mesh;
        for (const float z : {depth * 1.0001F, depth})
            add_triangle(mesh, Vec3(-2, -1, -1) * z, Vec3(2, -1, -1) * z, Vec3(0, 2, -1) * z);
        for (const Hit hit : draw(device, mesh, size, Projection::of({}, size))) ASSERT_EQ(hit.id(), 1U) << depth;
    }
}

TEST_P(Clipping, ClipSpaceFollowsOpenGl) {
    // The upper half of the image, with z / w going from -2 at the left side to 2 at the right, and w not constant.
    const Size size{16, 4};
    const std::vector<Vec4> corners{Vec4(-1, 0, -2, 1), Vec4(1, 0, 2, 1) * 3.0F, Vec4(1, 1, 2, 1) * 0.5F,
                                    Vec4(-1, 1, -2, 1) * 2.0F};
    const Buffer<Vec4> positions(device, corners);
    const Buffer<Triangle> triangles(device, std::vector<Triangle>{{0, 1, 2}, {0, 2, 3}});
    const Resolved drawn(DrawList(device, size, {{.mesh = {positions, triangles}, .cull = Cull::back}},
                                  {{Projection::clip_space(size)}}));
    for (int pixel = 0; pixel < size.area(); ++pixel) {
        const double z = (pixel % size.width + 0.5) / 4 - 2;
        const bool is_seen = pixel < size.area() / 2 && std::abs(z) < 1;
        EXPECT_EQ(drawn.triangle[pixel] >= 0, is_seen) << pixel;
        EXPECT_NEAR(drawn.depth[pixel], is_seen ? z : 0, 1e-5) << pixel;
    }
}

}  // namespace
}  // namespace gridlight::test
