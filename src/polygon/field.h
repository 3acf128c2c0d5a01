// Reading a polygon's field at one point.
#pragma once

#include "polygon/layout.h"

namespace gridlight::polygon {

GRIDLIGHT_INLINE bool can_read(const Field& field, double slack) {
    return field.cells != nullptr && is_fine_enough(field.cells_a_unit, slack);
}

/// 1 if the point is certainly outside, -1 if certainly inside, and else 0. The point may be off by `slack`.
GRIDLIGHT_INLINE int side_by_field(const Field& field, DVec2 point, double slack) {
    if (!can_read(field, slack)) return 0;
    const DVec2 cell = field.in_cells(point);
    if (!(cell.x >= 0 && cell.y >= 0 && cell.x < field.width && cell.y < field.height)) return 1;
    const int moves = +field.cells[static_cast<int>(cell.y) * field.width + static_cast<int>(cell.x)];
    return int{moves > 0} - int{moves < 0};
}

}  // namespace gridlight::polygon
