// Finds the text of a location in a file, and its reader.
#include <spng.h>

#include <memory>

#include "gridlight/save.h"
#include "io/fractal/locations.h"
#include "io/image_formats.h"
#include "io/limits.h"
#include "io/read_file.h"
#include "io/text.h"

namespace gridlight {
namespace io {
namespace {

/// From the chunks before the pixels, which is all that `start` need hold.
std::string png_comment(std::string_view start) {
    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> decoder(spng_ctx_new(0), spng_ctx_free);
    if (!decoder) throw std::bad_alloc();
    spng_set_chunk_limits(decoder.get(), max_location_bytes, max_location_bytes);
    spng_set_png_buffer(decoder.get(), start.data(), start.size());
    std::uint32_t count = 0;
    const int status = spng_get_text(decoder.get(), nullptr, &count);
    if (status != SPNG_OK && status != SPNG_ECHUNKAVAIL) fail("the PNG is damaged: {}", spng_strerror(status));
    std::vector<spng_text> texts(count);
    spng_get_text(decoder.get(), texts.data(), &count);
    for (const spng_text& text : texts) {
        if (!matches(text.keyword, png_comment_key) || text.text == nullptr) continue;
        if (const std::string_view comment = text.text; comment.starts_with("Re:")) return std::string(comment);
    }
    fail("the PNG has no location in its comment");
}

FractalLocation read_location(const std::filesystem::path& path, const WarningHandler& on_warning) {
    const std::string bytes = read_regular_file(path, max_location_bytes + 1), extension = path.extension();
    if (bytes.starts_with(png_signature)) return read_kfr(png_comment(bytes), on_warning);
    const bool is_kfr = matches(extension, ".kfr");
    if (!is_kfr && !matches(extension, ".toml")) fail("it is not a .kfr, .f3.toml or PNG file");
    if (bytes.size() > max_location_bytes) fail("it is past a location's limit of {} bytes", max_location_bytes);
    return is_kfr ? read_kfr(bytes, on_warning) : read_f3(bytes);
}

}  // namespace

int count_up_to(std::int64_t count, std::int64_t most) {
    if (count < 1 || count > most) fail("{} is not from 1 to {}", count, most);
    return static_cast<int>(count);
}

}  // namespace io

FractalLocation load_location(const std::filesystem::path& path, const WarningHandler& on_warning) {
    return io::within(path.native(), [&] {
        FractalLocation location = io::read_location(path, [&](const std::string& message) {
            if (on_warning) on_warning(path.native() + ": " + message);
        });
        location.view.validate();
        location.options.validate();
        return location;
    });
}

void save_location(const std::filesystem::path& path, const FractalLocation& location) {
    location.view.validate();
    location.options.validate();
    OutputFile file(path);
    file.write(io::kfr_text(location));
    file.commit();
}

}  // namespace gridlight
