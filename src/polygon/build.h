// Making the parts of a prepared polygon, in host memory. The pointers in their views are left for the caller to set.
#pragma once

#include <span>
#include <vector>

#include "polygon/boundary.h"

namespace gridlight::polygon {

template <class View, class Item>
struct Built {
    View view;
    std::vector<Item> items;
};

Built<BoxTree, ChildBoxes> build_box_tree(std::span<const Edge> edges);

/// Of about so many cells, or none where it could not be read.
Built<Field, std::int8_t> build_field(const Boundary& boundary, double cell_count);

/// With so many levels below the root.
Built<ProbeTree, ChildProbes> build_probes(const Boundary& boundary, DVec2 center, double radius, int height);

}  // namespace gridlight::polygon
