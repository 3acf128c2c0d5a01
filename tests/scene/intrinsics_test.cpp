// Calibrated cameras, against the pinhole formulas and through the rasteriser.
#include <glm/ext/matrix_transform.hpp>

#include "raster/drawing.h"
#include "support/devices.h"
#include "support/errors.h"
#include "support/meshes.h"

namespace gridlight::test {
namespace {

const Intrinsics lens{91.5, 83.25, 27.3, 21.9, {64, 48}};
const DMat4 pose = glm::rotate(glm::translate(DMat4(1), {1, -2, 0.5}), 0.7, {1, 2, 3});

/// The farthest, in pixels, that what the rasteriser finds at a pixel of a slanted triangle is from where the pinhole
/// formulas put it. `forward` is the sign of the view axis and of the downward one, and `centre` that of pixel 0.
double reprojection_error(const Device& device, Convention convention, double forward, double centre, int scale) {
    const auto world = [&](double x, double y, double depth) {
        return Vec3(pose * glm::dvec4(x, y, forward * depth, 1));
    };
    Primitive mesh;
    add_triangle(mesh, world(-6, -4, 2), world(9, -4, 4), world(0, 9, 5));
    const Uploaded uploaded(device, mesh);
    const Size size{lens.size.width * scale, lens.size.height * scale};
    const Camera camera = Camera::from_intrinsics(lens, pose, convention);
    const Resolved drawn(DrawList(device, size, {{uploaded.view()}}, {{Projection::of(camera, size)}}));

    double worst = 0;
    for (int index = 0; index < size.area(); ++index) {
        const Vec2 weights = drawn.barycentrics[index];
        const Vec3 hit = mesh.positions[0] * (1 - weights.x - weights.y) + mesh.positions[1] * weights.x +
                         mesh.positions[2] * weights.y;
        const DVec3 local(glm::inverse(pose) * glm::dvec4(hit, 1));
        const double depth = forward * local.z;
        const glm::dvec2 projected(lens.fx * local.x / depth + lens.cx, lens.fy * forward * local.y / depth + lens.cy);
        const glm::dvec2 pixel(index % size.width, index / size.width);
        worst = std::max({worst, glm::distance((projected + 0.5 - centre) * double(scale), pixel + 0.5),
                          std::abs(drawn.depth[index] - depth)});
    }
    return worst;
}

GRIDLIGHT_DEVICE_SUITE(Reprojection);

TEST_P(Reprojection, HoldsToAHundredthOfAPixelInBothConventionsAndAtAnotherSize) {
    for (const int scale : {1, 3}) {
        EXPECT_LT(reprojection_error(device, Convention::opencv, 1, 0, scale), 0.01);
        EXPECT_LT(reprojection_error(device, Convention::opengl, -1, 0.5, scale), 0.01);
    }
}

TEST(Intrinsics, ReadBackFromAnyCamera) {
    const Camera camera = Camera::look_at({0, 0, 5}, {0, 0, 0}, {0, 1, 0}, 90);
    const auto near_50 = testing::DoubleNear(50, 1e-12);
    EXPECT_THAT(camera.intrinsics_at({200, 100}, Convention::opencv),
                testing::FieldsAre(near_50, near_50, 99.5, 49.5, Size{200, 100}));
    EXPECT_EQ(camera.camera_to_world(Convention::opencv), glm::scale(glm::translate(DMat4(1), {0, 0, 5}), {1, -1, -1}));
    const Camera calibrated = Camera::from_intrinsics(lens, pose, Convention::opencv);
    EXPECT_EQ(calibrated.intrinsics_at(lens.size, Convention::opencv), lens);
    EXPECT_EQ(calibrated.camera_to_world(Convention::opencv), pose);
}

TEST(Intrinsics, ScaleOnlyToTheSameShape) {
    const Camera camera = Camera::from_intrinsics({4000, 4000, 2473, 1643, {4946, 3286}}, pose, Convention::opengl);
    EXPECT_DOUBLE_EQ(camera.intrinsics_at({1237, 822}, Convention::opengl).cx, 618.5);
    EXPECT_THAT([&] { Projection::of(camera, {1237, 824}); }, fails_with("4946x3286, and 1237x824 has another shape"));
}

TEST(Intrinsics, OrTheAspectDecideTheSize) {
    EXPECT_EQ(Camera::from_intrinsics(lens, pose, Convention::opengl).natural_size(), lens.size);
    EXPECT_EQ(Camera{.aspect = 1.5}.natural_size(), (Size{1620, 1080}));
    EXPECT_EQ(Camera{.aspect = 4}.natural_size(), (Size{1920, 480}));
    EXPECT_EQ(Camera{}.natural_size(), (Size{1920, 1080}));
}

TEST(Intrinsics, NeedARigidPose) {
    const auto posing = [](const DMat4& matrix) {
        return [=] { return Camera::from_intrinsics(lens, matrix, Convention::opengl); };
    };
    EXPECT_THAT(posing(glm::transpose(pose)), fails_with("is it transposed?"));
    EXPECT_THAT(posing(glm::scale(pose, {1, -1, 1})), fails_with("mirrored"));
    EXPECT_THAT(posing(glm::scale(pose, {1, 2, 1})), fails_with("not a rotation"));
    EXPECT_THAT(posing(glm::scale(pose, {1, 0, 1})), fails_with("not a rotation"));
    EXPECT_LT(glm::distance(posing(glm::scale(pose, DVec3(3)))().pose[2], pose[2]), 1e-12);
}

TEST(Distortion, IsNeverIgnored) {
    for (const Distortion& distortion :
         {Distortion{.model = Distortion::Model::fisheye}, Distortion{.radial = {0, 1e-9}},
          Distortion{.rational = {0, 0, 1}}, Distortion{.tangential = {0, -1}}}) {
        EXPECT_THAT([&] { Projection::of({.distortion = distortion}, {8, 8}); }, fails_with("--method trace"));
    }
}

}  // namespace
}  // namespace gridlight::test
