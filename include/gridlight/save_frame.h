// Writing rendered frames to files, whole or not at all.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "gridlight/frame.h"
#include "gridlight/save.h"

namespace gridlight {

/// Writes an image of one layer as PNG or JPEG, by the path's extension.
void save_image(const std::filesystem::path& path, const Image<Rgba8>& image);

/// The pass that name_of() calls so.
Pass pass_named(std::string_view name);

/// The colour that a file holds, by its extension: Pass::color for .png and .jpg, and Pass::linear_color for .npy and
/// .exr. Throws for any other.
Pass color_pass_of(const std::filesystem::path& path);

/// Writes a frame of one layer, which has color_pass_of(path) and the further passes. Those are layers of an .exr, and
/// go beside any other file as STEM.PASS.npy. Id passes bring STEM.names.json. No file is replaced before all are
/// written.
void save_frame(const std::filesystem::path& path, const Frame& frame, const Scene& scene,
                const std::vector<Pass>& further_passes = {});

}  // namespace gridlight
