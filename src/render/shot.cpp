#include "render/shot.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_access.hpp>
#include <glm/matrix.hpp>

namespace gridlight::render {
namespace {

Eye eye_of(const Camera& camera, const Projection& projection) {
    const auto row = [&](int index) { return DVec3(glm::row(projection.matrix, index)); };
    const glm::dmat3 to_image = glm::transpose(glm::dmat3(row(0), row(1), row(3)));
    const bool is_perspective = camera.kind == Camera::Kind::perspective;
    const glm::dmat3 straight_ahead(DVec3(0), DVec3(0), -DVec3(camera.pose[2]));
    return {Mat3(is_perspective ? glm::inverse(to_image) : straight_ahead), Mat3(to_image), is_perspective};
}

/// Where a scene lies along a camera's axis.
struct Depths {
    double per_length;  ///< The most that depth changes over one unit of the world.
    double before, deepest;

    static Depths of(const Bounds& scene, const Camera& camera) {
        const DVec3 axis = -DVec3(glm::row(glm::inverse(camera.pose), 2)), sides = scene.high - scene.low;
        const double per_length = glm::length(axis), middle = glm::dot(scene.center() - DVec3(camera.pose[3]), axis);
        return {per_length, middle - glm::length(sides) * per_length, middle + glm::dot(sides, glm::abs(axis)) / 2};
    }
};

/// An orthographic camera tells depths apart to a fixed share of its range, so that is kept short.
void fit_planes(Camera& camera, const Bounds& scene) {
    const auto [per_length, before, deepest] = Depths::of(scene, camera);
    if (!std::isfinite(per_length)) return;  // Projection::of() refuses the pose.
    const double rounding = 0x1p-40 * glm::length(DVec3(camera.pose[3]));
    camera.near = std::max(camera.near, before - rounding * per_length);
    camera.far = camera.near + (deepest > camera.near ? 2 * (deepest - camera.near) : 1 + std::abs(camera.near));
}

}  // namespace

double depth_before(const Camera& camera, const Bounds& scene) {
    return Depths::of(scene, camera).before;
}

Projection projection_of(Camera camera, Size size, const Bounds& scene) {
    if (camera.kind == Camera::Kind::orthographic && std::isinf(camera.far)) fit_planes(camera, scene);
    return Projection::of(camera, size);
}

void Shot::aim(std::span<const Camera> cameras, Size size, const Bounds& scene) {
    projections_.clear();
    std::vector<Eye> eyes;
    for (const Camera& camera : cameras) {
        projections_.push_back(projection_of(camera, size, scene));
        eyes.push_back(eye_of(camera, projections_.back()));
    }
    eyes_.reserve(eyes.size());
    eyes_.upload(eyes);
}

}  // namespace gridlight::render
