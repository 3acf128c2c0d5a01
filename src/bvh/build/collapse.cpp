// Turns a binary tree into a wide one, as its plans say, a level at a time.
#include "bvh/build/encode.h"
#include "bvh/build/steps.h"
#include "gridlight/for_each.h"

namespace gridlight::bvh {
namespace {

/// Nodes of the binary tree. -1 is none.
struct Children {
    std::int32_t nodes[width];
};

/// The planned children of a wide node, in no particular order.
GRIDLIGHT_INLINE Children expand(const BinaryTree& tree, std::int32_t top) {
    // A node that has several slots is in the first of them. Each round splits all that it can.
    Children found{{top, -1, -1, -1, -1, -1, -1, -1}};
    int slots_of[width] = {width};
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int slot = width - 2; slot >= 0; --slot) {
            const std::int32_t node = found.nodes[slot];
            const int slots = slots_of[slot];
            if (slots < 2) continue;
            slots_of[slot] = 1;
            if (tree.is_leaf(node)) continue;
            const int share = tree.plans[node].left_share(slots);
            const Bounded links = fetch(tree.nodes[node]);
            if (share == 0) continue;
            found.nodes[slot] = links.left;
            found.nodes[slot + share] = links.right;
            slots_of[slot] = share;
            slots_of[slot + share] = slots - share;
            has_changed = true;
        }
    }
    return found;
}

/// Gives each child the slot towards which it lies, taking the clearest cases first.
GRIDLIGHT_INLINE Children arrange(const BinaryTree& tree, const Children& children, const Box& around) {
    Vec3 offsets[width];
    std::uint32_t waiting = 0, free_slots = inner_bits;
    GRIDLIGHT_UNROLL
    for (int child = 0; child < width; ++child) {
        const std::int32_t node = children.nodes[child];
        offsets[child] = node >= 0 ? fetch(tree.nodes[node]).box().center() - around.center() : Vec3(0);
        waiting |= std::uint32_t{node >= 0} << child;
    }
    Children arranged{{-1, -1, -1, -1, -1, -1, -1, -1}};
    while (waiting != 0) {
        float best_fit = -INFINITY;
        int best = 0;
        GRIDLIGHT_UNROLL
        for (int child = 0; child < width; ++child) {
            if ((waiting >> child & 1) == 0) continue;
            const Vec3 offset = offsets[child];
            GRIDLIGHT_UNROLL
            for (int slot = 0; slot < width; ++slot) {
                const float fit = (slot & 1 ? offset.x : -offset.x) + (slot & 2 ? offset.y : -offset.y) +
                                  (slot & 4 ? offset.z : -offset.z);
                const bool is_better = (free_slots >> slot & 1) != 0 && fit > best_fit;
                best_fit = is_better ? fit : best_fit;
                best = is_better ? child * width + slot : best;
            }
        }
        arranged.nodes[best % width] = children.nodes[best / width];
        waiting ^= 1U << best / width;
        free_slots ^= 1U << best % width;
    }
    return arranged;
}

/// How many nodes and items have a place so far. One addition reserves both.
struct Totals {
    unsigned long long packed;

    GRIDLIGHT_INLINE static Totals of(std::uint32_t nodes, std::uint32_t items) {
        return {nodes | (std::uint64_t{items} << 32)};
    }
    GRIDLIGHT_INLINE std::uint32_t nodes() const { return static_cast<std::uint32_t>(packed); }
    GRIDLIGHT_INLINE std::uint32_t items() const { return packed >> 32; }
};

struct CollapseLevel {
    BinaryTree tree;
    std::uint32_t first;
    std::int32_t* sources;  ///< For each wide node.
    Node* nodes;            ///< Of this level.
    std::int32_t* items;
    Totals* totals;

    /// None for a child that is a wide node.
    GRIDLIGHT_INLINE ItemSet items_of(std::int32_t child) const {
        if (tree.is_leaf(child)) return ItemSet::of(tree.nodes[child].left);
        return tree.plans[child].is_leaf() ? tree.plans[child].contents() : ItemSet{};
    }

    /// The bits of a child in the first slot.
    GRIDLIGHT_INLINE std::uint32_t contents_of(std::int32_t child) const {
        const int count = items_of(child).count;
        const std::uint32_t in_first_bytes = every_byte & ((1U << (width * count)) - 1);
        return count == 0 ? 1 : in_first_bytes << width;
    }

    GRIDLIGHT_INLINE void list_items(const Node& node, int slot, std::int32_t child) const {
        const ItemSet set = items_of(child);
        GRIDLIGHT_UNROLL
        for (int index = 0; index < max_leaf_size; ++index) {
            if (index == set.count) break;
            items[node.first_item + rank_of(1U << (width * (index + 1) + slot), node.contents & ~inner_bits)] =
                set.items[index];
        }
    }

    GRIDLIGHT_HD void operator()(Index at) const {
        const std::int32_t source = first == 0 ? *tree.root : sources[first + at.x];
        const Box around = fetch(tree.nodes[source]).box();
        const Children children = arrange(tree, expand(tree, source), around);
        Node node{};
        set_grid(node, around);
        GRIDLIGHT_UNROLL
        for (int slot = 0; slot < width; ++slot) {
            const std::int32_t child = children.nodes[slot];
            if (child < 0) continue;
            set_spans(node, slot, fetch(tree.nodes[child]).box());
            node.contents |= contents_of(child) << slot;
        }
        const Totals wanted =
            Totals::of(count_bits(node.contents & inner_bits), count_bits(node.contents & ~inner_bits));
        const Totals before{atomic_add(totals->packed, wanted.packed)};
        node.first_child = before.nodes();
        node.first_item = before.items();
        nodes[at.x] = node;
        for (int slot = 0; slot < width; ++slot) {
            const std::int32_t child = children.nodes[slot];
            if ((node.contents >> slot & 1) != 0) {
                sources[node.first_child + rank_of(1U << slot, node.contents)] = child;
            } else if (child >= 0) {
                list_items(node, slot, child);
            }
        }
    }
};

}  // namespace

bool collapse(Workshop& shop, const BinaryTree& tree, WideTree& wide, std::int32_t* items) {
    Arena& arena = shop.arena;
    const Arena::Scope scope(arena);
    CollapseLevel level{.tree = tree,
                        .sources = arena.take<std::int32_t>(tree.leaf_count),
                        .items = items,
                        .totals = arena.take_one(Totals::of(1, 0))};
    std::vector<std::span<const Node>> levels;
    Totals totals = Totals::of(1, 0);
    while (const std::uint32_t count = totals.nodes() - level.first) {
        if (levels.size() == max_depth) return false;
        level.nodes = arena.take<Node>(count);
        levels.emplace_back(level.nodes, count);
        for_each(shop.device(), {count}, level);
        level.first += count;
        totals = arena.read(level.totals);
    }

    wide.item_count = totals.items();
    wide.nodes.reserve(level.first);
    wide.level_ends.clear();
    std::uint32_t end = 0;
    for (const std::span<const Node> nodes : levels) {
        copy_bytes(shop.device(), wide.nodes.data() + end, nodes.data(), nodes.size_bytes());
        wide.level_ends.push_back(end += nodes.size());
    }
    return true;
}

}  // namespace gridlight::bvh
