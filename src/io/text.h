// What all text formats share. Nothing here depends on the locale.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace gridlight::io {

inline std::string_view without_byte_order_mark(std::string_view text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

inline constexpr std::string_view white_space = " \t\r\n\f";

inline std::string_view without_white_space(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(white_space), text.size()));
    return text.substr(0, text.find_last_not_of(white_space) + 1);
}

inline bool is_ascii(char letter) {
    return (letter & 0x80) == 0;
}

inline char lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

inline std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) letter = lower_case(letter);
    return lower;
}

/// What lies between separators, without white space at its ends. Empty pieces are left out.
inline std::vector<std::string_view> pieces_of(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find_first_of(separators, start), text.size());
        const std::string_view piece = without_white_space(text.substr(start, end - start));
        if (!piece.empty()) pieces.push_back(piece);
    }
    return pieces;
}

inline void replace_all(std::string& text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
}

/// Whether `word` is `keyword` in any letter case.
inline bool matches(std::string_view word, std::string_view keyword) {
    return std::equal(word.begin(), word.end(), keyword.begin(), keyword.end(),
                      [](char a, char b) { return lower_case(a) == lower_case(b); });
}

/// Whether `word` is in the list, in the same letter case.
template <class List = std::initializer_list<std::string_view>>
bool is_among(std::string_view word, const List& list) {
    return std::ranges::find(list, word) != std::ranges::end(list);
}

}  // namespace gridlight::io
