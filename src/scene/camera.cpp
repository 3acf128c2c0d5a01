// Aiming cameras, and choosing one of several.
#include "gridlight/camera.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <numbers>

#include "gridlight/error.h"
#include "scene/checks.h"

namespace gridlight {
namespace {

constexpr std::size_t most_cameras_listed = 32;

DVec3 direction(DVec3 vector, const char* fault) {
    const double length = glm::length(vector);
    if (!(length > 0 && std::isfinite(length))) throw Error(fault);
    return vector / length;
}

/// The columns are the camera's right, up and back. From straight above or below, its right is the model's.
glm::dmat3 orientation(DVec3 back, DVec3 up) {
    constexpr double parallel = 1e-9;
    const glm::dmat3 model = upright_axes(up);
    const DVec3 across = glm::cross(model[1], back);
    const DVec3 right = glm::length(across) < parallel ? model[0] : glm::normalize(across);
    return {right, glm::cross(back, right), back};
}

std::string list_of(std::span<const Camera> cameras) {
    if (cameras.empty()) return "there are none";
    std::string list = "the cameras are";
    for (std::size_t index = 0; index < std::min(cameras.size(), most_cameras_listed); ++index) {
        list += fmt::format("{} {}", index == 0 ? "" : ",", index);
        if (!cameras[index].name.empty()) list += fmt::format(" \"{}\"", cameras[index].name);
    }
    if (cameras.size() > most_cameras_listed) list += fmt::format(" and so on up to {}", cameras.size() - 1);
    return list;
}

}  // namespace

double half_fov_tangent(double fov) {
    if (!(fov > 0 && fov < 180))
        throw Error(fmt::format("a field of view of {} degrees is not between 0 and 180", fov));
    return std::tan(glm::radians(fov) / 2);
}

glm::dmat3 upright_axes(DVec3 up) {
    up = direction(up, "the camera's up direction is zero or not finite");
    const DVec3 front = std::abs(up.z) < 0.5 ? DVec3(0, 0, 1) : DVec3(0, -1, 0);
    const DVec3 right = glm::normalize(glm::cross(up, front));
    return {right, up, glm::cross(right, up)};
}

Camera Camera::look_at(DVec3 eye, DVec3 target, DVec3 up, double fov) {
    half_fov_tangent(fov);
    const DVec3 back = direction(eye - target, "the camera's eye and target are the same point, or not finite");
    Camera camera{.pose = DMat4(orientation(back, up)), .fov = fov};
    camera.pose[3] = glm::dvec4(eye, 1);
    return camera;
}

std::vector<Camera> orbit(const Camera& first, int count, DVec3 center, DVec3 up) {
    if (count < 1) throw Error(fmt::format("an orbit needs at least one camera, and not {}", count));
    const DVec3 axis = upright_axes(up)[1];
    std::vector<Camera> cameras(count, first);
    for (int index = 1; index < count; ++index) {
        const DMat4 turn = glm::rotate(glm::translate(DMat4(1), center), 2 * std::numbers::pi * index / count, axis);
        cameras[index].pose = turn * (glm::translate(DMat4(1), -center) * first.pose);
    }
    return cameras;
}

const Camera& find_camera(std::span<const Camera> cameras, std::string_view name_or_index) {
    const auto namesakes = name_or_index.empty() ? 0 : std::ranges::count(cameras, name_or_index, &Camera::name);
    if (namesakes == 1) return *std::ranges::find(cameras, name_or_index, &Camera::name);
    for (std::size_t index = 0; index < cameras.size(); ++index) {
        if (std::to_string(index) == name_or_index) return cameras[index];
    }
    throw Error(fmt::format("{} \"{}\": {}",
                            namesakes == 0 ? "there is no camera" : "give an index to choose among the cameras named",
                            name_or_index, list_of(cameras)));
}

}  // namespace gridlight
