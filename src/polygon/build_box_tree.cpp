#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "polygon/build.h"

namespace gridlight::polygon {
namespace {

/// Of unit length, however short the edge is.
DVec2 direction_of(Edge edge) {
    const DVec2 step = edge.to - edge.from;
    const double longer = std::max(fabs(step.x), fabs(step.y));
    return longer == 0 ? DVec2(1, 0) : glm::normalize(step / longer);
}

Box box_along(DVec2 axis, std::span<const Edge> edges) {
    const DVec2 across{-axis.y, axis.x};
    const auto measure = [&](DVec2 point) { return DVec2(glm::dot(point, axis), glm::dot(point, across)); };
    DVec2 low = measure(edges.front().from), high = low;
    for (const Edge& edge : edges) {
        const DVec2 from = measure(edge.from), to = measure(edge.to);
        low = glm::min(low, glm::min(from, to));
        high = glm::max(high, glm::max(from, to));
    }
    const DVec2 middle = (low + high) / 2.0, center = middle.x * axis + middle.y * across, half = (high - low) / 2.0;
    return half.x >= half.y ? Box{center, axis, half.x, half.y} : Box{center, across, half.y, half.x};
}

/// The smallest of those along the chord, the longest edge and the axes.
Box box_around(std::span<const Edge> edges) {
    const Box by_chord = box_along(direction_of({edges.front().from, edges.back().to}), edges);
    if (edges.size() == 1) return by_chord;
    const Box by_longest = box_along(direction_of(std::ranges::max(edges, {}, &Edge::taxicab_length)), edges);
    const auto area = [](const Box& box) { return box.half_length * box.half_width; };
    return std::ranges::min({box_along({1, 0}, edges), by_chord, by_longest}, {}, area);
}

/// Each child of the node has `run` edges, as long as they last.
void fill(std::span<ChildBoxes> nodes, int node, std::span<const Edge> edges, std::size_t run) {
    ChildBoxes& boxes = nodes[node];
    for (int slot = 0; slot < fan_out; ++slot) {
        const std::span<const Edge> own = edges.first(std::min(run, edges.size()));
        edges = edges.subspan(own.size());
        const Box box = own.empty() ? Box{{0, 0}, {1, 0}, no_box, no_box} : box_around(own);
        boxes.x[slot] = box.center.x;
        boxes.y[slot] = box.center.y;
        boxes.axis_x[slot] = box.axis.x;
        boxes.axis_y[slot] = box.axis.y;
        boxes.half_length[slot] = box.half_length;
        boxes.half_width[slot] = box.half_width;
        if (!own.empty() && run > 1) fill(nodes, first_child(node) + slot, own, run / fan_out);
    }
}

}  // namespace

Built<BoxTree, ChildBoxes> build_box_tree(std::span<const Edge> edges) {
    Built<BoxTree, ChildBoxes> tree{{.root = box_around(edges), .item_count = static_cast<int>(edges.size())}};
    if (edges.size() == 1) return tree;
    std::size_t room = 1;
    for (; room < edges.size(); room *= fan_out) tree.view.first_item = first_child(tree.view.first_item);
    tree.items.resize(parent_of(tree.view.first_item + tree.view.item_count - 1) + 1);
    fill(tree.items, 0, edges, room / fan_out);
    return tree;
}

}  // namespace gridlight::polygon
