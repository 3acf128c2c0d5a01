// Puts the boxes of a node's children on its grid.
#pragma once

#include "bvh/tree.h"

namespace gridlight::bvh {

/// Lays the grid over a box, with room for the margin on each side.
GRIDLIGHT_INLINE void set_grid(Node& node, const Box& around) {
    constexpr float rim = cell_margin + 0.2F, least_cell = 0x1p-100F;
    const Box box = around.is_empty() ? Box{Vec3(0), Vec3(0)} : around;
    // Far from zero, the origin's rounding may be many cells.
    const Vec3 rounding = magnitudes(box.low) * FLT_EPSILON;
    node.cell = scalar::greater(greatest_of(box.sides() + 2.0F * rounding) / (last_cell - 2 * rim), least_cell);
    node.origin = box.low - (rounding + rim * node.cell);
    node.per_cell = 1 / node.cell;
}

GRIDLIGHT_INLINE void set_spans(Node& node, int slot, const Box& box) {
    const auto code = [](float cells) {
        return static_cast<std::uint8_t>(scalar::lesser(scalar::greater(cells, 0.0F), last_cell));
    };
    const Vec3 low = (box.low - node.origin) * node.per_cell - cell_margin,
               high = (box.high - node.origin) * node.per_cell + cell_margin;
    GRIDLIGHT_UNROLL
    for (int axis = 0; axis < 3; ++axis) node.spans[axis][slot] = {code(low[axis]), code(ceilf(high[axis]))};
}

}  // namespace gridlight::bvh
