// Writes NumPy's .npy format, version 1.0.
#include "io/save/npy.h"

#include <fmt/ranges.h>

#include <array>
#include <numeric>

#include "gridlight/save.h"
#include "io/bytes.h"
#include "io/failure.h"

namespace gridlight {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view magic_and_version = "\x93NUMPY\x01\x00"sv;
constexpr std::size_t data_alignment = 64;

std::string tuple_items(const std::vector<std::int64_t>& shape) {
    return fmt::format("{}{}", fmt::join(shape, ","), shape.empty() ? "" : ",");
}

template <class Value>
void write_array(OutputFile& file, std::string_view type, std::span<const Value> values,
                 const std::vector<std::int64_t>& shape) {
    if (std::reduce(shape.begin(), shape.end(), std::size_t{1}, std::multiplies<std::size_t>()) != values.size()) {
        io::fail("{}: {} values do not have the shape ({})", file.path().native(), values.size(), tuple_items(shape));
    }
    file.write(io::npy_header(type, shape));
    file.write(io::bytes_of(values));
}

}  // namespace

std::string io::npy_header(std::string_view type, const std::vector<std::int64_t>& shape) {
    std::string text =
        fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}), }}", type, tuple_items(shape));
    const std::size_t prefix_bytes = magic_and_version.size() + sizeof(std::uint16_t);
    text.append(data_alignment - 1 - (prefix_bytes + text.size()) % data_alignment, ' ') += '\n';
    const std::array length{static_cast<std::uint16_t>(text.size())};
    return std::string(magic_and_version).append(bytes_of(length)).append(text);
}

void write_npy(OutputFile& file, std::span<const float> values, const std::vector<std::int64_t>& shape) {
    write_array(file, "<f4", values, shape);
}

void write_npy(OutputFile& file, std::span<const std::int32_t> values, const std::vector<std::int64_t>& shape) {
    write_array(file, "<i4", values, shape);
}

}  // namespace gridlight
