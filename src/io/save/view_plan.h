// The sizes and files of all views of one run, checked before any is rendered.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "gridlight/camera_files.h"
#include "gridlight/render_to_files.h"
#include "io/save/frame_files.h"
#include "io/save/input_files.h"

namespace gridlight::io {

class ViewPlan {
public:
    /// Throws if `check_view` does, or if a file could not be written or would replace an input.
    ViewPlan(const Scene& scene, std::span<const Camera> cameras, const OutputOptions& output,
             void (*check_view)(const Camera&, Size));

    const std::vector<PosedImage>& views() const { return views_; }
    std::vector<PassFile> files_of(std::size_t view) const;
    const std::optional<std::filesystem::path>& name_table() const { return name_table_; }
    const std::optional<std::filesystem::path>& transforms() const { return transforms_; }

private:
    void check_files(const InputFiles& inputs) const;

    std::filesystem::path folder_;
    std::vector<Pass> further_passes_;
    std::vector<PosedImage> views_;
    std::optional<std::filesystem::path> name_table_, transforms_;
};

}  // namespace gridlight::io
