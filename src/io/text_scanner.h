// Splits the text of OBJ, MTL, PLY and STL files into lines, words and numbers.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "gridlight/math.h"
#include "io/failure.h"
#include "io/text.h"

namespace gridlight::io {

/// Nothing, unless the whole word is a number. It may have a `+` and a decimal comma, and may be `nan` or `inf`.
std::optional<double> as_number(std::string_view word);
/// Each throws unless the word is such a number.
double parse_number(std::string_view word);
std::int64_t parse_integer(std::string_view word);

/// Lines end in LF, CRLF or CR. A backslash at the end of a line, where a word is due, continues it.
class TextScanner {
public:
    explicit TextScanner(std::string_view text) : text_(without_byte_order_mark(text)) {}

    /// Moves to the next word, on whichever line it is. Returns false if there is none.
    bool seek_word() {
        while (position_ < text_.size() && is_separator(text_[position_])) ++position_;
        return position_ < text_.size();
    }

    /// Whether the line has another word before its end or a `#` comment.
    bool has_word() {
        skip_blanks();
        return position_ < text_.size() && !is_separator(text_[position_]) && text_[position_] != '#';
    }

    /// The next word on this line, or nothing.
    std::string_view word() {
        skip_blanks();
        const std::size_t start = position_;
        while (position_ < text_.size() && !is_separator(text_[position_])) ++position_;
        return text_.substr(start, position_ - start);
    }

    /// The next word on this line, which must be a number.
    double number() { return parse_number(word()); }
    /// The same, for a number that must also be finite.
    double finite_number();
    /// Three finite numbers.
    DVec3 point() { return {finite_number(), finite_number(), finite_number()}; }

    /// Moves to the end of the line, and returns what it passes without blanks at either end.
    std::string_view rest_of_line();
    /// The bytes after the line break at which the scanner stands.
    std::string_view after_line_break() const;

    /// Calls `read` with the first word of each line that has one. `read` may take more of the line.
    template <class Read>
    void for_each_line(const Read& read) {
        with_line_number([&] {
            while (seek_word()) {
                read(word());
                rest_of_line();
            }
        });
    }

    /// Returns what `work` does, and puts the line that the scanner has reached in front of any Error.
    template <class Work>
    auto with_line_number(const Work& work) {
        try {
            return work();
        } catch (const Error& error) {
            fail("line {}: {}", line_number(), error.what());
        }
    }

private:
    static bool is_line_break(char letter) { return letter == '\n' || letter == '\r'; }
    static bool is_separator(char letter) { return static_cast<unsigned char>(letter) <= ' '; }
    static bool is_blank(char letter) { return is_separator(letter) && !is_line_break(letter); }

    void skip_blanks() {
        while (position_ < text_.size() && is_blank(text_[position_])) ++position_;
        if (position_ < text_.size() && text_[position_] == '\\') skip_continuation();
    }
    void skip_continuation();
    std::size_t line_number() const;

    std::string_view text_;
    std::size_t position_ = 0;
};

}  // namespace gridlight::io
