// Writes transforms.json, one frame a line. Numbers have the digits that it takes to read back to the same bits.
#include <algorithm>
#include <cmath>

#include "gridlight/camera_files.h"
#include "io/cameras/lens_models.h"
#include "io/cameras/transforms.h"
#include "io/failure.h"
#include "io/save/json_text.h"

namespace gridlight {
namespace {

std::string_view model_of(const Camera& camera) {
    const Distortion& distortion = camera.distortion;
    if (camera.kind == Camera::Kind::orthographic) return io::orthographic_model;
    if (distortion.model == Distortion::Model::fisheye) return "OPENCV_FISHEYE";
    if (distortion.rational == Distortion{}.rational) return distortion.bends_lines() ? "OPENCV" : "PINHOLE";
    if (distortion.radial[3] != 0)
        io::fail("transforms.json has no camera model with both an r^8 term and a denominator");
    return io::rational_model;
}

/// The members that describe the lens.
std::string lens_members(const PosedImage& image) {
    const Camera& camera = image.camera;
    const Intrinsics lens = camera.intrinsics_at(image.size, Convention::opengl);
    const std::string_view model = model_of(camera);
    std::string members =
        fmt::format(R"("camera_model": "{}", "w": {}, "h": {})", model, lens.size.width, lens.size.height);
    const auto add = [&](const char* key, double value) { members += fmt::format(R"(, "{}": {})", key, value); };
    add("fl_x", lens.fx);
    add("fl_y", lens.fy);
    add("cx", lens.cx);
    add("cy", lens.cy);
    if (model == "PINHOLE") add("camera_angle_x", 2 * std::atan(lens.size.width / (2 * lens.fx)));
    io::for_each_coefficient(model, camera.distortion, [&](const char* key, double value) {
        if (value != 0) add(key, value);
    });
    if (camera.near != 0) add(io::near_key, camera.near);
    if (std::isfinite(camera.far)) add(io::far_key, camera.far);
    return members;
}

std::string frame_object(const PosedImage& image) {
    const DMat4 pose = image.camera.camera_to_world(Convention::opengl);
    const auto row = [&](int y) {
        return fmt::format("[{}, {}, {}, {}]", pose[0][y], pose[1][y], pose[2][y], pose[3][y]);
    };
    const std::string& name = image.camera.name;
    return fmt::format(R"({{"file_path": {}, {}{}, "transform_matrix": [{}, {}, {}, {}]}})",
                       io::json_string(image.file_path),
                       name.empty() ? "" : fmt::format(R"("camera_name": {}, )", io::json_string(name)),
                       lens_members(image), row(0), row(1), row(2), row(3));
}

}  // namespace

void write_transforms(OutputFile& file, std::span<const PosedImage> images) {
    // Many readers look for the lens only at the top, and nerfstudio for the model.
    std::string shared;
    if (!images.empty()) {
        const std::string lens = lens_members(images[0]);
        const std::string_view model = model_of(images[0].camera);
        if (std::ranges::all_of(images, [&](const PosedImage& image) { return lens_members(image) == lens; })) {
            shared = lens + ",\n";
        } else if (std::ranges::all_of(images,
                                       [&](const PosedImage& image) { return model_of(image.camera) == model; })) {
            shared = fmt::format("\"camera_model\": \"{}\",\n", model);
        }
    }
    const std::string frames =
        io::json_array(images.size(), [&](std::size_t index) { return frame_object(images[index]); });
    file.write(fmt::format("{{{}\"frames\": {}}}\n", shared, frames));
}

}  // namespace gridlight
