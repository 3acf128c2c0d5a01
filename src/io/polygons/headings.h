// What the heading of a table's column means.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gridlight::io {

enum class TableKind { offsets, vertices };

enum class Column { x, y, angle, part, ring };
inline constexpr std::size_t column_kinds = 5;

struct Heading {
    Column column;
    std::string unit;  ///< In lower case, or empty.
};

/// Nothing for a column that such a table has no use for. It knows "dx", "Offset X", "x [mm]" and "angle_deg" alike.
std::optional<Heading> understand_heading(std::string_view text, TableKind kind);

}  // namespace gridlight::io
