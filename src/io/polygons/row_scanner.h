// Splits delimited text into rows and fields, as in RFC 4180.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

namespace gridlight::io {

/// Rows end in LF, CRLF or CR. With a space for the delimiter, any run of blanks is one.
class RowScanner {
public:
    RowScanner(std::string_view text, char delimiter) : rest_(text), delimiter_(delimiter) {}

    /// Moves to the next row that has a field with anything in it. Returns false if there is none.
    bool next_row();

    /// Up to the row's last that is not empty. They are parts of the text, without quotes or blanks around them.
    std::span<const std::string_view> fields() const { return fields_; }
    /// Empty past the last.
    std::string_view field(std::size_t place) const {
        return place < fields_.size() ? fields_[place] : std::string_view();
    }
    std::size_t filled_fields() const { return fields_.size() - std::ranges::count(fields_, std::string_view()); }
    /// Without its line break.
    std::string_view row() const { return row_; }
    /// What follows the row.
    std::string_view rest() const { return rest_; }

private:
    bool is_padding(char letter) const;
    bool ends_field(char letter) const;
    std::string_view trimmed(std::string_view text) const;
    std::size_t closing_quote() const;
    std::string_view take_field();

    std::string_view rest_, row_;
    char delimiter_;
    std::vector<std::string_view> fields_;
};

}  // namespace gridlight::io
