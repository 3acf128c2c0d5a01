// Divides a table of vertices into rings.
#pragma once

#include "io/polygons/table.h"

namespace gridlight::io {

/// A ring ends where a ring column changes, or where it has returned to its first point above an empty row. Throws if
/// another column, or an empty row elsewhere, seems to tell shapes apart. The table has at least one row.
std::vector<Ring> rings_of(const TextFile& file, Table table);

}  // namespace gridlight::io
