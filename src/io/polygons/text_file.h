// The text of a polygon file or a table, and errors that name a line of it.
#pragma once

#include <algorithm>
#include <string_view>

#include "io/failure.h"
#include "io/text.h"

namespace gridlight::io {

class TextFile {
public:
    /// Numbers and keywords are ASCII, so UTF-8 and the 8-bit code pages need no decoding. The bytes are not copied.
    explicit TextFile(std::string_view bytes) : text_(without_byte_order_mark(bytes)) {
        constexpr std::size_t telling_bytes = 4096;
        if (text_.substr(0, telling_bytes).find('\0') != std::string_view::npos)
            fail("it is not plain text; if it is UTF-16, save it as UTF-8");
    }

    std::string_view text() const { return text_; }

    /// On which a part of the text starts, from 1.
    std::size_t line_of(std::string_view part) const {
        const std::string_view before = text_.substr(0, part.data() - text_.data());
        return 1 + std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
    }

    /// Throws an Error that begins with the line of `part`.
    template <class... Values>
    [[noreturn]] void fail_at(std::string_view part, fmt::format_string<Values...> message, Values&&... values) const {
        fail("line {}: {}", line_of(part), fmt::format(message, std::forward<Values>(values)...));
    }

private:
    std::string_view text_;
};

}  // namespace gridlight::io
