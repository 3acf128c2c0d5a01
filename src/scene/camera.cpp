// Aiming cameras, and measuring the scene that they frame.
#include "gridlight/camera.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include "gridlight/error.h"
#include "gridlight/scene.h"
#include "scene/checks.h"

namespace gridlight {
namespace {

/// Towards the eye of a framing camera, where +Y is up and +Z is the front.
constexpr DVec3 three_quarter_view{0.55, 0.42, 0.8};
/// The share of the image's width or height that a framed scene takes.
constexpr double framed_share = 0.9;
/// The least gap between a framing camera and the scene, over the scene's diagonal.
constexpr double least_gap = 0.1;
/// Past this many placed vertices, a mesh with several instances is measured by the corners of its box.
constexpr std::size_t most_measured_vertices = std::size_t{1} << 22;

class GrowingBox {
public:
    void add(DVec3 point) {
        box_ = empty_ ? Bounds{point, point} : Bounds{glm::min(box_.low, point), glm::max(box_.high, point)};
        empty_ = false;
    }
    const Bounds& box() const { return box_; }

private:
    Bounds box_;
    bool empty_ = true;
};

/// Points whose convex hull holds the mesh.
std::vector<Vec3> hull_points(const Mesh& mesh, std::size_t instance_count) {
    std::vector<Vec3> points;
    for (const Primitive& primitive : mesh.primitives) {
        std::vector<bool> is_used(primitive.positions.size());
        for (const Triangle& triangle : primitive.triangles) {
            is_used[triangle.x] = is_used[triangle.y] = is_used[triangle.z] = true;
        }
        for (std::size_t index = 0; index < is_used.size(); ++index) {
            if (is_used[index]) points.push_back(primitive.positions[index]);
        }
    }
    if (instance_count == 1 || points.size() * instance_count <= most_measured_vertices) return points;
    GrowingBox measured;
    for (const Vec3 point : points) measured.add(point);
    const auto [low, high] = measured.box();
    points.resize(8);
    for (int corner = 0; corner < 8; ++corner) {
        points[corner] = glm::mix(low, high, glm::bvec3(corner & 1, corner & 2, corner & 4));
    }
    return points;
}

/// Calls `visit` with world-space points whose convex hull holds the scene.
template <class Visit>
void visit_hull(const Scene& scene, const Visit& visit) {
    validate(scene);
    std::vector<std::vector<Mat4>> placements(scene.meshes.size());
    for (const Instance& instance : scene.instances) placements[instance.mesh].push_back(instance.transform);
    for (std::size_t mesh = 0; mesh < scene.meshes.size(); ++mesh) {
        const std::vector<Vec3> points = hull_points(scene.meshes[mesh], placements[mesh].size());
        for (const DMat4 transform : placements[mesh]) {
            for (const Vec3 point : points) visit(DVec3(transform * glm::dvec4(point, 1)));
        }
    }
}

DVec3 direction(DVec3 vector, const char* fault) {
    const double length = glm::length(vector);
    if (!(length > 0 && std::isfinite(length))) throw Error(fault);
    return vector / length;
}

/// A model's axes when `up` is its top: the columns are its right, top and front. The front is +Z, or -Y if Z is up.
glm::dmat3 upright_axes(DVec3 up) {
    up = direction(up, "the camera's up direction is zero or not finite");
    const DVec3 front = std::abs(up.z) < 0.5 ? DVec3(0, 0, 1) : DVec3(0, -1, 0);
    const DVec3 right = glm::normalize(glm::cross(up, front));
    return {right, up, glm::cross(right, up)};
}

/// The columns are the camera's right, up and back. From straight above or below, its right is the model's.
glm::dmat3 orientation(DVec3 back, DVec3 up) {
    constexpr double parallel = 1e-9;
    const glm::dmat3 model = upright_axes(up);
    const DVec3 across = glm::cross(model[1], back);
    const DVec3 right = glm::length(across) < parallel ? model[0] : glm::normalize(across);
    return {right, glm::cross(back, right), back};
}

Camera posed(const glm::dmat3& axes, DVec3 eye, double fov) {
    half_fov_tangent(fov);
    Camera camera{.pose = DMat4(axes), .fov = fov};
    camera.pose[3] = glm::dvec4(eye, 1);
    return camera;
}

}  // namespace

double half_fov_tangent(double fov) {
    if (!(fov > 0 && fov < 180))
        throw Error(fmt::format("a field of view of {} degrees is not between 0 and 180", fov));
    return std::tan(glm::radians(fov) / 2);
}

Bounds bounds(const Scene& scene) {
    GrowingBox measured;
    visit_hull(scene, [&](DVec3 point) { measured.add(point); });
    return measured.box();
}

Camera Camera::look_at(DVec3 eye, DVec3 target, DVec3 up, double fov) {
    const DVec3 back = direction(eye - target, "the camera's eye and target are the same point, or not finite");
    return posed(orientation(back, up), eye, fov);
}

Camera Camera::framing(const Scene& scene, const FramingOptions& options) {
    if (!(options.aspect > 0 && std::isfinite(options.aspect))) {
        throw Error(fmt::format("an aspect ratio of {} is not a positive number", options.aspect));
    }
    const glm::dmat3 axes = orientation(glm::normalize(upright_axes(options.up) * three_quarter_view), options.up);

    // In the camera's axes, a point is in view if |point.xy - eye.xy| <= slope * (eye.z - point.z). So the eye has to
    // clear the extremes of point.xy + slope * point.z and of point.xy - slope * point.z.
    const double rise = half_fov_tangent(options.fov) * framed_share;
    const DVec3 slope{rise * options.aspect, rise, 0};
    GrowingBox plain, ahead, behind;
    visit_hull(scene, [&](DVec3 world) {
        const DVec3 point = world * axes;
        plain.add(point);
        ahead.add(point + slope * point.z);
        behind.add(point - slope * point.z);
    });
    const DVec3 high = ahead.box().high, low = behind.box().low;
    const double diagonal = glm::distance(plain.box().low, plain.box().high);
    DVec3 eye = (low + high) / 2.0;
    eye.z = std::max({(high.x - low.x) / (2 * slope.x), (high.y - low.y) / (2 * slope.y),
                      plain.box().high.z + (diagonal > 0 ? least_gap * diagonal : 1)});
    return posed(axes, axes * eye, options.fov);
}

}  // namespace gridlight
