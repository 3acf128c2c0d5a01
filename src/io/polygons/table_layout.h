// Finds out how a spreadsheet or a script has saved a table: its delimiter, its columns and where its rows start.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "io/polygons/headings.h"
#include "io/polygons/row_scanner.h"
#include "io/polygons/text_file.h"

namespace gridlight::io {

struct TableLayout {
    char delimiter;
    std::string_view rows;          ///< The text below the title and the header.
    std::vector<Heading> headings;  ///< None without a header.
    std::size_t width = 0;          ///< The most fields that a row may have.
    std::size_t x = 0, y = 0;       ///< Places among a row's fields.
    std::optional<std::size_t> angle;
    std::optional<LengthUnit> unit;  ///< Of x and y, if the header has one.

    RowScanner scanner() const { return {rows, delimiter}; }
};

/// Throws unless a header names x and y, or the rows are two numbers each.
TableLayout find_layout(const TextFile& file, TableKind kind);

}  // namespace gridlight::io
