#include "io/fractal/fractal_writer.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "io/bytes.h"
#include "io/failure.h"
#include "io/fractal/locations.h"
#include "io/parallel.h"
#include "io/save/exr.h"
#include "io/save/input_files.h"
#include "io/save/npy.h"
#include "io/save/png.h"
#include "io/text.h"

namespace gridlight {
namespace io {
namespace {

/// What an encoder is made from.
struct Heading {
    Size size;
    std::uint32_t limit;
    std::string location;
};

struct PictureEncoder {
    using Sample = Rgba8;
    static constexpr auto find = &Fractal::draw;
    static constexpr int row_multiple = 1, least_bytes_a_sample = 0;

    PictureEncoder(OutputFile& file, const Heading& heading) : png(file, heading.size, heading.location) {}
    void write(std::span<const Rgba8> rows) { png.write(rows); }

    PngWriter png;
};

struct CountEncoder {
    using Sample = std::uint32_t;
    static constexpr auto find = &Fractal::count;
    static constexpr int row_multiple = 1, least_bytes_a_sample = sizeof(Sample);

    CountEncoder(OutputFile& target, const Heading& heading) : file(target) {
        file.write(npy_header("<u4", {heading.size.height, heading.size.width}));
    }
    void write(std::span<const std::uint32_t> rows) { file.write(bytes_of(rows)); }

    OutputFile& file;
};

/// The channels and attributes of Kalles Fraktaler and Fraktaler 3, and the counts.
struct EscapeEncoder {
    using Sample = Escape;
    static constexpr auto find = &Fractal::measure;
    static constexpr int row_multiple = ExrWriter::rows_per_block, least_bytes_a_sample = 0;
    static constexpr std::int32_t bias = 1024;

    struct SmoothCount {
        std::uint32_t whole = 0xFFFFFFFF;
        float fraction = 0;
    };

    EscapeEncoder(OutputFile& file, const Heading& heading)
        : exr(file, heading.size,
              {{{"Iterations", heading.limit}, {"IterationsBias", bias}}, {{"KallesFraktaler2+", heading.location}}}),
          width(heading.size.width),
          limit(heading.limit) {}

    void write(std::span<const Escape> rows) {
        constexpr float below_one = 1 - 0x1p-24F;
        smooth.resize(rows.size());
        run_jobs(rows.size() / width, [&](std::size_t row) {
            for (std::size_t at = row * width; at < (row + 1) * width; ++at) {
                const float whole = std::floor(rows[at].rest);
                smooth[at] = rows[at].count == limit ? SmoothCount{}
                                                     : SmoothCount{rows[at].count + bias + static_cast<int>(whole),
                                                                   std::min(rows[at].rest - whole, below_one)};
            }
        });
        constexpr int two_words = 2, four_words = 4;
        exr.write({{"N", &smooth[0].whole, two_words, true},
                   {"NF", &smooth[0].fraction, two_words},
                   {"DEX", &rows[0].distance_x, four_words},
                   {"DEY", &rows[0].distance_y, four_words},
                   {"count", &rows[0].count, four_words, true}},
                  static_cast<int>(rows.size() / width));
    }

    ExrWriter exr;
    std::size_t width;
    std::uint32_t limit;
    std::vector<SmoothCount> smooth;
};

bool has_extension(const FractalOutput& output, std::string_view extension) {
    return matches(output.path.extension().native(), extension);
}

}  // namespace

template <class Encoder>
void FractalWriter::stream(Fractal& fractal, const FractalOutput& output) {
    using Sample = typename Encoder::Sample;
    // The encoder comes with the first strip, so that nothing is on the disk before there is something to keep.
    struct Target {
        Target(const std::filesystem::path& path, std::uintmax_t bytes) : file(path, bytes) {}
        OutputFile file;
        Heading heading;
        std::optional<Encoder> encoder;
    };
    const FractalOptions& settings = fractal.options();
    const auto [width, height] = settings.size;
    const auto target = std::make_shared<Target>(output.path, settings.size.area() * Encoder::least_bytes_a_sample);
    target->heading = {settings.size, fractal.iterations(), kfr_text({fractal.view(), settings}, fractal.iterations())};

    const std::size_t row_bytes = width * sizeof(Sample), multiple = Encoder::row_multiple;
    const int strip_rows = static_cast<int>(
        std::min<std::size_t>(std::max(output.strip_pixels / width / multiple * multiple, multiple), height));
    for (int first = 0; first < height; first += strip_rows) {
        const int rows = std::min(strip_rows, height - first);
        const auto strip_in = [&](Buffer<std::byte>& buffer) {
            buffer.reserve(rows * row_bytes);
            return std::span(reinterpret_cast<Sample*>(buffer.data()), std::size_t{1} * rows * settings.size.width);
        };
        const std::span<Sample> strip = strip_in(filling_);
        const bool is_remote = fractal.device().is_cuda();
        (fractal.*Encoder::find)(is_remote ? strip_in(on_device_) : strip, first);
        if (is_remote) detail::copy_to_host(fractal.device(), strip.data(), on_device_.data(), strip.size_bytes());

        finish();
        std::swap(filling_, writing_);
        pending_ = std::async(std::launch::async, [target, strip, is_last = first + rows == height] {
            if (!target->encoder) target->encoder.emplace(target->file, target->heading);
            target->encoder->write(strip);
            if (is_last) target->file.commit();
        });
    }
}

void FractalWriter::write(Fractal& fractal, const FractalOutput& output) {
    output.validate();
    if (output.is_picture()) return stream<PictureEncoder>(fractal, output);
    if (has_extension(output, ".npy")) return stream<CountEncoder>(fractal, output);
    stream<EscapeEncoder>(fractal, output);
}

void FractalWriter::finish() {
    if (pending_.valid()) pending_.get();
}

}  // namespace io

bool FractalOutput::is_picture() const {
    return io::has_extension(*this, ".png");
}

void FractalOutput::validate() const {
    if (!is_picture() && !io::has_extension(*this, ".npy") && !io::has_extension(*this, ".exr")) {
        io::fail("{}: the extension picks the format, and must be .png, .npy or .exr", path.native());
    }
    io::InputFiles protected_files;
    protected_files.add(inputs);
    protected_files.check_output(path);
    const OutputFile trial(path);
}

void save_fractal(Fractal& fractal, const FractalOutput& output) {
    io::FractalWriter writer(fractal.device());
    writer.write(fractal, output);
    writer.finish();
}

}  // namespace gridlight
