// Puts the boxes of a node's children on its grid.
#pragma once

#include "bvh/tree.h"

namespace gridlight::bvh {

/// Lays the grid over a box, with room for the margin on each side.
GRIDLIGHT_INLINE void set_grid(Node& node, const Box& around) {
    constexpr float least_cell = 0x1p-100F;
    const Box box = around.is_empty() ? Box{Vec3(0), Vec3(0)} : around;
    // Far from zero, the origin's rounding may be many cells.
    const Vec3 rounding = magnitudes(box.low) * FLT_EPSILON;
    const float cell =
        scalar::greater(greatest_of(box.sides() + 2.0F * rounding) / (last_cell - 2 * grid_rim), least_cell);
    node.origin = box.low - (rounding + grid_rim * cell);
    node.per_cell = 1 / cell;

    constexpr float thickest = 2 / Slab::step;
    const Vec3 tops = (box.high - node.origin) * node.per_cell / Slab::step;
    const float top = scalar::least_of(scalar::in_lanes(tops));
    const std::uint16_t axis_bit = top == tops.x ? 1 : top == tops.y ? 2 : 4;
    node.slab = top < thickest ? Slab{axis_bit, static_cast<std::uint16_t>(top + 3)} : Slab{};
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
