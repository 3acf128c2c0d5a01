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
    /// The time in seconds at which to pose the animation; beyond its ends, the nearer end. Without it, the rest pose.
    std::optional<double> pose_time;
    /// The name or the index of that animation. Empty means the first.
    std::string animation;
};

/// Reads a glTF, GLB, OBJ, PLY or STL file, chosen by its extension in any letter case. The result passes validate().
/// Skins and morph targets are baked into the meshes.
/// A missing, cut-off or inconsistent file is an Error that begins with its path.
Scene load_scene(const std::filesystem::path& path, const LoadOptions& options = {});

}  // namespace gridlight
