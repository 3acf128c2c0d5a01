#include "io/polygons/row_scanner.h"

#include <algorithm>

namespace gridlight::io {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

bool is_line_break(char letter) {
    return letter == '\n' || letter == '\r';
}

}  // namespace

inline bool RowScanner::is_padding(char letter) const {
    return letter == ' ' || (letter == '\t' && delimiter_ != '\t');
}

inline bool RowScanner::ends_field(char letter) const {
    return letter == delimiter_ || is_line_break(letter);
}

inline std::string_view RowScanner::trimmed(std::string_view text) const {
    while (!text.empty() && is_padding(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_padding(text.back())) text.remove_suffix(1);
    return text;
}

/// Of the field at which the scanner stands. Quotes that do not enclose a whole field are ordinary letters.
std::size_t RowScanner::closing_quote() const {
    std::size_t quote = rest_.find('"', 1);
    while (quote != nowhere && rest_.substr(quote).starts_with("\"\"")) quote = rest_.find('"', quote + 2);
    if (quote == nowhere) return nowhere;
    const auto after = std::find_if(rest_.begin() + quote + 1, rest_.end(),
                                    [&](char letter) { return letter != ' ' || ends_field(letter); });
    return after == rest_.end() || ends_field(*after) ? quote : nowhere;
}

inline std::string_view RowScanner::take_field() {
    while (!rest_.empty() && is_padding(rest_.front())) rest_.remove_prefix(1);
    const std::size_t quote = rest_.starts_with('"') ? closing_quote() : nowhere;
    const auto end = std::find_if(rest_.begin() + (quote == nowhere ? 0 : quote), rest_.end(),
                                  [&](char letter) { return ends_field(letter); });
    const std::string_view field = quote == nowhere ? std::string_view(rest_.begin(), end) : rest_.substr(1, quote - 1);
    rest_ = {end, rest_.end()};
    return trimmed(field);
}

bool RowScanner::next_row() {
    fields_.clear();
    while (fields_.empty()) {
        while (!rest_.empty() && is_line_break(rest_.front())) rest_.remove_prefix(1);
        if (rest_.empty()) return false;
        const std::string_view start = rest_;
        for (fields_.push_back(take_field()); rest_.starts_with(delimiter_); fields_.push_back(take_field()))
            rest_.remove_prefix(1);
        row_ = start.substr(0, start.size() - rest_.size());
        while (!fields_.empty() && fields_.back().empty()) fields_.pop_back();
    }
    return true;
}

}  // namespace gridlight::io
