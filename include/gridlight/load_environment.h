// Reading environment maps from files.
#pragma once

#include <cstdint>
#include <filesystem>

#include "gridlight/error.h"
#include "gridlight/light.h"

namespace gridlight {

/// A larger map is refused before any of it is decoded.
constexpr std::int64_t max_environment_texels = std::int64_t{16384} * 8192;

/// Reads an equirectangular Radiance .hdr or OpenEXR .exr file, chosen by its extension in any letter case. Negative
/// and NaN values become 0, and infinite ones the map's largest finite value. A missing, cut-off or inconsistent file
/// is an Error that begins with its path.
Environment load_environment(const std::filesystem::path& path, const WarningHandler& on_warning = {});

}  // namespace gridlight
