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
        for (const std::int32_t item : other.items) {
            // Spare places repeat the first item.
            if (item == both.items[0] || item == both.items[1] || item == both.items[2]) continue;
            both.items[1] = both.count == 1 ? item : both.items[1];
            both.items[2] = both.count == 2 ? item : both.items[2];
            ++both.count;
        }
        both.count = scalar::lesser(scalar::greater(both.count, other.count), max_leaf_size + 1);
        return both;
    }
};

/// The least costs of a subtree as the children of a wide node, in 1 to 7 slots.
struct SlotCosts {
    float in[width - 1];
};

/// Those costs, and how to reach them (Ylitie, Karras and Laine, 2017). It is packed into one sector of a GPU's cache.
class alignas(32) CollapsePlan {
public:
    CollapsePlan() = default;

    /// `shares` has share_bits for each left_share().
    GRIDLIGHT_INLINE CollapsePlan(const SlotCosts& costs, std::uint32_t shares, bool is_leaf, const ItemSet& contents)
        : whole_(costs.in[0]),
          choices_(shares | contents.count << count_shift | (is_leaf ? leaf_bit : 0)),
          items_{contents.items[0], contents.items[1], contents.items[2]} {
        const float per_whole = 1 / whole_;
        for (int index = 0; index < width - 2; ++index)
            parted_[index] = scalar::saturate(costs.in[index + 1] * per_whole) * most_steps;
    }

    static constexpr int share_bits = 3;

    GRIDLIGHT_INLINE SlotCosts costs() const {
        SlotCosts costs{whole_};
        for (int index = 0; index < width - 2; ++index)
            costs.in[index + 1] = whole_ * (1 / most_steps) * static_cast<float>(parted_[index]);
        return costs;
    }

    /// Of 2 to 8 slots, how many go to the left child. 0 if the node does better whole, in one of them.
    GRIDLIGHT_INLINE int left_share(int slots) const { return choices_ >> share_bits * (slots - 2) & (width - 1); }
    /// In one slot, it is a leaf and not a wide node.
    GRIDLIGHT_INLINE bool is_leaf() const { return (choices_ & leaf_bit) != 0; }
    GRIDLIGHT_INLINE ItemSet contents() const {
        return {{items_[0], items_[1], items_[2]}, static_cast<std::int32_t>(choices_ >> count_shift)};
    }

private:
    static constexpr float most_steps = 0xFFFF;
    static constexpr std::uint32_t leaf_bit = 1U << 24;
    static constexpr int count_shift = 25;

    float whole_;
    std::uint16_t parted_[width - 2];  ///< As shares of that.
    std::uint32_t choices_;
    std::int32_t items_[max_leaf_size];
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
