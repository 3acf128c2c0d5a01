// Writes single-part scanline OpenEXR files with ZIP compression, after the document "OpenEXR File Layout".
//
// Compression is most of the time that a dataset takes. The OpenEXR library deflates with the slower zlib, and runs in
// parallel only through a thread pool that belongs to the whole process.
#include "io/save/exr.h"

#include <algorithm>
#include <cstring>

#include "grid/shapes.h"
#include "io/bytes.h"
#include "io/parallel.h"
#include "io/save/deflate.h"

namespace gridlight::io {
namespace {

constexpr std::int32_t magic_number = 20000630, version = 2;
constexpr std::int32_t uint_type = 0, float_type = 2;
constexpr std::uint8_t zip_compression = 3, increasing_y = 0;
constexpr int rows_per_block = ExrWriter::rows_per_block;

template <class Value, class... More>
std::string packed(Value first, More... more) {
    return std::string(bytes_of(std::array<Value, 1 + sizeof...(More)>{first, more...}));
}

std::string attribute(const std::string& name, const std::string& type, const std::string& value) {
    return name + '\0' + type + '\0' + packed(static_cast<std::int32_t>(value.size())) + value;
}

std::string header(const std::vector<ExrChannel>& channels, Size size, const ExrAttributes& attributes) {
    std::string list, others;
    for (const auto& [name, value] : attributes.numbers) others += attribute(name, "int", packed(value));
    for (const auto& [name, value] : attributes.texts) others += attribute(name, "string", value);
    for (const ExrChannel& channel : channels) {
        list += channel.name + '\0';
        list += packed(channel.is_integer ? uint_type : float_type, /*flags=*/0, /*x sampling=*/1, /*y sampling=*/1);
    }
    const std::string window = packed(0, 0, size.width - 1, size.height - 1);
    return packed(magic_number, version) + attribute("channels", "chlist", list + '\0') +
           attribute("compression", "compression", packed(zip_compression)) + attribute("dataWindow", "box2i", window) +
           attribute("displayWindow", "box2i", window) + attribute("lineOrder", "lineOrder", packed(increasing_y)) +
           attribute("pixelAspectRatio", "float", packed(1.0F)) +
           attribute("screenWindowCenter", "v2f", packed(0.0F, 0.0F)) +
           attribute("screenWindowWidth", "float", packed(1.0F)) + others + '\0';
}

/// Row by row, and within a row channel by channel.
std::vector<std::uint32_t> gather_rows(const std::vector<ExrChannel>& channels, std::size_t width, int begin, int end) {
    std::vector<std::uint32_t> values((end - begin) * channels.size() * width);
    std::uint32_t* out = values.data();
    for (int y = begin; y < end; ++y) {
        for (const ExrChannel& channel : channels) {
            const std::size_t stride = channel.stride, row = y * width * stride;
            const char* const in = static_cast<const char*>(channel.first) + row * sizeof(std::uint32_t);
            for (std::size_t x = 0; x < width; ++x) std::memcpy(out + x, in + x * stride * sizeof *out, sizeof *out);
            for (std::size_t x = 0; channel.alpha != nullptr && x < width; ++x) {
                out[x] = std::bit_cast<std::uint32_t>(std::bit_cast<float>(out[x]) * channel.alpha[row + x * stride]);
            }
            out += width;
        }
    }
    return values;
}

/// The even bytes and then the odd ones, each as its difference from the one before, plus 128.
std::vector<std::uint8_t> predict(std::string_view bytes) {
    constexpr int bias = 128;
    const std::size_t half = bytes.size() / 2;
    const unsigned char* const in = unsigned_data(bytes);
    std::vector<std::uint8_t> differences(bytes.size());
    std::uint8_t *const even = differences.data(), *const odd = even + half;
    even[0] = in[0];
    odd[0] = in[1] - in[bytes.size() - 2] + bias;
    for (std::size_t index = 1; index < half; ++index) {
        even[index] = in[2 * index] - in[2 * index - 2] + bias;
        odd[index] = in[2 * index + 1] - in[2 * index - 1] + bias;
    }
    return differences;
}

std::string encode_block(const std::vector<ExrChannel>& channels, Size size, int first_row, int rows_before) {
    const std::vector<std::uint32_t> values =
        gather_rows(channels, size.width, first_row, std::min(first_row + rows_per_block, size.height));
    const std::string_view plain = bytes_of(values);
    const std::string deflated = deflate(predict(plain), Deflated::zlib_stream);
    // Readers take a block that has its plain size as not compressed.
    const std::string_view stored = deflated.size() < plain.size() ? deflated : plain;
    return packed(rows_before + first_row, static_cast<std::int32_t>(stored.size())).append(stored);
}

}  // namespace

void ExrWriter::write(std::vector<ExrChannel> channels, int rows) {
    std::ranges::sort(channels, {}, &ExrChannel::name);
    if (rows_written_ == 0) {
        const std::string front = header(channels, size_, attributes_);
        const std::string table(divide_up(size_.height, rows_per_block) * sizeof(std::uint64_t), '\0');
        file_.write(front + table);
        next_in_table_ = front.size();
        next_block_ = front.size() + table.size();
    }
    std::vector<std::string> blocks(divide_up(rows, rows_per_block));
    run_jobs(blocks.size(), [&](std::size_t index) {
        blocks[index] =
            encode_block(channels, {size_.width, rows}, static_cast<int>(index) * rows_per_block, rows_written_);
    });
    std::string offsets;
    for (const std::string& block : blocks) {
        file_.write(block);
        offsets += packed(next_block_);
        next_block_ += block.size();
    }
    file_.overwrite(next_in_table_, offsets);
    next_in_table_ += offsets.size();
    rows_written_ += rows;
}

}  // namespace gridlight::io
