// Lens distortion, fisheyes and depth of field.
#include "support/errors.h"
#include "trace/tracing.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(TracedCameras);

constexpr Intrinsics calibration{30, 32, 23.2, 17.9, {48, 36}};

Camera camera_with(const Distortion& distortion, const Intrinsics& intrinsics = calibration) {
    Camera camera = Camera::from_intrinsics(intrinsics, DMat4(1), Convention::opencv);
    camera.distortion = distortion;
    return camera;
}

/// The formulas of OpenCV's calib3d and fisheye modules.
glm::dvec2 project(const Distortion& lens, const Intrinsics& intrinsics, DVec3 point) {
    glm::dvec2 at = glm::dvec2(point) / point.z;
    if (lens.model == Distortion::Model::fisheye) {
        at = glm::normalize(glm::dvec2(point)) * std::atan2(std::hypot(point.x, point.y), point.z);
    }
    const double r2 = glm::dot(at, at);
    const auto [k1, k2, k3, k4] = lens.radial;
    const auto [d1, d2, d3] = lens.rational;
    const auto [p1, p2] = lens.tangential;
    at = at * (1 + r2 * (k1 + r2 * (k2 + r2 * (k3 + r2 * k4)))) / (1 + r2 * (d1 + r2 * (d2 + r2 * d3))) +
         glm::dvec2(2 * p1 * at.x * at.y + p2 * (r2 + 2 * at.x * at.x),
                    p1 * (r2 + 2 * at.y * at.y) + 2 * p2 * at.x * at.y);
    return {intrinsics.fx * at.x + intrinsics.cx, intrinsics.fy * at.y + intrinsics.cy};
}

const Distortion barrel{.radial = {-0.28, 0.09, -0.005}, .tangential = {0.004, -0.003}};
const Distortion rational{.radial = {2.1, 0.9, 0.03}, .rational = {2.4, 1.5, 0.2}, .tangential = {-0.001, 0.002}};
const Distortion fisheye{.model = Distortion::Model::fisheye, .radial = {0.05, -0.01, 0.004, -0.0005}};

TEST(TracedCamerasReference, IsOpenCvs) {
    // From cv2.projectPoints and cv2.fisheye.projectPoints, version 5.1.
    const DVec3 point(0.7, -0.4, 1.1);
    EXPECT_LT(glm::distance(project(barrel, calibration, point), {39.72363103, 7.86774509}), 1e-7);
    EXPECT_LT(glm::distance(project(rational, calibration, point), {39.88474247, 7.73270794}), 1e-7);
    EXPECT_LT(glm::distance(project(fisheye, calibration, point), {39.98177387, 7.67110926}), 1e-7);
}

/// Expects each pixel to see a point that projects to its centre, and returns how many see one.
int expect_reprojection(const Device& device, const Distortion& lens, const Intrinsics& intrinsics = calibration) {
    const Frame frame = PathTracer(device, scene_of(cube()))
                            .render(camera_with(lens, intrinsics),
                                    {.size = intrinsics.size, .passes = {Pass::position, Pass::depth, Pass::distance}});
    const std::vector<Vec3> positions = frame.position().download();
    const std::vector<float> depths = frame.depth().download(), distances = frame.distance().download();
    int seen = 0;
    for (int pixel = 0; pixel < std::ssize(positions); ++pixel) {
        if (distances[pixel] == 0) continue;
        ++seen;
        const glm::dvec2 centre(pixel % intrinsics.size.width, pixel / intrinsics.size.width);
        EXPECT_LT(glm::distance(project(lens, intrinsics, positions[pixel]), centre), 1e-3) << pixel;
        EXPECT_NEAR(depths[pixel], positions[pixel].z, 1e-4);
        EXPECT_NEAR(distances[pixel], glm::length(positions[pixel]), 2e-4);
    }
    return seen;
}

TEST_P(TracedCameras, WhatAPixelSeesProjectsToIt) {
    for (const Distortion& lens : {barrel, rational, fisheye, Distortion{.radial = {0.6, -0.2}}}) {
        EXPECT_EQ(expect_reprojection(device, lens), calibration.size.area());
    }
}

TEST_P(TracedCameras, ALensSeesNothingPastItsRange) {
    const Intrinsics wide{6, 6, 23.5, 23.5, {48, 48}};
    // An equidistant fisheye's circle ends at pi, and r - r^3 / 48 is greatest at r = 4.
    EXPECT_NEAR(expect_reprojection(device, {.model = Distortion::Model::fisheye}, wide), pi * std::pow(6 * pi, 2), 15);
    EXPECT_NEAR(expect_reprojection(device, {.radial = {-1.0 / 48}}, wide), pi * std::pow(6 * 8.0 / 3, 2), 15);
    const auto pixels =
        traced(device, {.environment = Environment{}}, {.size = wide.size, .samples = 1, .background = sky},
               camera_with({.model = Distortion::Model::fisheye}, wide));
    EXPECT_EQ(pixels[0], Vec4(0, 0, 0, 1));
    EXPECT_EQ(pixels[24 * 48 + 24], Vec4(1));
}

TEST_P(TracedCameras, AnEdgeIsBlurredByTheCircleOfConfusion) {
    // At depth d, a bundle of rays is a disc of radius aperture / 2 * |1 - d / focus|. The edge is 0.1 from its middle.
    const auto covered = [&](Camera camera, float depth) {
        camera.aperture = 0.8;
        camera.focus_distance = 2;
        Scene scene = dark_scene();
        add(scene, wall(depth), unlit(Vec4(1)), placed_at({1.1F, 0, 0}));
        return traced(device, scene, {.size = {1, 1}, .samples = 4096}, camera)[0].w;
    };
    const auto segment = [](double share) { return (std::acos(share) - share * std::sqrt(1 - share * share)) / pi; };
    for (const Camera& camera :
         {Camera{.fov = 0.01}, narrow_view, Camera{.fov = 0.01, .distortion = {Distortion::Model::fisheye}}}) {
        EXPECT_EQ(covered(camera, 2), 0);
        EXPECT_NEAR(covered(camera, 1), segment(0.5), 0.004);
        EXPECT_NEAR(covered(camera, 4), segment(0.25), 0.004);
    }
}

TEST_P(TracedCameras, ABadCameraIsAnErrorThatNamesTheValue) {
    PathTracer tracer(device, wall_of({}));
    const auto rendering = [&](const Camera& camera) {
        return [&tracer, camera] { tracer.render(camera, {.size = {1, 1}}); };
    };
    EXPECT_THAT(rendering({.aperture = -1}), fails_with("aperture of -1"));
    EXPECT_THAT(rendering({.aperture = 1}), fails_with("focus distance of 0"));
    EXPECT_THAT(rendering({.distortion = {.radial = {NAN}}}), fails_with("not finite"));
    EXPECT_THAT(rendering({.kind = Camera::Kind::orthographic, .distortion = barrel}), fails_with("orthographic"));
    EXPECT_THAT(rendering({.near = 2, .far = 1}), fails_with("near plane at 2"));
    EXPECT_THAT([&] { color(device, wall_of({}), {.aperture = 1, .focus_distance = 1}); },
                fails_with("--method trace"));
}

}  // namespace
}  // namespace gridlight::test
