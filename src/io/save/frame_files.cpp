// Names the files of a view, and saves single frames to them.
#include "io/save/frame_files.h"

#include <algorithm>

#include "gridlight/save_frame.h"
#include "io/failure.h"
#include "io/save/host_frame.h"
#include "io/text.h"

namespace gridlight {
namespace {

namespace fs = std::filesystem;
using io::Format;

/// In the order in which messages list them.
std::vector<Pass> all_passes() {
    std::vector<Pass> passes;
    FrameView().for_each_pass([&](Pass pass, std::string_view /*name*/, auto /*pixels*/) { passes.push_back(pass); });
    return passes;
}

Format format_of(const fs::path& path) {
    const std::string extension = path.extension().string();
    if (io::matches(extension, ".png")) return Format::png;
    if (io::matches(extension, ".jpg") || io::matches(extension, ".jpeg")) return Format::jpeg;
    if (io::matches(extension, ".npy")) return Format::npy;
    if (io::matches(extension, ".exr")) return Format::exr;
    io::fail("{}: the extension picks the format, and must be .png, .jpg, .npy or .exr", path.native());
}

void check_one_layer(const fs::path& path, int layers) {
    if (layers != 1) io::fail("{}: a file holds one image, and not {}", path.native(), layers);
}

}  // namespace

std::uintmax_t io::PassFile::least_bytes(Size size) const {
    return format == Format::npy ? size.area() * Frame::bytes_per_pixel(passes) : 0;
}

std::vector<io::PassFile> io::files_of_view(const fs::path& picture, const std::vector<Pass>& further_passes) {
    const Pass color = color_pass_of(picture);
    std::vector<PassFile> files{{picture, format_of(picture), {color}}};
    for (const Pass pass : all_passes()) {
        if (pass == Pass::color || pass == color || std::ranges::count(further_passes, pass) == 0) continue;
        if (files[0].format == Format::exr) {
            files[0].passes.push_back(pass);
        } else {
            files.push_back(
                {fs::path(picture).replace_extension(fmt::format("{}.npy", name_of(pass))), Format::npy, {pass}});
        }
    }
    return files;
}

std::vector<Pass> io::passes_of(const std::vector<PassFile>& files) {
    std::vector<Pass> passes;
    for (const PassFile& file : files) passes.insert(passes.end(), file.passes.begin(), file.passes.end());
    return passes;
}

std::optional<fs::path> io::name_table_beside(fs::path picture, const std::vector<Pass>& passes) {
    const auto holds_ids = [](Pass pass) {
        return pass == Pass::triangle || pass == Pass::instance || pass == Pass::material;
    };
    if (std::ranges::none_of(passes, holds_ids)) return std::nullopt;
    return picture.replace_extension("names.json");
}

Pass pass_named(std::string_view name) {
    std::string known;
    for (const Pass pass : all_passes()) {
        if (name_of(pass) == name) return pass;
        known += fmt::format("{}{}", known.empty() ? "" : ", ", name_of(pass));
    }
    io::fail("\"{}\" is not a pass: use {}", name, known);
}

Pass color_pass_of(const fs::path& path) {
    const Format format = format_of(path);
    return format == Format::png || format == Format::jpeg ? Pass::color : Pass::linear_color;
}

void save_image(const fs::path& path, const Image<Rgba8>& image) {
    if (color_pass_of(path) != Pass::color) io::fail("{}: 8-bit colour is written as .png or .jpg", path.native());
    check_one_layer(path, image.layers());
    OutputFile file(path);
    io::HostFrame(image).write(file, io::files_of_view(path, {})[0], 0);
    file.commit();
}

void save_frame(const fs::path& path, const Frame& frame, const Scene& scene, const std::vector<Pass>& further_passes) {
    const std::vector<io::PassFile> planned = io::files_of_view(path, further_passes);
    const io::HostFrame pixels(frame, io::passes_of(planned));
    check_one_layer(path, pixels.layers());
    OutputFiles files;
    for (const io::PassFile& file : planned)
        pixels.write(files.add(file.path, file.least_bytes(pixels.size())), file, 0);
    if (const auto table = io::name_table_beside(path, further_passes)) write_name_table(files.add(*table), scene);
    files.commit();
}

}  // namespace gridlight
