// What the numbers of a COLMAP model mean: OpenCV's camera axes, but pixel centres at +0.5 as in ours.
#include "io/cameras/colmap.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <limits>

#include "io/text_scanner.h"

namespace gridlight::io {

void ColmapModel::add_camera(std::int64_t id, const LensModel& model, std::int64_t width, std::int64_t height,
                             const NextNumber& next) {
    if (std::min(width, height) < 1 || std::max(width, height) > std::numeric_limits<int>::max()) {
        fail("{}x{} is not the size of an image", width, height);
    }
    std::map<std::string_view, double> values;
    for (TextScanner names(model.parameters); names.has_word();) {
        const std::string_view name = names.word();
        values[name] = within(fmt::format("{} of {}", name, model.name), next);
    }
    const bool has_one_focal_length = values.contains("f");
    const Intrinsics intrinsics{values[has_one_focal_length ? "f" : "fx"],
                                values[has_one_focal_length ? "f" : "fy"],
                                values["cx"],
                                values["cy"],
                                {static_cast<int>(width), static_cast<int>(height)}};
    Camera lens = Camera::from_intrinsics(intrinsics, DMat4(1), Convention::opengl);
    lens.distortion.model = model.kind();
    for_each_coefficient(model.name, lens.distortion, [&](const char* name, double& value) { value = values[name]; });
    if (!lenses_.emplace(id, lens).second) fail("there are two cameras with the id {}", id);
}

DMat4 ColmapModel::read_pose(const NextNumber& next) {
    const glm::dvec4 wxyz{next(), next(), next(), next()};
    const DVec3 translation{next(), next(), next()};
    if (!std::isnormal(glm::length(wxyz))) {
        fail("the quaternion ({}, {}, {}, {}) is not a rotation", wxyz[0], wxyz[1], wxyz[2], wxyz[3]);
    }
    const glm::dquat to_camera = glm::normalize(glm::dquat(wxyz[0], wxyz[1], wxyz[2], wxyz[3]));
    const glm::dmat3 axes = glm::transpose(glm::mat3_cast(to_camera));
    DMat4 pose(axes);
    pose[3] = glm::dvec4(axes * -translation, 1);
    return pose;
}

void ColmapModel::add_image(std::int64_t id, const DMat4& pose, std::int64_t camera_id, std::string_view name) {
    const auto lens = lenses_.find(camera_id);
    if (lens == lenses_.end()) fail("camera {} of {} is not among the model's cameras", camera_id, quote(name));
    const Intrinsics intrinsics = lens->second.intrinsics_at(lens->second.natural_size(), Convention::opencv);
    Camera camera = Camera::from_intrinsics(intrinsics, pose, Convention::opencv);
    camera.name = name;
    camera.distortion = lens->second.distortion;
    if (!image_ids_.insert(id).second) fail("there are two images with the id {}", id);
    images_.emplace(name, std::move(camera));
}

std::vector<Camera> ColmapModel::cameras() const {
    if (images_.empty()) fail("the model has no images");
    std::vector<Camera> cameras;
    cameras.reserve(images_.size());
    for (const auto& [name, camera] : images_) cameras.push_back(camera);
    return cameras;
}

}  // namespace gridlight::io
