#include "render/shot.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_access.hpp>
#include <glm/matrix.hpp>

namespace gridlight::render {
namespace {

Camera with_far_plane(Camera camera, const Bounds& scene) {
    if (camera.kind != Camera::Kind::orthographic || std::isfinite(camera.far)) return camera;
    const double reach = glm::distance(DVec3(camera.pose[3]), scene.center()) + glm::distance(scene.low, scene.high);
    camera.far = std::max(camera.near, 0.0) + (reach > 0 ? 2 * reach / glm::length(DVec3(camera.pose[2])) : 1);
    return camera;
}

Eye eye_of(const Camera& camera, const Projection& projection) {
    const auto row = [&](int index) { return DVec3(glm::row(projection.matrix, index)); };
    const glm::dmat3 to_image = glm::transpose(glm::dmat3(row(0), row(1), row(3)));
    const bool is_perspective = camera.kind == Camera::Kind::perspective;
    const glm::dmat3 straight_ahead(DVec3(0), DVec3(0), -DVec3(camera.pose[2]));
    return {Mat3(is_perspective ? glm::inverse(to_image) : straight_ahead), Mat3(to_image), is_perspective};
}

}  // namespace

void Shot::aim(std::span<const Camera> cameras, Size size, const Bounds& scene) {
    projections_.clear();
    std::vector<Eye> eyes;
    for (const Camera& camera : cameras) {
        projections_.push_back(Projection::of(with_far_plane(camera, scene), size));
        eyes.push_back(eye_of(camera, projections_.back()));
    }
    eyes_.reserve(eyes.size());
    eyes_.upload(eyes);
}

}  // namespace gridlight::render
