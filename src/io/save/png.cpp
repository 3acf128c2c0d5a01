// Writes PNG by filtering and deflating strips of rows in parallel, with ISA-L.
//
// A strip ends on a full flush, which is byte-aligned and forgets all history, so that the strips join into one zlib
// stream (RFC 1950). Each goes into an IDAT chunk of its own, and only one batch of them is in memory at a time.
#include "io/save/png.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>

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

/// The Adler-32 checksum of two runs of bytes, from that of each and the length of the second.
std::uint32_t joined_checksum(std::uint32_t first, std::uint32_t second, std::size_t length) {
    constexpr std::uint64_t modulus = 65521;
    const std::uint64_t byte_sum = (first & 0xFFFF) + modulus - 1;
    const std::uint64_t low = byte_sum + (second & 0xFFFF);
    const std::uint64_t high = (first >> 16) + (second >> 16) + byte_sum * (length % modulus);
    return static_cast<std::uint32_t>((high % modulus) << 16 | (low % modulus));
}

struct Strip {
    std::string chunk;
    std::uint32_t checksum;  ///< Of the bytes that it inflates to.
    std::size_t length;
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

/// Each row as its difference from the one above, after a byte that says so.
/// On rendered pictures the far costlier Paeth filter makes files only 1 to 12% smaller.
std::vector<std::uint8_t> filter_rows(std::span<const Rgba8> rows, std::span<const Rgba8> row_above) {
    constexpr std::uint8_t filter_up = 2;
    const std::size_t row_bytes = row_above.size_bytes();
    std::vector<std::uint8_t> filtered(rows.size() / row_above.size() * (row_bytes + 1));
    const auto* above = reinterpret_cast<const std::uint8_t*>(row_above.data());
    const auto* row = reinterpret_cast<const std::uint8_t*>(rows.data());
    for (auto out = filtered.begin(); out != filtered.end(); above = row, row += row_bytes) {
        *out++ = filter_up;
        out = std::transform(row, row + row_bytes, above, out, std::minus<std::uint8_t>());
    }
    return filtered;
}

Strip deflate_strip(const std::vector<std::uint8_t>& filtered, bool is_last) {
    return {chunk("IDAT", io::deflate(filtered, is_last ? io::Deflated::last_part : io::Deflated::part)),
            isal_adler32(1, filtered.data(), filtered.size()), filtered.size()};
}

}  // namespace

io::PngWriter::PngWriter(OutputFile& file, Size size, std::string_view comment) : file_(file), rows_left_(size.height) {
    within(file.path().native(), [&] { check_limit(size.width, max_width, "pixels in a row"); });
    row_above_.resize(size.width);
    constexpr std::string_view zlib_header = "\x78\x01";
    const std::string text =
        comment.empty() ? "" : chunk("tEXt", fmt::format("{}{}{}", png_comment_key, '\0', comment));
    file.write(std::string(png_signature) + header_chunk(size) + text + chunk("IDAT", zlib_header));
}

void io::PngWriter::write(std::span<const Rgba8> rows) {
    const std::size_t width = row_above_.size(), height = rows.size() / width;
    const std::size_t strip_rows = std::max<std::size_t>(1, strip_bytes / (width * sizeof(Rgba8)));
    const std::size_t strip_count = (height + strip_rows - 1) / strip_rows;
    for (std::size_t first = 0; first < strip_count; first += strips_per_batch) {
        std::vector<Strip> batch(std::min(strips_per_batch, strip_count - first));
        run_jobs(batch.size(), [&](std::size_t index) {
            const std::size_t begin = (first + index) * strip_rows, end = std::min(begin + strip_rows, height);
            const std::span<const Rgba8> above = begin == 0 ? row_above_ : rows.subspan((begin - 1) * width, width);
            batch[index] = deflate_strip(filter_rows(rows.subspan(begin * width, (end - begin) * width), above),
                                         end == rows_left_);
        });
        for (const Strip& strip : batch) {
            file_.write(strip.chunk);
            checksum_ = joined_checksum(checksum_, strip.checksum, strip.length);
        }
    }
    std::ranges::copy(rows.last(width), row_above_.begin());
    rows_left_ -= height;
    if (rows_left_ == 0) file_.write(chunk("IDAT", big_endian(checksum_)) + chunk("IEND", ""));
}

void write_png(OutputFile& file, std::span<const Rgba8> pixels, Size size) {
    io::within(file.path().native(), [&] { io::check_image(pixels, size); });
    io::PngWriter(file, size).write(pixels);
}

}  // namespace gridlight
