// The one reader of tables, which lists of offsets and of vertices share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gridlight/polygon.h"
#include "io/polygons/headings.h"
#include "io/polygons/text_file.h"

namespace gridlight::io {

/// Rows that follow each other with the same part and ring.
struct RowGroup {
    std::string_view part, ring;  ///< Parts of the file's text. Each is empty only if the table lacks its column.
    std::size_t rows = 0;

    bool has_labels_of(const RowGroup& other) const { return part == other.part && ring == other.ring; }
};

struct Table {
    std::vector<DVec2> points;
    std::vector<double> degrees;  ///< One for each point, or none.
    std::vector<RowGroup> groups;
    std::string unit;  ///< Of the points, if the header has one.
};

/// Every row below the header is read, or is empty, or is an Error with its line. Long tables are read on all cores.
Table read_table(const TextFile& file, TableKind kind);

}  // namespace gridlight::io
