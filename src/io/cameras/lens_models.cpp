// The table of camera models, after COLMAP's src/colmap/sensor/models.h.
#include "io/cameras/lens_models.h"

#include <algorithm>
#include <iterator>

#include "io/failure.h"

namespace gridlight::io {
namespace {

/// The index is COLMAP's id.
constexpr LensModel models[] = {
    {"SIMPLE_PINHOLE", "f cx cy"},
    {"PINHOLE", "fx fy cx cy"},
    {"SIMPLE_RADIAL", "f cx cy k1"},
    {"RADIAL", "f cx cy k1 k2"},
    {"OPENCV", "fx fy cx cy k1 k2 p1 p2"},
    {"OPENCV_FISHEYE", "fx fy cx cy k1 k2 k3 k4"},
    {rational_model, "fx fy cx cy k1 k2 p1 p2 k3 k4 k5 k6"},
    {"FOV"},
    {"SIMPLE_RADIAL_FISHEYE", "f cx cy k1"},
    {"RADIAL_FISHEYE", "f cx cy k1 k2"},
    {"THIN_PRISM_FISHEYE"},
    {"RAD_TAN_THIN_PRISM_FISHEYE"},
    {"SIMPLE_DIVISION"},
    {"DIVISION"},
    {"SIMPLE_FISHEYE", "f cx cy"},
    {"FISHEYE", "fx fy cx cy"},
    {"EUCM"},
    {"EQUIRECTANGULAR"},
};

}  // namespace

Distortion::Model LensModel::kind() const {
    return name.ends_with("FISHEYE") ? Distortion::Model::fisheye : Distortion::Model::radial_tangential;
}

const LensModel& lens_model(std::string_view name) {
    const LensModel* const found = std::ranges::find(models, name, &LensModel::name);
    if (found == std::end(models) || found->parameters.empty()) {
        fail("the camera model {} is not supported; `colmap image_undistorter` makes PINHOLE cameras", quote(name));
    }
    return *found;
}

const LensModel& lens_model(std::int32_t colmap_id) {
    if (colmap_id < 0 || colmap_id >= std::ssize(models)) fail("{} is not the id of a camera model", colmap_id);
    return lens_model(models[colmap_id].name);
}

}  // namespace gridlight::io
