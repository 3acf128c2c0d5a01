// Finds where a table's title ends, and which delimiter it has.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "io/polygons/headings.h"
#include "io/polygons/row_scanner.h"

namespace gridlight::io {

/// A header that names x and y, or a row of numbers.
struct FirstRow {
    RowScanner scanner;  ///< It stands at the row.
    char delimiter;
    std::vector<Heading> headings;  ///< None for numbers.
};

/// It tries the usual delimiters, unless one is stated.
std::optional<FirstRow> find_first_row(std::string_view text, std::string_view stated_delimiter, TableKind kind);

}  // namespace gridlight::io
