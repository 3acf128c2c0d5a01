#include "render/trace/lens.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <limits>
#include <numbers>

#include "raster/checks.h"
#include "render/shot.h"

namespace gridlight::trace {
namespace {

/// 1 + k1 x + k2 x^2 and so on.
double series(std::span<const double> coefficients, double x) {
    double sum = 0;
    for (std::size_t power = coefficients.size(); power > 0; --power) sum = (sum + coefficients[power - 1]) * x;
    return 1 + sum;
}

/// The radius up to which the distorted one grows.
double greatest_radius(const Distortion& distortion) {
    constexpr int steps = 4096;
    const bool is_fisheye = distortion.model == Distortion::Model::fisheye;
    double radius = 0, distorted = 0;
    for (int step = 1; step < steps; ++step) {
        const double angle = std::numbers::pi * step / steps, next = is_fisheye ? angle : std::tan(angle / 2);
        const double denominator = series(distortion.rational, next * next);
        const double next_distorted = next * series(distortion.radial, next * next) / denominator;
        if (!(denominator > 0 && next_distorted > distorted)) break;
        radius = next;
        distorted = next_distorted;
    }
    return radius;
}

Lens::Kind kind_of(const Camera& camera) {
    if (camera.kind == Camera::Kind::orthographic) return Lens::Kind::orthographic;
    if (camera.distortion.model == Distortion::Model::fisheye) return Lens::Kind::fisheye;
    return camera.distortion.bends_lines() ? Lens::Kind::distorting : Lens::Kind::pinhole;
}

/// An orthographic camera may be anywhere on its axis, so its rays start close to the scene, where they keep more
/// digits.
double first_depth_of(const Camera& camera, const Bounds& scene) {
    if (camera.kind != Camera::Kind::orthographic) return 0;
    const double clear = render::depth_before(camera, scene);
    return std::max(camera.near, camera.aperture > 0 ? std::min(clear, 0.0) : clear);
}

}  // namespace

void check_camera(const Camera& camera, Size size) {
    raster::check_size(size);
    Camera pinhole = camera;
    pinhole.distortion = {};
    pinhole.aperture = 0;
    render::projection_of(pinhole, size, {});

    const Distortion& distortion = camera.distortion;
    const auto is_finite = [](const auto& numbers) {
        return std::ranges::all_of(numbers,
                                   [](double each) { return std::abs(each) <= std::numeric_limits<float>::max(); });
    };
    if (!is_finite(distortion.radial) || !is_finite(distortion.rational) || !is_finite(distortion.tangential)) {
        throw Error("the camera's distortion has a coefficient that is not finite");
    }
    if (distortion.bends_lines() && camera.kind == Camera::Kind::orthographic) {
        throw Error("an orthographic camera cannot have lens distortion");
    }
    if (!(camera.aperture >= 0 && std::isfinite(camera.aperture))) {
        throw Error(fmt::format("the camera's aperture of {} is negative or not finite", camera.aperture));
    }
    if (camera.aperture > 0 && !(camera.focus_distance > 0)) {
        throw Error(fmt::format("the camera has an aperture, so its focus distance of {} has to be positive",
                                camera.focus_distance));
    }
}

Lens lens_of(const Camera& camera, Size size, const Bounds& scene, const DVec3& center) {
    check_camera(camera, size);
    const Intrinsics intrinsics = camera.intrinsics_at(size, Convention::opengl);
    const DMat4 pose = camera.camera_to_world(Convention::opencv);
    const double first_depth = first_depth_of(camera, scene);
    const double radius = camera.distortion.bends_lines() ? greatest_radius(camera.distortion) : 0;
    Lens lens{.kind = kind_of(camera),
              .to_world = Mat3(pose),
              .position = DVec3(pose[3]) - center + DVec3(pose[2]) * first_depth,
              .principal_point = {intrinsics.cx, intrinsics.cy},
              .per_pixel = {1 / intrinsics.fx, 1 / intrinsics.fy},
              .most_squared_radius = static_cast<float>(radius * radius),
              .first_depth = static_cast<float>(first_depth),
              .near = static_cast<float>(std::max(camera.near - first_depth, 0.0)),
              .far = static_cast<float>(camera.far - first_depth),
              .aperture_radius = static_cast<float>(camera.aperture / 2 / glm::length(pose[0])),
              .focus = static_cast<float>(camera.focus_distance)};
    std::ranges::copy(camera.distortion.radial, lens.radial);
    std::ranges::copy(camera.distortion.rational, lens.rational);
    std::ranges::copy(camera.distortion.tangential, lens.tangential);
    return lens;
}

}  // namespace gridlight::trace
