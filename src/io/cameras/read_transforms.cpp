// Reads transforms.json as NeRF's synthetic scenes, instant-ngp and nerfstudio write it.
#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <limits>
#include <numbers>

#include "io/cameras/lens_models.h"
#include "io/cameras/transforms.h"
#include "io/decode_image.h"
#include "io/json.h"

namespace gridlight::io {
namespace {

/// The side of the images of NeRF's synthetic scenes, whose files do not state it.
constexpr int synthetic_side = 800;
/// What may follow a frame's `file_path`: those scenes leave the extension out.
constexpr const char* image_suffixes[] = {"", ".png", ".jpg"};

/// One frame, whose own keys come before those at the top of the file.
struct FrameKeys {
    Json own, shared;

    Json operator[](std::string_view key) const { return own[key] ? own[key] : shared[key]; }
};

/// Four rows of four numbers, or the first three of them.
DMat4 read_matrix(const Json& rows) {
    if (!rows) rows.fail("is missing");
    if (rows.size() != 3 && rows.size() != 4) rows.fail("has {} rows, not 3 or 4", rows.size());
    DMat4 transposed(1);
    for (int row = 0; row < static_cast<int>(rows.size()); ++row) {
        if (!rows.at(row)) rows.at(row).fail("is missing");
        transposed[row] = rows.at(row).numbers_or(transposed[row]);
    }
    return glm::transpose(transposed);
}

int read_side(const Json& side) {
    const std::size_t pixels = side.whole();
    if (pixels < 1 || pixels > std::numeric_limits<int>::max()) side.fail("{} is not the side of an image", pixels);
    return static_cast<int>(pixels);
}

/// The focal length along "x" or "y" that this object itself states, in pixels or as an angle across `side` pixels.
std::optional<double> stated_focal_length(const Json& keys, const std::string& axis, int side) {
    if (const Json pixels = keys["fl_" + axis]) return pixels.number();
    const Json radians = keys["camera_angle_" + axis], angle = radians ? radians : keys[axis + "_fov"];
    if (!angle) return std::nullopt;
    const double half_turns = angle.number() / (radians ? std::numbers::pi : 180);
    if (!(half_turns > 0 && half_turns < 1)) {
        angle.fail("{} is not an angle between 0 and {}", angle.number(), radians ? "pi radians" : "180 degrees");
    }
    return side / (2 * std::tan(half_turns * std::numbers::pi / 2));
}

Intrinsics read_intrinsics(const FrameKeys& frame, Size size) {
    const auto focal_length = [&](const std::string& axis, int side) {
        const std::optional<double> own = stated_focal_length(frame.own, axis, side);
        return own ? own : stated_focal_length(frame.shared, axis, side);
    };
    const std::optional<double> fx = focal_length("x", size.width), fy = focal_length("y", size.height);
    if (!fx && !fy) frame.own.fail("neither it nor the top of the file has fl_x or camera_angle_x");
    return {fx.value_or(fy.value_or(0)), fy.value_or(fx.value_or(0)), frame["cx"].number_or(size.width / 2.0),
            frame["cy"].number_or(size.height / 2.0), size};
}

/// Throws for those of instant-ngp's cameras that a Camera cannot hold.
void refuse_other_lenses(const FrameKeys& frame) {
    for (const char* key : {"ftheta_p0", "latlong", "equirectangular", "orthographic", "transform_matrix_start"}) {
        if (frame[key]) frame[key].fail("such a camera is not supported");
    }
}

Distortion read_distortion(const FrameKeys& frame, const LensModel& model) {
    Distortion distortion{frame["is_fisheye"].flag_or(false) ? Distortion::Model::fisheye : model.kind()};
    if (const Json list = frame["distortion_params"]) {
        const auto values = list.numbers_or(std::array<double, 6>{});
        std::copy_n(values.begin(), distortion.radial.size(), distortion.radial.begin());
        distortion.tangential = {values[4], values[5]};
    }
    distortion.radial[0] = frame["k"].number_or(distortion.radial[0]);  // COLMAP's name, where there is only one.
    for_each_coefficient(model.name, distortion,
                         [&](const char* key, double& value) { value = frame[key].number_or(value); });
    return distortion;
}

class TransformsReader {
public:
    TransformsReader(SceneSource& source, std::optional<Size> wanted_size)
        : source_(source), wanted_size_(wanted_size) {}

