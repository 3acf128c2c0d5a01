// Reading scenes from files.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "gridlight/error.h"
#include "gridlight/scene.h"

namespace gridlight {

struct LoadOptions {
    /// The folder tree from which the scene may read buffers, materials and textures. Empty means its own folder.
    std::filesystem::path root;
    /// Told once of each thing that is left undrawn, such as a missing texture.
    WarningHandler on_warning;
    std::optional<double> pose_time;
    std::string animation;
};

/// Reads a glTF, GLB, OBJ, PLY or STL file, chosen by its extension in any letter case. The result passes validate().
/// A missing, cut-off or inconsistent file is an Error that begins with its path.
Scene load_scene(const std::filesystem::path& path, const LoadOptions& options = {});

}  // namespace gridlight
