// Reading fractal locations, and writing pictures, counts and zooms in bounded memory.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "gridlight/fractal.h"

namespace gridlight {

struct FractalLocation {
    FractalView view;
    FractalOptions options;  ///< The defaults, but for what the file states.
};

/// Reads Kalles Fraktaler's .kfr, Fraktaler 3's .f3.toml, or a PNG with a .kfr for its comment, as save_fractal()
/// writes. A formula or transform that is not supported is an Error.
FractalLocation load_location(const std::filesystem::path& path, const WarningHandler& on_warning = {});

/// Writes a .kfr, with keys of its own for what that format lacks.
void save_location(const std::filesystem::path& path, const FractalLocation& location);

struct FractalOutput {
    /// .png for the picture, .npy for uint32 counts, or .exr for the channels N, NF, DEX, DEY and count.
    std::filesystem::path path;
    std::vector<std::filesystem::path> inputs;  ///< Files that no output may replace.
    /// About the pixels in one strip of rows. One is written while the next is found.
    std::size_t strip_pixels = std::size_t{8} << 20;

    /// Throws if the format is unknown, the folder cannot be written, or the path is an input.
    void validate() const;
    bool is_picture() const;
};

/// Writes the file whole or not at all.
void save_fractal(Fractal& fractal, const FractalOutput& output);

constexpr int max_zoom_frames = 1'000'000;

struct ZoomOptions {
    int frames = 2;
    std::string first_zoom = "1";
    /// Called before each frame that is not yet there, with the fractal at that frame's zoom.
    std::function<void(int frame)> on_frame;
};

/// Writes STEM_0000.EXT and so on, which zoom at a steady rate and end with the fractal's own view. PATH.kfr records
/// the settings, and a later call with the same ones writes only the frames that are missing. Frames of other settings
/// are an Error. Returns the number that it wrote.
int save_zoom(Fractal& fractal, const FractalOutput& output, const ZoomOptions& options);

}  // namespace gridlight
