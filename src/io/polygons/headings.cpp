#include "io/polygons/headings.h"

#include <algorithm>
#include <vector>

#include "io/text.h"

namespace gridlight::io {
namespace {

struct Spellings {
    TableKind kind;
    Column column;
    std::string_view names;
};

constexpr Spellings spellings[] = {
    {TableKind::offsets, Column::x, "dx x"},
    {TableKind::offsets, Column::y, "dy y"},
    {TableKind::offsets, Column::angle, "angle rotation rotate rot orientation degrees deg radians rad theta"},
    {TableKind::vertices, Column::x, "x lon lng longitude easting"},
    {TableKind::vertices, Column::y, "y lat latitude northing"},
    {TableKind::vertices, Column::part, "part polygon"},
    {TableKind::vertices, Column::ring, "ring loop contour"}};

constexpr std::string_view filler_words = "offset shift delta coord coordinate id index";
/// Those that are known without brackets.
constexpr std::string_view unit_words = "mm cm m in inch inches ft pt px deg degrees rad radians";
/// These are known only so that they are refused, where another heading would be ignored.
constexpr std::string_view doubtful_angles = "radians rad theta";

/// The runs of ASCII letters and digits, in lower case.
std::vector<std::string> words_in(std::string_view text) {
    std::vector<std::string> words;
    bool is_within = false;
    for (const char letter : lower_case(text)) {
        const bool belongs = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9');
        if (belongs && !is_within) words.emplace_back();
        if (belongs) words.back() += letter;
        is_within = belongs;
    }
    return words;
}

}  // namespace

std::optional<Heading> understand_heading(std::string_view text, TableKind kind) {
    const std::size_t bracket = std::min(text.find_first_of("(["), text.size());
    std::vector<std::string> words = words_in(text.substr(0, bracket));
    std::erase_if(words, [](const std::string& word) { return is_among(word, pieces_of(filler_words, " ")); });

    std::string unit;
    while (words.size() > 1 && is_among(words.back(), pieces_of(unit_words, " "))) {
        if (unit.empty()) unit = words.back();
        words.pop_back();
    }
    if (const std::vector<std::string> enclosed = words_in(text.substr(bracket)); !enclosed.empty())
        unit = enclosed.back();
    if (is_among(unit, pieces_of("inch inches", " "))) unit = "in";
    if (words.empty()) return std::nullopt;
    if (unit.empty() && is_among(words.back(), pieces_of(doubtful_angles, " "))) unit = words.back();

    for (const Spellings& known : spellings) {
        const auto is_name = [&](const std::string& word) { return is_among(word, pieces_of(known.names, " ")); };
        if (known.kind == kind && std::ranges::all_of(words, is_name)) return Heading{known.column, unit};
    }
    return std::nullopt;
}

}  // namespace gridlight::io
