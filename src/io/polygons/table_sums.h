// Refuses a spreadsheet's row of sums, which would pass for one more point.
#pragma once

#include "io/polygons/table.h"

namespace gridlight::io {

/// By an English label such as "Total", wherever the row stands.
void check_for_named_sums(const TextFile& file, const RowScanner& scanner);

/// By its values and a word beside them, in any language.
void check_last_row_for_sums(const TextFile& file, const Table& table);

}  // namespace gridlight::io
