// Numbers the views, and finds what would stop a run half-way.
#include "io/save/view_plan.h"

#include <algorithm>

#include "gridlight/save_frame.h"
#include "io/failure.h"
#include "io/save/numbered_path.h"

namespace gridlight {
namespace {

namespace fs = std::filesystem;

std::string picture_name(const OutputOptions& output, std::size_t view, std::size_t count) {
    return (output.numbered ? io::numbered_path(output.path, view, count) : output.path).filename();
}

/// Throws if something is at `path` that may not or cannot be replaced. Returns whether the file will be new.
bool check_target(const fs::path& path, const io::InputFiles& inputs) {
    std::error_code error;
    if (fs::symlink_status(path, error).type() == fs::file_type::not_found) return true;
    inputs.check_output(path);
    const OutputFile trial(path);
    return false;
}

}  // namespace

void check_output(const OutputOptions& output) {
    color_pass_of(output.path);
    const OutputFile trial(output.path.parent_path() / picture_name(output, 0, 1));
}

io::ViewPlan::ViewPlan(const Scene& scene, std::span<const Camera> cameras, const OutputOptions& output,
                       void (*check_view)(const Camera&, Size))
    : folder_(output.path.parent_path()),
      further_passes_(output.further_passes),
      name_table_(name_table_beside(output.path, output.further_passes)) {
    if (cameras.empty()) fail("there is no camera to render");
    if (cameras.size() > 1 && !output.numbered) fail("{} views need numbered files", cameras.size());
    if (output.numbered || output.writes_cameras)
        transforms_ = fs::path(output.path).replace_extension("transforms.json");
    for (std::size_t view = 0; view < cameras.size(); ++view) {
        const Camera& camera = cameras[view];
        const Size size = output.size.value_or(camera.natural_size());
        within(label("view", camera.name, view), [&] { check_view(camera, size); });
        views_.push_back({picture_name(output, view, cameras.size()), camera, size});
    }
    InputFiles inputs;
    inputs.add(scene.files);
    inputs.add(output.inputs);
    check_files(inputs);
}

std::vector<io::PassFile> io::ViewPlan::files_of(std::size_t view) const {
    return files_of_view(folder_ / views_[view].file_path, further_passes_);
}

void io::ViewPlan::check_files(const InputFiles& inputs) const {
    std::uintmax_t new_bytes = 0;
    for (std::size_t view = 0; view < views_.size(); ++view) {
        for (const PassFile& file : files_of(view)) {
            if (check_target(file.path, inputs)) new_bytes += file.least_bytes(views_[view].size);
        }
    }
    for (const std::optional<fs::path>& table : {name_table_, transforms_}) {
        if (table) check_target(*table, inputs);
    }
    const OutputFile trial(files_of(0)[0].path, new_bytes);
}

}  // namespace gridlight
