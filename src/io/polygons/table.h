// The one reader of tables, which lists of offsets and of vertices share.
#pragma once

#include <string_view>
#include <vector>

#include "gridlight/error.h"
#include "gridlight/polygon.h"
#include "io/polygons/table_layout.h"

namespace gridlight::io {

struct Table {
    TableLayout layout;
    std::vector<DVec2> points;    ///< One for each row.
    std::vector<double> degrees;  ///< One for each point, or none.
    std::string_view last_row;
};

/// Every row below the header is read, or is empty, or is an Error with its line. Long tables are read on all cores.
Table read_table(const TextFile& file, TableKind kind, const WarningHandler& warn);

/// The field at a place in the scanner's row. If that is empty, throws an Error that calls it `name`.
inline std::string_view required_field(const TextFile& file, const RowScanner& scanner, std::size_t place,
                                       std::string_view name) {
    const std::string_view field = scanner.field(place);
    if (field.empty()) file.fail_at(scanner.row(), "{} is missing from {}", name, quote(scanner.row()));
    return field;
}

}  // namespace gridlight::io
