// Reading an SVG element's attributes. Errors name the attribute.
#pragma once

#include <optional>
#include <pugixml.hpp>
#include <string_view>

#include "io/drawings/svg/values.h"
#include "io/failure.h"

namespace gridlight::io::svg {

using Element = pugi::xml_node;

inline std::string_view without_prefix(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

inline std::string_view tag_of(Element element) {
    return without_prefix(element.name());
}

/// Calls `parse` with the attribute's text, which is empty if it is absent.
template <class Parse>
auto parse_attribute(Element element, const char* name, const Parse& parse) {
    return within(name, [&] { return parse(element.attribute(name).value()); });
}

/// The size that percentages refer to, in user units. A page need not state one.
struct Viewport {
    std::optional<double> width, height;

    std::optional<double> diagonal() const {
        if (!width || !height) return std::nullopt;
        return std::sqrt((*width * *width + *height * *height) / 2);
    }
};

/// In user units.
inline std::optional<double> length_of(Element element, const char* name, std::optional<double> whole) {
    return parse_attribute(element, name, [&](std::string_view text) {
        const std::optional<Length> length = parse_length(text);
        return length ? std::optional(length->in(pixel(), whole)) : std::nullopt;
    });
}

/// A length that may not be negative.
inline std::optional<double> size_of(Element element, const char* name, std::optional<double> whole) {
    const std::optional<double> size = length_of(element, name, whole);
    if (size && *size < 0) fail("{}: {} is negative", name, *size);
    return size;
}

inline DVec2 point_of(Element element, const char* x_name, const char* y_name, const Viewport& viewport) {
    return {length_of(element, x_name, viewport.width).value_or(0),
            length_of(element, y_name, viewport.height).value_or(0)};
}

}  // namespace gridlight::io::svg
