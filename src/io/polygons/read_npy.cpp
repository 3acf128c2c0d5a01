// Reads offsets from NumPy's .npy format, versions 1 to 3.
#include <cmath>
#include <map>

#include "io/byte_reader.h"
#include "io/polygons/readers.h"
#include "io/text_scanner.h"

namespace gridlight::io {
namespace {

using LoadValue = double (*)(const char* bytes, std::endian order);

template <class Value>
double load_exactly(const char* bytes, std::endian order) {
    const auto stored = load<Value>(bytes, order);
    const auto value = static_cast<double>(stored);
    if constexpr (std::is_integral_v<Value> && sizeof(Value) == sizeof(double)) {
        // The largest value rounds up, to one that cannot be converted back.
        constexpr auto past_largest = static_cast<double>(std::numeric_limits<Value>::max());
        if (value == past_largest || static_cast<Value>(value) != stored) fail("no float64 is exactly {}", stored);
    }
    return value;
}

struct ValueType {
    LoadValue load;
    std::size_t bytes;
    std::endian order;
};

/// From a description such as "<f8".
ValueType type_named(std::string_view name) {
    static const std::map<std::string_view, LoadValue> loaders = {
        {"f8", load_exactly<double>},        {"f4", load_exactly<float>},         {"i8", load_exactly<std::int64_t>},
        {"i4", load_exactly<std::int32_t>},  {"i2", load_exactly<std::int16_t>},  {"i1", load_exactly<std::int8_t>},
        {"u8", load_exactly<std::uint64_t>}, {"u4", load_exactly<std::uint32_t>}, {"u2", load_exactly<std::uint16_t>},
        {"u1", load_exactly<std::uint8_t>}};
    const auto loader = loaders.find(name.substr(std::min(name.find_first_not_of("<>|="), name.size())));
    if (loader == loaders.end()) fail("its type {} is not float64, float32 or an integer", quote(name));
    return {loader->second, static_cast<std::size_t>(name.back() - '0'),
            name.starts_with('>') ? std::endian::big : std::endian::little};
}

/// The text of a Python dictionary.
std::string_view take_header(ByteReader& reader) {
    constexpr std::string_view magic = "\x93NUMPY";
    constexpr int last_version = 3;
    if (!reader.rest().starts_with(magic)) fail("it is not a NumPy array");
    reader.take(magic.size());
    const int major = reader.next<std::uint8_t>(), minor = reader.next<std::uint8_t>();
    if (major < 1 || major > last_version) fail("its format version {}.{} is not 1, 2 or 3", major, minor);
    return reader.take(major == 1 ? reader.next<std::uint16_t>() : reader.next<std::uint32_t>());
}

/// A word, or what stands within quotes or brackets.
std::string_view entry(std::string_view header, std::string_view key) {
    const std::size_t start = header.find_first_not_of(" :", header.find(':', header.find(key)));
    if (start == std::string_view::npos) fail("its header has no {}", quote(key));
    constexpr std::string_view opening = "'\"([", closing = "'\")]";
    const std::string_view rest = header.substr(start);
    const std::size_t kind = opening.find(rest.front());
    if (kind == std::string_view::npos) return rest.substr(0, rest.find_first_of(" ,}"));
    return rest.substr(1, rest.find(closing[kind], 1) - 1);
}

struct ArrayShape {
    std::size_t rows, columns;
};

ArrayShape shape_in(std::string_view tuple) {
    std::string words(tuple);
    std::ranges::replace(words, ',', ' ');
    std::vector<std::int64_t> sides;
    for (TextScanner scanner(words); scanner.seek_word();)
        sides.push_back(within("its shape", [&] { return parse_integer(scanner.word()); }));
    if (sides.size() != 2 || sides[0] < 0 || (sides[1] != 2 && sides[1] != 3))
        fail("its shape {} is not (N, 2), or (N, 3) with degrees", quote(fmt::format("({})", tuple)));
    return {static_cast<std::size_t>(sides[0]), static_cast<std::size_t>(sides[1])};
}

}  // namespace

OffsetList read_offset_array(std::string_view bytes) {
    ByteReader reader(bytes);
    const std::string_view header = take_header(reader);
    const ValueType type = type_named(entry(header, "descr"));
    const bool is_by_column = entry(header, "fortran_order") == "True";
    const ArrayShape shape = shape_in(entry(header, "shape"));
    const std::string_view data = reader.take(shape.rows, shape.columns * type.bytes);
    if (!reader.rest().empty()) fail("{} bytes follow its {} rows", reader.rest().size(), shape.rows);

    const auto value_at = [&](std::size_t row, std::size_t column) {
        const std::size_t index = is_by_column ? column * shape.rows + row : row * shape.columns + column;
        const double value = type.load(&data[index * type.bytes], type.order);
        if (!std::isfinite(value)) fail("[{}, {}]: {} is not a finite number", row, column, value);
        return value;
    };
    OffsetList list;
    list.offsets.reserve(shape.rows);
    for (std::size_t row = 0; row < shape.rows; ++row) {
        const DVec2 offset{value_at(row, 0), value_at(row, 1)};
        list.offsets.push_back(offset);
        if (shape.columns > 2) list.degrees.push_back(value_at(row, 2));
    }
    return list;
}

}  // namespace gridlight::io
