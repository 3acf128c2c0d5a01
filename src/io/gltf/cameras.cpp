// Reads glTF's cameras. One that makes no picture is left out with a warning, since the scene can do without it.
#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <map>

#include "io/gltf/parts.h"

namespace gridlight::io::gltf {
namespace {

/// Keeps the position, the view direction and the up side, and drops scale, shear and mirroring.
DMat4 rigid_pose(const DMat4& world) {
    const DVec3 back = glm::normalize(DVec3(world[2]));
    const DVec3 right = glm::normalize(glm::cross(DVec3(world[1]), back));
    if (!std::isfinite(glm::length(right))) fail("its node's transform flattens it");
    return {glm::dvec4(right, 0), glm::dvec4(glm::cross(back, right), 0), glm::dvec4(back, 0),
            glm::dvec4(DVec3(world[3]), 1)};
}

Camera read_perspective(const Json& json) {
    Camera camera{.fov = glm::degrees(json["yfov"].number())};
    if (camera.fov <= 0 || camera.fov >= 180) json["yfov"].fail("{} is not between 0 and pi", json["yfov"].number());
    camera.near = std::max(json["znear"].number_or(0), 0.0);
    camera.far = json["zfar"].number_or(camera.far);
    camera.aspect = std::max(json["aspectRatio"].number_or(0), 0.0);
    return camera;
}

Camera read_orthographic(const Json& json) {
    const double half_height = std::abs(json["ymag"].number());
    if (half_height == 0) json["ymag"].fail("is 0");
    Camera camera{.kind = Camera::Kind::orthographic, .height = 2 * half_height};
    camera.near = json["znear"].number();
    camera.far = json["zfar"].number();
    camera.aspect = std::abs(json["xmag"].number()) / half_height;
    return camera;
}

Camera read_camera(const Json& json, const DMat4& world) {
    const std::string_view type = json["type"].text();
    if (type != "perspective" && type != "orthographic") json["type"].fail("{} is not a kind of camera", quote(type));
    Camera camera = type == "perspective" ? read_perspective(json[type]) : read_orthographic(json[type]);
    if (camera.near >= camera.far) json[type].fail("znear {} is not before zfar {}", camera.near, camera.far);
    camera.pose = rigid_pose(world);
    return camera;
}

}  // namespace

std::vector<Camera> read_cameras(const Document& document, const Hierarchy& nodes) {
    const auto camera_of = [](const Json& node) { return node["camera"]; };
    std::multimap<std::size_t, Attachment> by_camera;
    for (const Attachment& attachment : find_attachments(document, nodes, document["cameras"], camera_of)) {
        by_camera.emplace(attachment.index, attachment);
    }
    std::vector<Camera> cameras;
    for (const auto& entry : by_camera) {
        const auto& [index, json, name, world] = entry.second;
        try {
            cameras.push_back(read_camera(json, world));
            cameras.back().name = name;
        } catch (const Error& error) {
            document.source().warn(label("camera", name, index) + " is left out", error.what());
        }
    }
    return cameras;
}

}  // namespace gridlight::io::gltf
