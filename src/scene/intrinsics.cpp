// Calibrations and poses, to and from the conventions that users have them in.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "gridlight/camera.h"
#include "gridlight/error.h"
#include "scene/checks.h"

namespace gridlight {
namespace {

/// How far a pose's axes may be from orthonormal. It admits matrices that are printed with three decimals.
constexpr double rotation_tolerance = 5e-3;
/// A scale this close to 1 is left, so that a pose that was saved reads back to the same bits.
constexpr double scale_tolerance = 1e-12;

/// What has to be added to the convention's pixel coordinates to give ours.
double pixel_offset(Convention convention) {
    return convention == Convention::opencv ? 0.5 : 0;
}

/// From the convention's camera axes to ours, or back.
DMat4 with_axes_swapped(DMat4 pose, Convention convention) {
    if (convention == Convention::opengl) return pose;
    pose[1] = 0.0 - pose[1];
    pose[2] = 0.0 - pose[2];
    return pose;
}

bool is_positive(double value) {
    return value > 0 && std::isfinite(value);
}

void check(const Intrinsics& lens) {
    if (!is_positive(lens.fx) || !is_positive(lens.fy)) {
        throw Error(fmt::format("the focal lengths {} and {} are not both positive numbers", lens.fx, lens.fy));
    }
    if (!std::isfinite(lens.cx + lens.cy)) {
        throw Error(fmt::format("the principal point ({}, {}) is not finite", lens.cx, lens.cy));
    }
    if (lens.size.width < 1 || lens.size.height < 1) {
        throw Error(fmt::format("intrinsics cannot belong to an image of {}x{}", lens.size.width, lens.size.height));
    }
}

DMat4 rigid(const DMat4& pose) {
    if (!std::isfinite(glm::dot(pose * glm::dvec4(1), glm::dvec4(1)))) throw Error("the pose is not finite");
    const glm::dvec4 last_row = glm::transpose(pose)[3];
    if (glm::distance(last_row, glm::dvec4(0, 0, 0, 1)) > rotation_tolerance) {
        throw Error(fmt::format("the pose's last row is {} {} {} {} and not 0 0 0 1: is it transposed?", last_row.x,
                                last_row.y, last_row.z, last_row.w));
    }
    glm::dmat3 axes(pose);
    const double scale = std::cbrt(glm::determinant(axes));
    if (scale < 0) throw Error("the pose is mirrored: check the signs of its axes");
    if (std::abs(scale - 1) > scale_tolerance) axes /= scale;
    const glm::dmat3 excess = glm::transpose(axes) * axes - glm::dmat3(1);
    for (int axis = 0; axis < 3; ++axis) {
        if (glm::length(excess[axis]) <= rotation_tolerance) continue;
        throw Error(fmt::format("the pose is not a rotation: its axis {} is ({}, {}, {})", axis, pose[axis].x,
                                pose[axis].y, pose[axis].z));
    }
    DMat4 result(axes);
    result[3] = glm::dvec4(DVec3(pose[3]), 1);
    return result;
}

/// Whether one scale, with both sides rounded alike, can give `to`.
bool have_one_shape(Size from, Size to) {
    const std::int64_t mismatch = Size{to.width, from.height}.area() - Size{from.width, to.height}.area();
    return std::abs(mismatch) < std::max(from.width, from.height);
}

Intrinsics resized(const Intrinsics& lens, Size size) {
    check(lens);
    if (!have_one_shape(lens.size, size)) {
        throw Error(fmt::format("the camera's intrinsics are for an image of {}x{}, and {}x{} has another shape",
                                lens.size.width, lens.size.height, size.width, size.height));
    }
    const double across = static_cast<double>(size.width) / lens.size.width;
    const double down = static_cast<double>(size.height) / lens.size.height;
    return {lens.fx * across, lens.fy * down, lens.cx * across, lens.cy * down, size};
}

Intrinsics centred(const Camera& camera, Size size) {
    const bool is_perspective = camera.kind == Camera::Kind::perspective;
    if (!is_perspective && !is_positive(camera.height)) {
        throw Error(fmt::format("an orthographic camera's height of {} is not a positive number", camera.height));
    }
    const double focal = size.height / (is_perspective ? 2 * half_fov_tangent(camera.fov) : camera.height);
    return {focal, focal, size.width / 2.0, size.height / 2.0, size};
}

Intrinsics shifted(Intrinsics lens, double offset) {
    lens.cx += offset;
    lens.cy += offset;
    return lens;
}

}  // namespace

Camera Camera::from_intrinsics(const Intrinsics& intrinsics, const DMat4& camera_to_world, Convention convention) {
    check(intrinsics);
    return {.pose = with_axes_swapped(rigid(camera_to_world), convention),
            .intrinsics = shifted(intrinsics, pixel_offset(convention))};
}

Intrinsics Camera::intrinsics_at(Size size, Convention convention) const {
    return shifted(intrinsics ? resized(*intrinsics, size) : centred(*this, size), -pixel_offset(convention));
}

DMat4 Camera::camera_to_world(Convention convention) const {
    return with_axes_swapped(pose, convention);
}

Size Camera::natural_size(Size frame) const {
    if (intrinsics) return intrinsics->size;
    if (!is_positive(aspect)) return frame;
    const auto side = [](double wanted, int most) {
        return static_cast<int>(std::max(1.0, std::min<double>(std::round(wanted), most)));
    };
    return {side(frame.height * aspect, frame.width), side(frame.width / aspect, frame.height)};
}

}  // namespace gridlight
