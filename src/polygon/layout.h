// A prepared polygon, as queries read it from a device's memory.
#pragma once

#include <cstdint>

#include "polygon/predicates.h"

namespace gridlight::polygon {

/// The children of a node, in both kinds of tree. Node 0 is the root, and those of node n follow one another.
constexpr int fan_out = 8;

GRIDLIGHT_INLINE constexpr int first_child(int node) {
    return fan_out * node + 1;
}

GRIDLIGHT_INLINE constexpr int parent_of(int node) {
    return static_cast<int>(static_cast<unsigned>(node - 1) / fan_out);
}

/// The most levels below a root. Touching rings can double a polygon's edges.
constexpr int max_tree_height = 9;

/// A rectangle at any angle. That of an edge has no width.
struct Box {
    DVec2 center, axis;  ///< The axis has unit length, and runs along the longer sides.
    double half_length, half_width;
};

/// The boxes of a node's children. One that it lacks has a length of `no_box`.
struct alignas(64) ChildBoxes {
    double x[fan_out], y[fan_out], axis_x[fan_out], axis_y[fan_out], half_length[fan_out], half_width[fan_out];
};

constexpr double no_box = -1e300;

/// Boxes around runs of consecutive items (Ballard's strip tree, 1981). Boxes are not rounded outwards: queries add
/// a slack.
struct BoxTree {
    Box root;
    const ChildBoxes* nodes = nullptr;
    int first_item = 0;  ///< The nodes from this one on are the items.
    int item_count = 0;
};

GRIDLIGHT_INLINE Box box_of(const BoxTree& tree, int node) {
    if (node == 0) return tree.root;
    const ChildBoxes& boxes = tree.nodes[parent_of(node)];
    const unsigned slot = static_cast<unsigned>(node - 1) % fan_out;
    return {{boxes.x[slot], boxes.y[slot]},
            {boxes.axis_x[slot], boxes.axis_y[slot]},
            boxes.half_length[slot],
            boxes.half_width[slot]};
}

/// Where an edge belongs.
struct Links {
    int ring;
    /// The edges that arrive at its start, next to it on each side. They differ only where rings touch.
    int left, right;
};

/// A raster that says which cells are wholly inside or outside. A cell holds 0 if the boundary passes through it or
/// within `field_margin` of it, and else how many king's moves it is from such a cell, negated inside. The cells
/// along the raster's sides are outside.
struct Field {
    const std::int8_t* cells = nullptr;  ///< Null if there is no field.
    int width = 0, height = 0;
    DVec2 origin{0, 0};
    double cells_a_unit = 0;

    GRIDLIGHT_INLINE DVec2 in_cells(DVec2 point) const { return (point - origin) * cells_a_unit; }
};

/// In cells. It takes up the rounding of whoever makes or reads a field.
constexpr double field_margin = 1.0 / 32;

/// Whether that margin holds an error of `slack`, with room to spare.
GRIDLIGHT_INLINE bool is_fine_enough(double cells_a_unit, double slack) {
    return slack * cells_a_unit < field_margin / 4;
}

GRIDLIGHT_INLINE bool can_read(const Field& field, double slack) {
    return field.cells != nullptr && is_fine_enough(field.cells_a_unit, slack);
}

/// Points on the boundary, each with the radius of a disc that holds its stretch of the boundary. They are measured
/// from the polygon's centre, in units of its radius.
struct alignas(32) ChildProbes {
    float x[fan_out], y[fan_out], radius[fan_out];
};

/// Those with children, in a tree of three levels.
constexpr int max_probe_nodes = 1 + fan_out + fan_out * fan_out;

struct ProbeTree {
    const ChildProbes* nodes = nullptr;
    int node_count = 0;  ///< Of those with children. Without any, there is no tree.
};

/// Up to this, the cross products of whole numbers that are near each other fit a double.
constexpr double max_whole_coordinate = 1 << 24;

struct Prepared {
    const Edge* edges;  ///< The inside is on their left. Rings touch only where edges start.
    const Links* links;
    const DVec2* anchors;  ///< Where each ring starts.
    BoxTree edge_tree, anchor_tree;
    DVec2 center;
    double radius;     ///< Of a disc about the centre that holds it.
    double magnitude;  ///< Of its largest coordinate.
    bool is_whole;     ///< All its coordinates are whole numbers up to `max_whole_coordinate`.
    Field field;
    ProbeTree probes;
};

/// More than all rounding in the boxes, turns and shifts of coordinates up to this size.
GRIDLIGHT_INLINE double slack_for(double magnitude) {
    return magnitude * 0x1p-44 + 0x1p-1000;
}

}  // namespace gridlight::polygon
