// What the heading of a table's column means.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "gridlight/drawing_frame.h"

namespace gridlight::io {

enum class TableKind { offsets, vertices };

enum class Column {
    x,
    y,
    angle,
    ring,  ///< A new ring starts where its value changes. A table may have several.
    name,  ///< Names or counts the rows. Like those below, it is not read.
    note,
    unknown
};

struct Heading {
    std::string_view text;
    Column column = Column::unknown;
    std::optional<LengthUnit> unit;  ///< Of x or y.
    std::string ring_word;           ///< What it calls a ring, such as "part".
    std::string_view objection;      ///< Why it cannot be read, if it cannot.
};

/// It knows "dx", "Offset X", "offsetX", "x [mm]" and "angle_deg" alike. Among offsets, any heading that hints at a
/// rotation is an angle, so that none is passed over.
Heading understand_heading(std::string_view text, TableKind kind);

}  // namespace gridlight::io
