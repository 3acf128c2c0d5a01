// Finds out how a spreadsheet or a script has saved a table: its delimiter, its columns and where its rows start.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "io/polygons/headings.h"
#include "io/polygons/text_file.h"

namespace gridlight::io {

struct TableLayout {
    char delimiter;
    bool has_header = false;
    /// Of each kind of column among a row's fields. Those of x and y are always there.
    std::array<std::optional<std::size_t>, column_kinds> places;
    std::size_t width = 0;  ///< The most fields that a row may have.
    std::string unit;       ///< Of x and y, if the header has one.
    std::string_view rows;  ///< The text below the title and the header.

    const std::optional<std::size_t>& place_of(Column column) const { return places[static_cast<int>(column)]; }
};

/// Throws unless a header names x and y, or the rows are two numbers each.
TableLayout find_layout(const TextFile& file, TableKind kind);

}  // namespace gridlight::io
