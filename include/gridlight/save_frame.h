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

/// The pass that files and the command call "color", "depth", "triangle" or "instance".
Pass pass_named(std::string_view name);

/// The files of one frame. The extension of the path picks the form of the colour: .png or .jpg for 8-bit sRGB, or .npy
/// for linear floats. Each further pass goes beside it as STEM.PASS.npy, and id passes bring STEM.names.json.
class FrameFiles {
public:
    /// Writes nothing yet, but throws now if the format is unknown or a file could not be written.
    FrameFiles(const std::filesystem::path& path, Size size, const std::vector<Pass>& further_passes);

    /// What the frame has to hold.
    const std::vector<Pass>& passes() const { return passes_; }

    /// Replaces no file before all are written.
    void write(const Frame& frame, const Scene& scene);

private:
    OutputFiles files_;
    std::vector<Pass> passes_;
    std::vector<OutputFile*> pass_files_;
    OutputFile* name_table_ = nullptr;
};

}  // namespace gridlight
