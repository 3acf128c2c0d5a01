// What the reader and the writer of transforms.json share.
#pragma once

#include <optional>
#include <vector>

#include "gridlight/camera.h"
#include "io/scene_source.h"

namespace gridlight::io {

/// Our own keys for Camera::near and far. Other programs' `near` and `far` bound their sampling, and cut nothing.
inline constexpr const char* near_key = "clip_near";
inline constexpr const char* far_key = "clip_far";

/// `wanted_size` is CameraFileOptions::size.
std::vector<Camera> read_transforms(SceneSource& source, std::optional<Size> wanted_size);

}  // namespace gridlight::io
