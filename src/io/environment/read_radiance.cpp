// Reads Radiance pictures (Greg Ward, "Real Pixels", Graphics Gems II): a text header, a line that gives the size and
// the direction of the scanlines, and pixels of three mantissas with one exponent.
#include <array>
#include <cmath>
#include <span>

#include "io/byte_reader.h"
#include "io/environment/readers.h"
#include "io/parallel.h"
#include "io/text_scanner.h"

namespace gridlight::io {
namespace {

using Rgbe = std::array<std::uint8_t, 4>;

/// The exponent's bias of 128, and the 8 bits of a mantissa.
constexpr int exponent_offset = 136;

/// Reads up to the empty line. Returns what the pixels have been multiplied by since they were radiance.
DVec3 read_header(ByteReader& reader) {
    if (!reader.rest().starts_with("#?")) fail("it does not begin with #?, as a Radiance picture does");
    DVec3 gain(1);
    while (true) {
        const std::string_view line = reader.take_until('\n');
        if (line.empty() || line == "\r") break;
        TextScanner value(line.substr(line.find('=') + 1));
        if (line.starts_with("FORMAT=")) {
            const std::string_view format = value.word();
            if (format != "32-bit_rle_rgbe") fail("the format {} is not 32-bit_rle_rgbe", quote(format));
        }
        within(quote(line), [&] {
            if (line.starts_with("EXPOSURE=")) gain *= value.finite_number();
            if (line.starts_with("COLORCORR=")) gain *= value.point();
            if (!(gain.x > 0 && gain.y > 0 && gain.z > 0)) fail("the factor is not positive");
        });
    }
    return gain;
}

/// One half of a line such as `-Y 512 +X 1024`. Radiance's Y points up.
struct Axis {
    explicit Axis(TextScanner& line) {
        const std::string_view name = line.word();
        if (name != "-Y" && name != "+Y" && name != "-X" && name != "+X")
            fail("{} is not -Y, +Y, -X or +X", quote(name));
        is_vertical = name[1] == 'Y';
        is_reversed = name == "+Y" || name == "-X";
        length = parse_integer(line.word());
    }

    /// How far the pixel at `step` along this axis is from the start of a row-major map.
    std::int64_t offset(std::int64_t step, int width) const {
        return (is_reversed ? length - 1 - step : step) * (is_vertical ? width : 1);
    }

    bool is_vertical, is_reversed;
    std::int64_t length;
};

/// Whole pixels. One of (1, 1, 1, n) repeats the last n times, and each further one in a row counts 256 times as much.
void read_flat(ByteReader& reader, std::span<Rgbe> scanline) {
    constexpr int longest_shift = 24;
    int shift = 0;
    for (std::size_t done = 0; done < scanline.size();) {
        const auto pixel = reader.next<Rgbe>();
        if (pixel[0] != 1 || pixel[1] != 1 || pixel[2] != 1) {
            scanline[done++] = pixel;
            shift = 0;
            continue;
        }
        const std::size_t count = std::size_t{pixel[3]} << shift;
        if (done == 0 || shift > longest_shift || count > scanline.size() - done) {
            fail("a run of {} at pixel {} does not fit", count, done);
        }
        std::ranges::fill(scanline.subspan(done, count), Rgbe(scanline[done - 1]));
        done += count;
        shift += 8;
    }
}

/// One byte of every pixel, in runs of one value and stretches of several.
void read_runs(ByteReader& reader, std::span<Rgbe> scanline, int component) {
    constexpr std::size_t longest_stretch = 128;
    for (std::size_t done = 0; done < scanline.size();) {
        const std::size_t code = reader.next<std::uint8_t>();
        const bool is_run = code > longest_stretch;
        const std::size_t count = is_run ? code - longest_stretch : code;
        if (count == 0 || count > scanline.size() - done) fail("a run of {} at pixel {} does not fit", count, done);
        const std::string_view values = reader.take(is_run ? 1 : count);
        for (std::size_t index = 0; index < count; ++index) scanline[done++][component] = values[is_run ? 0 : index];
    }
}

void read_scanline(ByteReader& reader, std::span<Rgbe> scanline) {
    constexpr std::size_t shortest_encoded = 8, longest_encoded = 0x7FFF;
    const auto mark = ByteReader(reader).next<Rgbe>();
    const std::size_t stated = mark[2] * std::size_t{256} + mark[3];
    const bool may_be_encoded = scanline.size() >= shortest_encoded && scanline.size() <= longest_encoded;
    if (!may_be_encoded || mark[0] != 2 || mark[1] != 2 || stated > longest_encoded) return read_flat(reader, scanline);
    if (stated != scanline.size()) fail("it has {} pixels, not {}", stated, scanline.size());
    reader.next<Rgbe>();
    for (int component = 0; component < 4; ++component) read_runs(reader, scanline, component);
}

}  // namespace

Environment read_radiance(std::string_view bytes) {
    ByteReader reader(bytes);
    const DVec3 gain = read_header(reader);
    const std::string_view size_line = reader.take_until('\n');
    TextScanner words(size_line);
    const auto read_axis = [&] { return within("the size " + quote(size_line), [&] { return Axis(words); }); };
    const Axis across = read_axis(), along = read_axis();
    if (across.is_vertical == along.is_vertical) fail("the size {} has one axis twice", quote(size_line));
    const Size size = across.is_vertical ? checked_map_size(along.length, across.length)
                                         : checked_map_size(across.length, along.length);

    // Memory is taken only as the file proves to have the pixels.
    std::vector<std::vector<Rgbe>> scanlines;
    while (std::ssize(scanlines) < across.length) {
        within(fmt::format("scanline {}", scanlines.size()),
               [&] { read_scanline(reader, scanlines.emplace_back(along.length)); });
    }

    std::array<Vec3, 256> scales{};
    for (int exponent = 1; exponent < std::ssize(scales); ++exponent) {
        scales[exponent] = std::ldexp(1.0, exponent - exponent_offset) / gain;
    }
    Environment environment{.size = size, .map = std::vector<Vec3>(size.area())};
    run_jobs(scanlines.size(), [&](std::size_t line) {
        Vec3* const start = environment.map.data() + across.offset(line, size.width);
        for (std::int64_t step = 0; step < along.length; ++step) {
            const auto [red, green, blue, exponent] = scanlines[line][step];
            start[along.offset(step, size.width)] = Vec3(red, green, blue) * scales[exponent];
        }
    });
    return environment;
}

}  // namespace gridlight::io
