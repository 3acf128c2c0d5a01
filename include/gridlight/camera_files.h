// Reading and writing the camera files of NeRF and COLMAP.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gridlight/camera.h"
#include "gridlight/save.h"

namespace gridlight {

struct CameraFileOptions {
    /// For a transforms.json that states no `w` and `h`: the size of the images that are to be rendered.
    std::optional<Size> size;
    WarningHandler on_warning;
    /// Gets each file that is read, and each path where a photograph may be, for OutputOptions::inputs.
    std::function<void(const std::filesystem::path&)> on_input;
};

/// Reads a transforms.json (of any name that ends in .json) or a COLMAP model: its folder, a folder that has it as
/// sparse/0, or any of its files. Each camera has intrinsics and the name of its image. They come in the order of the
/// JSON's frames, or of COLMAP's image names. A missing, cut-off or inconsistent file is an Error that begins with its
/// path.
std::vector<Camera> load_cameras(const std::filesystem::path& path, const CameraFileOptions& options = {});

/// One picture, and the camera that it was taken with.
struct PosedImage {
    std::string file_path;  ///< Relative to the file that lists it.
    Camera camera;
    Size size;
};

/// Writes a transforms.json in nerfstudio's form, which load_cameras() reads back to the same projections.
void write_transforms(OutputFile& file, std::span<const PosedImage> images);

}  // namespace gridlight
