// As much of CSS as drawing programs write.
#include "io/drawings/svg/style.h"

#include <algorithm>
#include <span>

#include "io/drawings/svg/shapes.h"
#include "io/text.h"

namespace gridlight::io::svg {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

constexpr std::string_view presentation_properties[] = {
    "clip-path", "display",    "fill",           "fill-opacity", "fill-rule",     "filter",
    "marker",    "marker-end", "marker-mid",     "marker-start", "mask",          "opacity",
    "overflow",  "stroke",     "stroke-opacity", "stroke-width", "transform-box", "transform-origin",
    "visibility"};

/// These are read only as attributes. The first apply to any element, and the second to shapes.
constexpr std::string_view transform_properties[] = {"transform", "translate", "rotate", "scale"};
constexpr std::string_view geometry_properties[] = {"cx", "cy", "d", "height", "r", "rx", "ry", "width", "x", "y"};

std::string without_comments(std::string_view text) {
    std::string rest;
    for (std::size_t open = 0; (open = text.find("/*")) != nowhere;) {
        rest += text.substr(0, open);
        const std::size_t close = text.find("*/", open + 2);
        text.remove_prefix(close == nowhere ? text.size() : close + 2);
    }
    return rest.append(text);
}

/// Those of nested rules count too, which shows whether such rules matter.
Style parse_declarations(std::string_view text, std::size_t rule = 0) {
    Style style;
    for (const std::string_view declaration : pieces_of(text, ";{}")) {
        if (declaration.starts_with('&')) fail("the entity {} is not supported in a style", quote(declaration));
        const std::size_t colon = declaration.find(':');
        if (colon != nowhere) style.add(declaration.substr(0, colon), declaration.substr(colon + 1), rule);
    }
    return style;
}

std::size_t closing_brace(std::string_view text, std::size_t open) {
    int depth = 0;
    for (std::size_t place = open; place < text.size(); ++place) {
        if (text[place] == '{') ++depth;
        if (text[place] == '}' && --depth == 0) return place;
    }
    return text.size();
}

bool is_simple(std::string_view selector) {
    return selector == "*" || (selector.find_first_of(" \t\r\n>+~[:*@|\\") == nowhere &&
                               selector.find_first_of(".#") == selector.find_last_of(".#"));
}

/// Whether it matches only while someone points or types.
bool is_interactive(std::string_view selector) {
    return selector.ends_with(":hover") || selector.ends_with(":focus") || selector.ends_with(":active");
}

/// All simple selectors that match it, in ranks of rising specificity.
std::vector<std::vector<std::string>> selectors_for(Element element) {
    const std::string tag(tag_of(element)), id = std::string("#") + element.attribute("id").value();
    std::vector<std::string> classes, tagged_classes;
    for (const std::string_view name : pieces_of(element.attribute("class").value(), white_space)) {
        classes.push_back(fmt::format(".{}", name));
        tagged_classes.push_back(tag + classes.back());
    }
    return {{"*"}, {tag}, classes, tagged_classes, {id}, {tag + id}};
}

void refuse_any(std::span<const std::string_view> properties, const Style& style) {
    for (const std::string_view property : properties) {
        if (style.has(property))
            fail("{} is read only as an attribute, not from CSS: {}", property, quote(style[property]));
    }
}

}  // namespace

void Style::add(std::string_view property, std::string_view value, std::size_t rule) {
    const std::string name = lower_case(without_white_space(property));
    if (is_among(name, presentation_properties) || is_among(name, transform_properties) ||
        is_among(name, geometry_properties)) {
        const std::size_t mark = value.find('!');
        value = without_white_space(value.substr(0, mark));
        add(name,
            Declaration{value.starts_with("url(") ? std::string(value) : lower_case(value), mark != nowhere, rule});
    }
}

void Style::add(const Style& other) {
    for (const auto& [property, declaration] : other.declarations_) add(property, declaration);
}

void Style::add_stronger(const Style& stronger) {
    for (auto& [property, declaration] : declarations_) declaration.rule = 0;
    add(stronger);
}

void Style::add(const std::string& property, const Declaration& declaration) {
    Declaration& current = declarations_[property];
    if (std::pair(declaration.is_important, declaration.rule) >= std::pair(current.is_important, current.rule)) {
        current = declaration;
    }
}

std::string_view Style::operator[](std::string_view property) const {
    const auto found = declarations_.find(property);
    if (found == declarations_.end() || found->second.value == "inherit") return {};
    return found->second.value;
}

void StyleSheet::add_rules(std::string_view text, Omissions& omissions) {
    const std::string rules = without_comments(text);
    for (std::string_view rest = rules;;) {
        const std::size_t open = rest.find_first_of("{;");
        if (open == nowhere) return;
        const std::string_view head = without_white_space(rest.substr(0, open));
        const std::size_t end = rest[open] == ';' ? open : closing_brace(rest, open);
        if (head.starts_with("@import")) omissions.note("other files' styles are ignored", quote(head));
        if (end > open) add_rule(head, rest.substr(open + 1, end - open - 1));
        rest.remove_prefix(std::min(end + 1, rest.size()));
    }
}

void StyleSheet::add_rule(std::string_view selectors, std::string_view body) {
    const Style style = parse_declarations(body, ++rule_count_);
    if (style.is_empty()) return;
    for (const std::string_view selector : pieces_of(selectors, ",")) {
        if (is_simple(selector)) {
            by_selector_[std::string(selector)].add(style);
        } else if (!is_interactive(selector)) {
            fail(
                "the CSS selector {} is not supported, and its rule may change what is drawn; select by one tag, class "
                "or id",
                quote(selector));
        }
    }
}

Style StyleSheet::style_of(Element element) const {
    Style style;
    for (const pugi::xml_attribute attribute : element.attributes()) {
        if (is_among(attribute.name(), presentation_properties)) style.add(attribute.name(), attribute.value());
    }
    for (const std::vector<std::string>& rank : selectors_for(element)) {
        Style matching;
        for (const std::string& selector : rank) {
            if (const auto found = by_selector_.find(selector); found != by_selector_.end())
                matching.add(found->second);
        }
        style.add_stronger(matching);
    }
    style.add_stronger(parse_declarations(without_comments(element.attribute("style").value())));
    refuse_any(transform_properties, style);
    if (is_shape(tag_of(element))) refuse_any(geometry_properties, style);
    return style;
}

}  // namespace gridlight::io::svg
