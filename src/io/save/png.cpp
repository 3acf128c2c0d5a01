// Writes PNG by filtering and deflating strips of rows in parallel, with ISA-L.
//
// A strip ends on a full flush, which is byte-aligned and forgets all history, so that the strips join into one zlib
// stream (RFC 1950). Each goes into an IDAT chunk of its own, and only one batch of them is in memory at a time.
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>

#include "gridlight/save.h"
#include "io/bytes.h"
#include "io/failure.h"
#include "io/image_formats.h"
#include "io/parallel.h"
#include "io/save/deflate.h"

namespace gridlight {
namespace {

/// A strip stays in the L2 cache, and a 1080p image has two for each of 16 cores.
constexpr std::size_t strip_bytes = std::size_t{256} * 1024;

/// Enough to keep many cores busy, and no more than 64 MiB in memory.
constexpr std::size_t strips_per_batch = 256;

/// ISA-L counts bytes in 32 bits, and a strip has at least one row.
constexpr int max_width = 1 << 28;

/// The Adler-32 checksum of a run of bytes.
struct Checksum {
    std::uint32_t value = 1;
    std::size_t length = 0;

    /// Becomes the checksum of this run followed by `next`.
    void append(Checksum next) {
        constexpr std::uint64_t modulus = 65521;
        const std::uint64_t byte_sum = (value & 0xFFFF) + modulus - 1;
        const std::uint64_t low = byte_sum + (next.value & 0xFFFF);
        const std::uint64_t high = (value >> 16) + (next.value >> 16) + byte_sum * (next.length % modulus);
        value = static_cast<std::uint32_t>((high % modulus) << 16 | (low % modulus));
        length += next.length;
    }
};

struct Strip {
    std::string chunk;
    Checksum checksum;
};

std::string big_endian(std::uint32_t value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
            static_cast<char>(value)};
}

std::string chunk(std::string_view type, std::string_view data) {
    std::string bytes = big_endian(data.size()).append(type).append(data);
    const std::string_view checked = std::string_view(bytes).substr(sizeof(std::uint32_t));
    bytes += big_endian(crc32_gzip_refl(0, io::unsigned_data(checked), checked.size()));
    return bytes;
}

std::string header_chunk(Size size) {
    constexpr char bit_depth = 8;
    constexpr char color_with_alpha = 6;
    const std::string format{bit_depth, color_with_alpha, /*compression=*/0, /*filter method=*/0, /*interlace=*/0};
    return chunk("IHDR", big_endian(size.width) + big_endian(size.height) + format);
}

/// Each row as its difference from the one above, after a byte that says so; the image's first row is as it is.
/// On rendered pictures the far costlier Paeth filter makes files only 1 to 12% smaller.
std::vector<std::uint8_t> filter_rows(const Rgba8* pixels, std::size_t width, std::size_t begin, std::size_t end) {
    constexpr std::uint8_t filter_up = 2;
    const std::size_t row_bytes = width * sizeof(Rgba8);
    std::vector<std::uint8_t> filtered((end - begin) * (row_bytes + 1));
    std::uint8_t* out = filtered.data();
    for (std::size_t y = begin; y < end; ++y) {
        const auto* row = reinterpret_cast<const std::uint8_t*>(pixels + y * width);
        *out++ = filter_up;
        out = y == 0 ? std::copy_n(row, row_bytes, out)
                     : std::transform(row, row + row_bytes, row - row_bytes, out, std::minus<std::uint8_t>());
    }
    return filtered;
}

Strip deflate_strip(const std::vector<std::uint8_t>& filtered, bool is_last) {
    return {.chunk = chunk("IDAT", io::deflate(filtered, is_last ? io::Deflated::last_part : io::Deflated::part)),
            .checksum = {isal_adler32(1, filtered.data(), filtered.size()), filtered.size()}};
}

/// Writes the deflated rows, and returns the checksum of what they inflate to.
Checksum write_strips(OutputFile& file, const Rgba8* pixels, std::size_t width, std::size_t height) {
    const std::size_t strip_rows = std::max<std::size_t>(1, strip_bytes / (width * sizeof(Rgba8)));
    const std::size_t strip_count = (height + strip_rows - 1) / strip_rows;
    Checksum checksum;
    for (std::size_t first = 0; first < strip_count; first += strips_per_batch) {
        std::vector<Strip> batch(std::min(strips_per_batch, strip_count - first));
        io::run_jobs(batch.size(), [&](std::size_t index) {
            const std::size_t begin = (first + index) * strip_rows;
            const std::size_t end = std::min(begin + strip_rows, height);
            batch[index] = deflate_strip(filter_rows(pixels, width, begin, end), end == height);
        });
        for (const Strip& strip : batch) {
            file.write(strip.chunk);
            checksum.append(strip.checksum);
        }
    }
    return checksum;
}

}  // namespace

void write_png(OutputFile& file, std::span<const Rgba8> pixels, Size size) {
    io::within(file.path().native(), [&] {
        io::check_image(pixels, size);
        io::check_limit(size.width, max_width, "pixels in a row");
    });
    constexpr std::string_view zlib_header = "\x78\x01";
    file.write(std::string(io::png_signature) + header_chunk(size) + chunk("IDAT", zlib_header));
    const Checksum checksum = write_strips(file, pixels.data(), size.width, size.height);
    file.write(chunk("IDAT", big_endian(checksum.value)) + chunk("IEND", ""));
}

}  // namespace gridlight
