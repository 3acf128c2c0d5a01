// What all text formats share. Nothing here depends on the locale.
#pragma once

#include <algorithm>
#include <string_view>

namespace gridlight::io {

inline std::string_view without_byte_order_mark(std::string_view text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

/// Whether `word` is `keyword` in any letter case.
inline bool matches(std::string_view word, std::string_view keyword) {
    const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    return std::equal(word.begin(), word.end(), keyword.begin(), keyword.end(),
                      [&](char a, char b) { return lower(a) == lower(b); });
}

}  // namespace gridlight::io
