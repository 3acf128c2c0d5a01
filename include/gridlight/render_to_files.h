// From a scene and any number of cameras to files, in bounded memory.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "gridlight/path_tracer.h"
#include "gridlight/renderer.h"

namespace gridlight {

struct OutputOptions {
    /// The extension picks the format, and the passes go with it, as for save_frame().
    std::filesystem::path path;
    std::vector<Pass> further_passes;
    std::optional<Size> size;  ///< By default, each camera's natural_size().
    /// Names the views STEM_0000.EXT and so on, and lists them with their cameras in STEM.transforms.json. More than
    /// one camera needs it.
    bool numbered = false;
    bool writes_cameras = false;  ///< Writes that list for a view without a number too.
    /// Files besides the scene's own that no output may replace, such as that of the cameras.
    std::vector<std::filesystem::path> inputs;
    /// About the most memory that the views of one batch take. A larger view, or a traced one, is rendered alone.
    std::size_t batch_bytes = std::size_t{512} << 20;
    std::function<void(std::size_t views_written, std::size_t view_count)> on_progress;
};

/// Throws if the format is unknown or the folder cannot be written. It is worth calling before a scene is loaded.
void check_output(const OutputOptions& output);

/// Renders and writes every view, with the size and passes of `output` in place of those that `options` name.
/// Every camera, size and path is checked before anything is written. The files of one view are replaced together, and
/// STEM.transforms.json is there only once all views are.
void render_to_files(const Device& device, const Scene& scene, std::span<const Camera> cameras,
                     const OutputOptions& output, const RenderOptions& options = {});

/// The same with the path tracer, one view after another. The options' seconds and the progress's share are those of
/// all views together. Once on_progress returns false, the view under way is written as it is, and is the last that
/// STEM.transforms.json lists. It is also asked after each view is written. Returns the number of views written.
std::size_t trace_to_files(const Device& device, const Scene& scene, std::span<const Camera> cameras,
                           const OutputOptions& output, const TraceOptions& options = {},
                           const WarningHandler& on_warning = {});

}  // namespace gridlight
