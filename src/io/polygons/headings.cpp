#include "io/polygons/headings.h"

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "io/text.h"

namespace gridlight::io {
namespace {

using Words = std::vector<std::string>;
using Vocabulary = std::span<const std::string_view>;

constexpr std::string_view offset_x[] = {"dx", "x"}, offset_y[] = {"dy", "y"};
constexpr std::string_view vertex_x[] = {"x", "lon", "long", "lng", "longitude", "easting"};
constexpr std::string_view vertex_y[] = {"y", "lat", "latitude", "northing"};
constexpr std::string_view rings[] = {"ring",  "loop",  "contour", "part", "polygon", "shape",
                                      "group", "piece", "l1",      "l2",   "l3"};
constexpr std::string_view fillers[] = {"offset", "shift", "delta", "d", "coord", "coordinate", "point"};
constexpr std::string_view counters[] = {"id", "index", "no", "nr", "number"};
constexpr std::string_view names[] = {"name",   "label", "row", "order", "vertex", "point",
                                      "corner", "fid",   "idx", "i",     "n",      "unnamed"};
constexpr std::string_view notes[] = {"note",   "notes",   "comment",     "comments",
                                      "remark", "remarks", "description", "relation"};

constexpr std::string_view degrees[] = {"deg", "degree", "degrees"};
/// These are taken to be in degrees.
constexpr std::string_view plain_angles[] = {"angle",  "angles", "rotation",    "rotations",
                                             "rotate", "rot",    "orientation", "winkel"};
/// These are often in radians.
constexpr std::string_view symbolic_angles[] = {"theta", "dtheta", "phi", "dphi", "psi", "alpha", "yaw"};
constexpr std::string_view angle_fillers[] = {"part", "z", "in"};
constexpr std::string_view directions[] = {"cw", "ccw", "clockwise", "counterclockwise", "anticlockwise"};
/// These, and words that contain a stem, are known only so that they are refused.
constexpr std::string_view doubtful_angles[] = {"rad",    "ang",  "rz",      "rotz",    "drot",
                                                "rotdeg", "turn", "heading", "bearing", "azimuth"};
constexpr std::string_view angle_stems[] = {"angle",  "rotat",   "orientation", "degree", "radian",   "theta",
                                            "winkel", "drehung", "rotaci",      "rotaz",  "orientaci"};

/// With words for the signs that matter. Those of single bytes are as in 8-bit code pages.
std::string spelled_out(std::string_view heading) {
    std::string text(heading);
    constexpr std::pair<std::string_view, std::string_view> signs[] = {
        {"\u03B8", " theta "}, {"\u0398", " theta "}, {"\u03D1", " theta "},      {"\u03C6", " phi "},
        {"\u03D5", " phi "},   {"\u03C8", " psi "},   {"\u03B1", " alpha "},      {"\u0394", " d "},
        {"\u00A0", " "},       {"N\u00B0", "No "},    {"(\u00B0C)", "(celsius)"}, {"\u00B0", " deg "},
        {"\"", " in "},        {"\u2033", " in "},    {"\u00B5m", "um"},          {"\u03BCm", "um"},
        {"\xB5m", "um"},       {"N\xB0", "No "},      {"(\xB0)", "(deg)"},        {"[\xB0]", "[deg]"},
        {" \xB0", " deg"}};
    for (const auto& [sign, word] : signs) replace_all(text, sign, word);
    return text;
}

/// With a space for each byte of another kind.
template <class Test>
std::string only(std::string text, const Test& is_kept) {
    std::ranges::replace_if(text, std::not_fn(is_kept), ' ');
    return text;
}

/// The runs of letters and digits, split as in "offsetX" and "XOffset", in lower case. All beyond ASCII is a letter.
Words words_in(std::string_view text) {
    const auto is_between = [&](std::size_t at, char low, char high) {
        return at < text.size() && text[at] >= low && text[at] <= high;
    };
    const auto is_small = [&](std::size_t at) { return is_between(at, 'a', 'z'); };
    Words words;
    bool is_within = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool is_capital = is_between(at, 'A', 'Z');
        const bool belongs = is_capital || is_small(at) || is_between(at, '0', '9') || !is_ascii(text[at]);
        if (belongs && (!is_within || (is_capital && (is_small(at - 1) || is_small(at + 1))))) words.emplace_back();
        if (belongs) words.back() += lower_case(text[at]);
        is_within = belongs;
    }
    return words;
}

template <class... Lists>
bool has_any(const Words& words, const Lists&... lists) {
    return std::ranges::any_of(words, [&](const std::string& word) { return (is_among(word, lists) || ...); });
}

template <class... Lists>
bool has_only(const Words& words, const Lists&... lists) {
    return std::ranges::all_of(words, [&](const std::string& word) { return (is_among(word, lists) || ...); });
}

bool has_angle_stem(const std::string& word) {
    return !word.starts_with("triangle") && !word.starts_with("rectangle") &&
           std::ranges::any_of(angle_stems, [&](std::string_view stem) { return word.find(stem) != word.npos; });
}

bool hints_at_angle(const Words& words) {
    return has_any(words, degrees, plain_angles, symbolic_angles, doubtful_angles) ||
           std::ranges::any_of(words, has_angle_stem);
}

std::string_view objection_to_angle(const Words& words) {
    if (has_any(words, directions))
        return "states a direction: give degrees from +x towards +y, under a heading without one";
    if (has_any(words, degrees, plain_angles) &&
        has_only(words, degrees, plain_angles, symbolic_angles, angle_fillers, fillers) &&
        (has_any(words, degrees) || !has_any(words, symbolic_angles))) {
        return {};
    }
    return "may be a rotation, which has to be in degrees: name it \"degrees\" if it is, or else remove it";
}

/// In remarks such as "(mm)", "[in feet]" or "(mm, from the left)".
std::optional<LengthUnit> unit_in(std::string_view remarks) {
    for (const std::string_view remark : pieces_of(remarks, "()[],;")) {
        if (const std::optional<LengthUnit> unit = find_unit(remark)) return unit;
        const Words words = words_in(remark);
        // "Start point" names no unit.
        if (words.empty() || is_among(words.back(), fillers)) continue;
        if (const std::optional<LengthUnit> unit = find_unit(words.back())) return unit;
    }
    return std::nullopt;
}

/// As in "(0.1 mm)" and "[mm/100]".
bool has_scaled_unit(std::string_view remarks) {
    return std::ranges::any_of(pieces_of(remarks, "()[],;"), [](std::string_view remark) {
        const std::string words = only(std::string(remark), [](char letter) { return letter < '0' || letter > '9'; });
        return words != remark && unit_in(words);
    });
}

}  // namespace

