// The matrices of the three kinds of projection.
//
// Nearness is reversed depth, with no far plane unless one is asked for: floats then resolve depth to the same relative
// precision at any distance, and the near plane can be too close to cut anything (Upchurch and Desbrun, 2012).
#include <fmt/core.h>

#include <cmath>
#include <glm/matrix.hpp>

#include "gridlight/draw_list.h"

namespace gridlight {
namespace {

using Row = glm::dvec4;

/// Stands for a perspective camera's near plane at 0. About 1e-12.
constexpr double closest_near = 0x1p-40;

constexpr Row x_row{1, 0, 0, 0}, y_row{0, 1, 0, 0}, z_row{0, 0, 1, 0}, w_row{0, 0, 0, 1};

DMat4 from_rows(Row x, Row y, Row nearness, Row w) {
    return glm::transpose(DMat4(x, y, nearness, w));
}

DMat4 through_lens(const Intrinsics& lens, Row nearness, Row w) {
    return from_rows(x_row * lens.fx + w * lens.cx, w * lens.cy - y_row * lens.fy, nearness, w);
}

DMat4 perspective(const Camera& camera, const Intrinsics& lens) {
    if (camera.near < 0) throw Error(fmt::format("a perspective camera's near plane of {} is negative", camera.near));
    const double near = std::max(camera.near, closest_near);
    const Row depth = -z_row;
    return through_lens(lens, (w_row - depth / camera.far) * (near / (1 - near / camera.far)), depth);
}

DMat4 orthographic(const Camera& camera, const Intrinsics& lens) {
    if (!std::isfinite(camera.far - camera.near))
        throw Error("an orthographic camera needs finite near and far planes");
    return through_lens(lens, (w_row * camera.far + z_row) / (camera.far - camera.near), w_row);
}

}  // namespace

Projection Projection::of(const Camera& camera, Size size) {
    if (camera.distortion.bends_lines()) {
        throw Error(
            fmt::format("the camera has {}, which only --method trace can draw; to rasterise, undistort the model "
                        "first, as `colmap image_undistorter` does",
                        camera.distortion.model == Distortion::Model::fisheye ? "a fisheye lens" : "lens distortion"));
    }
    if (camera.aperture != 0) {
        throw Error(
            fmt::format("the camera has an aperture of {}, which only --method trace can draw", camera.aperture));
    }
    if (!(camera.near < camera.far)) {
        throw Error(
            fmt::format("the camera's near plane at {} is not before its far plane at {}", camera.near, camera.far));
    }
    const DMat4 to_camera = glm::inverse(camera.pose);
    if (!std::isfinite(glm::dot(to_camera * Row(1), Row(1)))) throw Error("the camera's pose has no inverse");
    if (glm::determinant(camera.pose) < 0) throw Error("the camera's pose is mirrored: check the signs of its axes");
    const auto project = camera.kind == Camera::Kind::perspective ? perspective : orthographic;
    return {project(camera, camera.intrinsics_at(size, Convention::opengl)) * to_camera, -z_row * to_camera};
}

Projection Projection::clip_space(Size size) {
    const double half_width = size.width / 2.0, half_height = size.height / 2.0;
    const Intrinsics lens{half_width, half_height, half_width, half_height, size};
    return {through_lens(lens, (w_row - z_row) / 2.0, w_row), z_row, true};
}

Projection Projection::pixel_space() {
    return {from_rows(x_row, y_row, w_row - z_row, w_row), z_row, true};
}

}  // namespace gridlight
