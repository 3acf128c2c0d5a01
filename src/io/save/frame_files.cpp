// Which file each pass goes to, and in which form.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "gridlight/save_frame.h"
#include "io/text.h"

namespace gridlight {
namespace {

namespace fs = std::filesystem;

constexpr std::pair<std::string_view, Pass> pass_names[] = {
    {"color", Pass::color}, {"depth", Pass::depth}, {"triangle", Pass::triangle}, {"instance", Pass::instance}};

enum class Format { png, jpeg, npy };

Format format_of(const fs::path& path) {
    const std::string extension = path.extension().string();
    if (io::matches(extension, ".png")) return Format::png;
    if (io::matches(extension, ".jpg") || io::matches(extension, ".jpeg")) return Format::jpeg;
    if (io::matches(extension, ".npy")) return Format::npy;
    throw Error(fmt::format("{}: the extension picks the format, and must be .png, .jpg or .npy", path.string()));
}

/// Calls `write(pixels, size)` with the image in host memory, which a CPU's image is in already.
template <class T, class Write>
void with_pixels(const OutputFile& file, const Image<T>& image, const Write& write) {
    if (image.layers() != 1) {
        throw Error(fmt::format("{}: a file holds one image, and not {}", file.path().string(), image.layers()));
    }
    if (!image.device().is_cuda()) return write(std::span<const T>(image), image.dimensions());
    Buffer<T> copy(Device::cpu(), image.size());
    detail::copy_to_host(image.device(), copy.data(), image.data(), image.size() * sizeof(T));
    write(std::span<const T>(copy), image.dimensions());
}

void write_image(OutputFile& file, const Image<Rgba8>& image) {
    const Format format = format_of(file.path());
    if (format == Format::npy) throw Error(file.path().string() + ": 8-bit colour is written as .png or .jpg");
    with_pixels(file, image,
                [&](auto pixels, Size size) { (format == Format::png ? write_png : write_jpeg)(file, pixels, size); });
}

void write_image(OutputFile& file, const Image<Vec4>& image) {
    with_pixels(file, image, [&](auto pixels, Size size) {
        write_npy(file, {reinterpret_cast<const float*>(pixels.data()), 4 * pixels.size()},
                  {size.height, size.width, 4});
    });
}

template <class Scalar>
void write_image(OutputFile& file, const Image<Scalar>& image) {
    with_pixels(file, image, [&](auto pixels, Size size) { write_npy(file, pixels, {size.height, size.width}); });
}

void write_pass(OutputFile& file, const Frame& frame, Pass pass) {
    switch (pass) {
        case Pass::color:
            return write_image(file, frame.color());
        case Pass::linear_color:
            return write_image(file, frame.linear_color());
        case Pass::depth:
            return write_image(file, frame.depth());
        case Pass::triangle:
            return write_image(file, frame.triangle());
        default:
            return write_image(file, frame.instance());
    }
}

}  // namespace

void save_image(const fs::path& path, const Image<Rgba8>& image) {
    OutputFile file(path);
    write_image(file, image);
    file.commit();
}

Pass pass_named(std::string_view name) {
    std::string known;
    for (const auto& [word, pass] : pass_names) {
        if (word == name) return pass;
        known += fmt::format("{}{}", known.empty() ? "" : ", ", word);
    }
    throw Error(fmt::format("\"{}\" is not a pass: use {}", name, known));
}

FrameFiles::FrameFiles(const fs::path& path, Size size, const std::vector<Pass>& further_passes) {
    const auto add = [&](Pass pass, const fs::path& target) {
        // What a PNG or JPEG will take is not known yet.
        const std::uintmax_t bytes = pass == Pass::color ? 0 : size.area() * Frame::bytes_per_pixel({pass});
        pass_files_.push_back(&files_.add(target, bytes));
        passes_.push_back(pass);
    };
    const auto beside = [&](std::string_view ending) { return fs::path(path).replace_extension(ending); };

    add(format_of(path) == Format::npy ? Pass::linear_color : Pass::color, path);
    for (const auto& [name, pass] : pass_names) {
        if (pass == Pass::color || std::ranges::count(further_passes, pass) == 0) continue;
        add(pass, beside(fmt::format("{}.npy", name)));
        const bool holds_ids = pass == Pass::triangle || pass == Pass::instance;
        if (holds_ids && name_table_ == nullptr) name_table_ = &files_.add(beside("names.json"));
    }
}

void FrameFiles::write(const Frame& frame, const Scene& scene) {
    for (std::size_t index = 0; index < passes_.size(); ++index) write_pass(*pass_files_[index], frame, passes_[index]);
    if (name_table_ != nullptr) write_name_table(*name_table_, scene);
    files_.commit();
}

}  // namespace gridlight
