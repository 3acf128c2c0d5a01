// Moves the boxes of a wide tree after its triangles, from the deepest level up.
#include "bvh/build/encode.h"
#include "bvh/build/steps.h"
#include "gridlight/for_each.h"

namespace gridlight::bvh {
namespace {

struct RefitLevel {
    Node* nodes;
    const StoredTriangle* triangles;
    Box* boxes;  ///< For each node.
    std::uint32_t first;

    GRIDLIGHT_INLINE Box box_in(const Node& node, int slot) const {
        if ((node.contents >> slot & 1) != 0) return boxes[node.first_child + rank_of(1U << slot, node.contents)];
        const std::uint32_t present = node.contents & ~inner_bits;
        Box box = Box::empty();
        for (std::uint32_t bit = 1U << (width + slot); (present & bit) != 0; bit <<= width) {
            const StoredTriangle triangle = fetch(triangles[node.first_item + rank_of(bit, present)]);
            box = merged(box, Corners{triangle.a(), triangle.b(), triangle.c()}.box());
        }
        return box;
    }

    GRIDLIGHT_HD void operator()(Index at) const {
        Node node = nodes[first + at.x];
        Box children[width], around = Box::empty();
        GRIDLIGHT_UNROLL
        for (int slot = 0; slot < width; ++slot) around = merged(around, children[slot] = box_in(node, slot));
        set_grid(node, around);
        GRIDLIGHT_UNROLL
        for (int slot = 0; slot < width; ++slot) set_spans(node, slot, children[slot]);
        nodes[first + at.x] = node;
        boxes[first + at.x] = around;
    }
};

}  // namespace

const Box* refit(Workshop& shop, WideTree& wide, const StoredTriangle* triangles) {
    Box* boxes = shop.arena.take<Box>(wide.level_ends.back());
    for (std::size_t level = wide.level_ends.size(); level-- > 0;) {
        const std::uint32_t first = level == 0 ? 0 : wide.level_ends[level - 1];
        for_each(shop.device(), {wide.level_ends[level] - first},
                 RefitLevel{wide.nodes.data(), triangles, boxes, first});
    }
    return boxes;
}

}  // namespace gridlight::bvh
