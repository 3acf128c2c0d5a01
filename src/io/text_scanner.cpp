// Number parsing, and the scanner's steps that are not taken for every word.
#include "io/text_scanner.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace gridlight::io {
namespace {

template <class Number>
bool parse(std::string_view word, Number& value) {
    if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    return error == std::errc() && end == word.data() + word.size();
}

[[noreturn]] void fail_to_be(std::string_view word, std::string_view expected) {
    if (word.empty()) fail("a number is missing");
    fail("{} is not {}", quote(word), expected);
}

}  // namespace

std::optional<double> as_number(std::string_view word) {
    double value = 0;
    if (parse(word, value)) return value;
    // Exporters that follow the user's locale write decimal commas; these formats have no other use for a comma.
    const std::size_t comma = word.find(',');
    if (comma == std::string_view::npos) return std::nullopt;
    fmt::memory_buffer with_point;
    with_point.append(word);
    with_point[comma] = '.';
    return parse({with_point.data(), with_point.size()}, value) ? std::optional(value) : std::nullopt;
}

double parse_number(std::string_view word) {
    const std::optional<double> value = as_number(word);
    if (!value) fail_to_be(word, "a number");
    return *value;
}

std::int64_t parse_integer(std::string_view word) {
    std::int64_t value = 0;
    if (!parse(word, value)) fail_to_be(word, "a whole number");
    return value;
}

double TextScanner::finite_number() {
    const double value = number();
    if (!std::isfinite(value)) fail("{} is not a finite number", value);
    return value;
}

std::string_view TextScanner::rest_of_line() {
    skip_blanks();
    const std::size_t start = position_;
    position_ =
        std::find_if(text_.begin() + start, text_.end(), [](char c) { return is_line_break(c); }) - text_.begin();
    std::string_view rest = text_.substr(start, position_ - start);
    while (!rest.empty() && is_blank(rest.back())) rest.remove_suffix(1);
    return rest;
}

std::string_view TextScanner::after_line_break() const {
    const std::string_view rest = text_.substr(position_);
    return rest.substr(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest.size()));
}

void TextScanner::skip_continuation() {
    if (position_ + 1 == text_.size() || !is_line_break(text_[position_ + 1])) return;
    ++position_;
    seek_word();
}

std::size_t TextScanner::line_number() const {
    const std::string_view passed = text_.substr(0, position_);
    return 1 + std::max(std::ranges::count(passed, '\n'), std::ranges::count(passed, '\r'));
}

}  // namespace gridlight::io