    Camera read(const FrameKeys& frame) {
        refuse_other_lenses(frame);
        const Json model_key = frame["camera_model"];
        const std::string_view model_name = model_key.text_or("OPENCV");
        const bool is_orthographic = model_name == orthographic_model;
        const LensModel model =
            within(model_key.place(), [&] { return lens_model(is_orthographic ? "PINHOLE" : model_name); });
        const DMat4 pose = read_matrix(frame.own["transform_matrix"]);
        const Intrinsics intrinsics = read_intrinsics(frame, size_of(frame));

        Camera camera =
            within(frame.own.place(), [&] { return Camera::from_intrinsics(intrinsics, pose, Convention::opengl); });
        if (is_orthographic) camera.kind = Camera::Kind::orthographic;
        camera.near = frame[near_key].number_or(camera.near);
        camera.far = frame[far_key].number_or(camera.far);
        camera.name = frame.own["file_path"].text_or("");
        for (const char* suffix : image_suffixes) source_.name_file(camera.name + suffix);
        camera.distortion = read_distortion(frame, model);
        return camera;
    }

private:
    Size size_of(const FrameKeys& frame) {
        if (frame["w"] || frame["h"]) return {read_side(frame["w"]), read_side(frame["h"])};
        if (!unstated_size_) unstated_size_ = find_size(frame);
        return *unstated_size_;
    }

    /// Angles suit any size, but numbers in pixels belong to the images that the file was made for.
    Size find_size(const FrameKeys& frame) {
        const bool is_in_pixels = frame["fl_x"] || frame["fl_y"] || frame["cx"] || frame["cy"];
        if (wanted_size_ && !is_in_pixels) return *wanted_size_;
        if (const std::optional<Size> size = image_size(frame.own["file_path"].text_or(""))) return *size;
        if (is_in_pixels && !wanted_size_) {
            frame.own.fail("has no w and h, and its image cannot be read: add them, or give that image's --size");
        }
        const Size size = wanted_size_ ? *wanted_size_ : synthetic_size(frame);
        source_.warn("without w, h or a readable image, the cameras are taken to be for the size",
                     fmt::format("{}x{}", size.width, size.height));
        return size;
    }

    /// As wide as NeRF's synthetic images, and with square pixels.
    static Size synthetic_size(const FrameKeys& frame) {
        const Intrinsics square = read_intrinsics(frame, {synthetic_side, synthetic_side});
        return Camera{.aspect = square.fy / square.fx}.natural_size(square.size);
    }

    std::optional<Size> image_size(std::string_view file_path) const {
        for (const char* suffix : image_suffixes) {
            try {
                return decode_image(source_.read(std::string(file_path) + suffix)).size;
            } catch (const Error&) {
                continue;
            }
        }
        return std::nullopt;
    }

    SceneSource& source_;
    std::optional<Size> wanted_size_;
    std::optional<Size> unstated_size_;  ///< Of all frames without w and h, found from the first of them.
};

}  // namespace

std::vector<Camera> read_transforms(SceneSource& source, std::optional<Size> wanted_size) {
    const Json root = Json::parse(source.bytes()), frames = root["frames"];
    if (frames.size() == 0) frames.fail("is missing or empty");
    if (const Json applied = root["applied_transform"]; applied && read_matrix(applied) != DMat4(1)) {
        source.warn("the poses are used as written, which is not the world of the model that they were converted from",
                    "applied_transform is not undone");
    }
    TransformsReader reader(source, wanted_size);
    std::vector<Camera> cameras;
    cameras.reserve(frames.size());
    for (const Json& frame : frames.elements()) cameras.push_back(reader.read({frame, root}));
    return cameras;
}

}  // namespace gridlight::io
