// Reading colours, opacities and the width of a stroke.
#include "io/drawings/svg/paint.h"

#include "io/text.h"

namespace gridlight::io::svg {

bool is_zero(std::string_view value) {
    ValueScanner scanner(value);
    return scanner.has_number() && scanner.number() == 0;
}

void Paint::apply(const Style& style) {
    if (!style["fill"].empty()) fill_ = color_of(style["fill"]);
    if (!style["stroke"].empty()) stroke_ = color_of(style["stroke"]);
    if (!style["fill-opacity"].empty()) is_fill_clear_ = is_zero(style["fill-opacity"]);
    if (!style["stroke-opacity"].empty()) is_stroke_clear_ = is_zero(style["stroke-opacity"]);
    if (!style["stroke-width"].empty()) is_stroke_thin_ = is_zero(style["stroke-width"]);
}

Paint::Color Paint::color_of(std::string_view value) {
    if (is_among(value, {"none", "transparent"})) return Color::none;
    if (value.starts_with('#') && value.size() == std::string_view("#rrggbbaa").size() && value.ends_with("00"))
        return Color::none;
    if (is_among(value, {"white", "#fff", "#ffffff", "#ffffffff"})) return Color::white;
    if (!value.starts_with("rgb")) return Color::other;

    std::vector<std::string_view> channels = pieces_of(value.substr(value.find('(') + 1), " ,/)");
    if (channels.size() == 4 && is_zero(channels.back())) return Color::none;
    channels.resize(3);
    const auto is_full = [](std::string_view channel) { return is_among(channel, {"255", "100%"}); };
    return std::ranges::all_of(channels, is_full) ? Color::white : Color::other;
}

}  // namespace gridlight::io::svg
