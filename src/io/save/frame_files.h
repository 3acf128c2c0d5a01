// Which file each pass of a view goes to.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "gridlight/frame.h"

namespace gridlight::io {

enum class Format { png, jpeg, npy, exr };

struct PassFile {
    std::filesystem::path path;
    Format format;
    std::vector<Pass> passes;  ///< Several only in an .exr.

    /// What it is sure to take on the disk. That is not known of a compressed file.
    std::uintmax_t least_bytes(Size size) const;
};

/// The picture, and then the files beside it, as save_frame() describes them.
std::vector<PassFile> files_of_view(const std::filesystem::path& picture, const std::vector<Pass>& further_passes);

/// What a frame has to hold for these files.
std::vector<Pass> passes_of(const std::vector<PassFile>& files);

/// STEM.names.json, if any of the passes holds ids.
std::optional<std::filesystem::path> name_table_beside(std::filesystem::path picture, const std::vector<Pass>& passes);

}  // namespace gridlight::io
