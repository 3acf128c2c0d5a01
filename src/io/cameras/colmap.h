// A COLMAP model, as its text and binary readers fill it.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "gridlight/camera.h"
#include "io/cameras/lens_models.h"

namespace gridlight::io {

class ColmapModel {
public:
    /// Gives the next number of the file.
    using NextNumber = std::function<double()>;

    /// Takes the lens model's parameters from `next`.
    void add_camera(std::int64_t id, const LensModel& model, std::int64_t width, std::int64_t height,
                    const NextNumber& next);
    /// Takes QW QX QY QZ TX TY TZ, which go from the world to the camera, and returns the pose that goes back.
    static DMat4 read_pose(const NextNumber& next);
    /// The camera has to be added first.
    void add_image(std::int64_t id, const DMat4& pose, std::int64_t camera_id, std::string_view name);

    std::size_t image_count() const { return images_.size(); }
    /// One for each image, in the order of their names.
    std::vector<Camera> cameras() const;

private:
    std::map<std::int64_t, Camera> lenses_;
    std::set<std::int64_t> image_ids_;
    std::multimap<std::string, Camera> images_;  ///< By name.
};

void read_cameras_text(std::string_view text, ColmapModel& model);
void read_images_text(std::string_view text, ColmapModel& model);
void read_cameras_binary(std::string_view bytes, ColmapModel& model);
void read_images_binary(std::string_view bytes, ColmapModel& model);

}  // namespace gridlight::io
