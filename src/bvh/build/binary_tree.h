// The binary tree from which a wide one is made.
#pragma once

#include "bvh/build/reference.h"
#include "bvh/tree.h"

namespace gridlight::bvh {

/// The different items in a subtree, as long as they fit a leaf. So parts of a triangle can join up again.
struct ItemSet {
    std::int32_t items[max_leaf_size];
    std::int32_t count;  ///< Past max_leaf_size if they do not fit.

    GRIDLIGHT_INLINE static ItemSet of(std::int32_t item) { return {{item, item, item}, 1}; }

    GRIDLIGHT_INLINE ItemSet with(const ItemSet& other) const {
        ItemSet both = *this;
        GRIDLIGHT_UNROLL
        for (int index = 0; index < max_leaf_size; ++index) {
            // Spare places repeat the first item.
            const std::int32_t item = other.items[index];
            if (item == both.items[0] || item == both.items[1] || item == both.items[2]) continue;
            both.items[1] = both.count == 1 ? item : both.items[1];
            both.items[2] = both.count == 2 ? item : both.items[2];
            ++both.count;
        }
        both.count = scalar::lesser(scalar::greater(both.count, other.count), max_leaf_size + 1);
        return both;
    }
};

/// The least cost of a subtree as the children of a wide node, and how to reach it (Ylitie, Karras and Laine, 2017).
struct alignas(16) CollapsePlan {
    static constexpr int share_bits = 3;
    static constexpr std::uint32_t leaf_bit = 1U << 31;

    float costs[width - 1];  ///< In 1 to 7 slots.
    std::uint32_t choices;
    ItemSet contents;

    /// Of 2 to 8 slots, how many go to the left child. 0 if the node does better whole, in one of them.
    GRIDLIGHT_INLINE int left_share(int slots) const { return choices >> share_bits * (slots - 2) & (width - 1); }
    /// In one slot, it is a leaf and not a wide node.
    GRIDLIGHT_INLINE bool is_leaf() const { return (choices & leaf_bit) != 0; }
};

/// Inner node i starts out as the gap between leaves i and i + 1, and the leaves come after the inner nodes.
/// The gap of the highest rank is the root, and so on down each side.
struct BinaryTree {
    std::int32_t leaf_count;
    Ruler ruler;
    float item_cost;  ///< Of testing an item, where that of a wide node is 1.
    int leaf_size;    ///< The most items that share a slot.

    Bounded* nodes;
    std::int32_t* parents;  ///< -1 for the root.
    std::int32_t* root;
    // For each inner node.
    std::uint8_t* ranks;
    std::uint64_t* meetings;  ///< Scratch for the threads that climb the tree.
    CollapsePlan* plans;

    GRIDLIGHT_INLINE std::int32_t inner_count() const { return leaf_count - 1; }
    GRIDLIGHT_INLINE std::int32_t node_count() const { return 2 * leaf_count - 1; }
    GRIDLIGHT_INLINE Bounded& leaf(std::int64_t index) const { return nodes[inner_count() + index]; }
    GRIDLIGHT_INLINE bool is_leaf(std::int32_t node) const { return node >= inner_count(); }
};

}  // namespace gridlight::bvh