Heading understand_heading(std::string_view text, TableKind kind) {
    const std::string spelled = spelled_out(text);
    const std::size_t bracket = std::min(spelled.find_first_of("(["), spelled.size());
    std::optional<LengthUnit> unit = unit_in(spelled.substr(bracket));

    // Words in other scripts may stand around x and y.
    Words core = words_in(only(spelled.substr(0, bracket), is_ascii));
    std::erase_if(core, [](const std::string& word) { return is_among(word, fillers) || is_among(word, counters); });
    for (; core.size() > 1 && (find_unit(core.back()) || is_among(core.back(), degrees)); core.pop_back()) {
        if (!unit) unit = find_unit(core.back());
    }
    const auto is = [&](Vocabulary vocabulary) { return !core.empty() && has_only(core, vocabulary); };
    const bool has_offsets = kind == TableKind::offsets;
    const std::string_view objection =
        has_scaled_unit(spelled.substr(bracket)) ? "is in a multiple of a unit: give it in the unit itself" : "";
    if (has_offsets ? is(offset_x) : is(vertex_x)) return {text, Column::x, unit, {}, objection};
    if (has_offsets ? is(offset_y) : is(vertex_y)) return {text, Column::y, unit, {}, objection};
    if (!has_offsets && is(rings)) return {.text = text, .column = Column::ring, .ring_word = core.back()};

    const Words words = words_in(spelled);
    if (has_offsets && hints_at_angle(words))
        return {.text = text, .column = Column::angle, .objection = objection_to_angle(words)};
    if (has_any(words, notes)) return {text, Column::note};
    const bool is_name = words.empty() || is(rings) || has_any(words, counters, names);
    return {text, is_name ? Column::name : Column::unknown};
}

}  // namespace gridlight::io
