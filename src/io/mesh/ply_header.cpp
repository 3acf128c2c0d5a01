// Parses a PLY header, and checks its counts against the size of the file.
#include "io/mesh/ply_header.h"

#include "io/limits.h"

namespace gridlight::io::ply {
namespace {

Scalar parse_type(std::string_view word) {
    struct Names {
        std::string_view classic, sized;
        Scalar type;
    };
    constexpr Names all_names[] = {
        {"char", "int8", Scalar::int8},        {"uchar", "uint8", Scalar::uint8},
        {"short", "int16", Scalar::int16},     {"ushort", "uint16", Scalar::uint16},
        {"int", "int32", Scalar::int32},       {"uint", "uint32", Scalar::uint32},
        {"float", "float32", Scalar::float32}, {"double", "float64", Scalar::float64},
    };
    for (const Names& names : all_names) {
        if (matches(word, names.classic) || matches(word, names.sized)) return names.type;
    }
    fail("{} is not a property type", quote(word));
}

std::optional<std::endian> parse_format(std::string_view word) {
    if (matches(word, "ascii")) return std::nullopt;
    if (matches(word, "binary_little_endian")) return std::endian::little;
    if (matches(word, "binary_big_endian")) return std::endian::big;
    fail("{} is not a PLY format", quote(word));
}

Element read_element(TextScanner& scanner) {
    const std::string_view name = scanner.word();
    const std::int64_t count = parse_integer(scanner.word());
    if (count < 0) fail("{} is not a count", count);
    check_limit(count, max_elements, quote(name) + " elements");
    return {.name = name, .count = static_cast<std::size_t>(count)};
}

Property read_property(TextScanner& scanner) {
    Property property;
    std::string_view type = scanner.word();
    if (matches(type, "list")) {
        property.length_type = parse_type(scanner.word());
        type = scanner.word();
    }
    property.type = parse_type(type);
    property.name = scanner.word();
    return property;
}

Header read_declarations(TextScanner& scanner) {
    const std::string_view magic = scanner.word();
    if (!matches(magic, "ply")) fail("the file begins with {}, not \"ply\"", quote(magic));
    Header header;
    bool has_format = false;
    for (; scanner.seek_word(); scanner.rest_of_line()) {
        const std::string_view keyword = scanner.word();
        if (matches(keyword, "format")) {
            header.byte_order = parse_format(scanner.word());
            has_format = true;
        } else if (matches(keyword, "element")) {
            header.elements.push_back(read_element(scanner));
        } else if (matches(keyword, "property")) {
            if (header.elements.empty()) fail("a property comes before any element");
            header.elements.back().properties.push_back(read_property(scanner));
        } else if (matches(keyword, "comment")) {
            if (matches(scanner.word(), "TextureFile")) header.texture_files.emplace_back(scanner.rest_of_line());
        } else if (matches(keyword, "end_header")) {
            if (!has_format) fail("the header names no format");
            scanner.rest_of_line();
            return header;
        } else if (!matches(keyword, "obj_info")) {
            fail("{} is not a keyword of the header", quote(keyword));
        }
    }
    fail("the file is cut off before \"end_header\"");
}

/// The fewest bytes that one record can take: with empty lists, and in ASCII with one digit a number.
std::size_t least_record_bytes(const Element& element, bool is_binary) {
    std::size_t bytes = 0;
    for (const Property& property : element.properties) {
        bytes += is_binary ? size_of(property.length_type.value_or(property.type)) : 1;
    }
    return bytes;
}

}  // namespace

Header read_header(TextScanner& scanner) {
    Header header = scanner.with_line_number([&] { return read_declarations(scanner); });
    std::size_t bytes_left = scanner.after_line_break().size();
    for (const Element& element : header.elements) {
        const std::size_t least_bytes = element.count * least_record_bytes(element, header.byte_order.has_value());
        if (least_bytes > bytes_left) {
            fail("element {}: the file is cut off: {} records do not fit in {} bytes", quote(element.name),
                 element.count, bytes_left);
        }
        bytes_left -= least_bytes;
    }
    return header;
}

}  // namespace gridlight::io::ply
