// Passes from the leaves of a binary tree to its root. A thread starts at each leaf, and of the two that reach a node,
// the second goes on. Linking on the way is Apetrei's (2014).
#include "bvh/build/steps.h"
#include "gridlight/for_each.h"

namespace gridlight::bvh {
namespace {

GRIDLIGHT_INLINE CollapsePlan plan_for_leaf(const BinaryTree& tree, const Bounded& leaf) {
    CollapsePlan plan{{}, CollapsePlan::leaf_bit, ItemSet::of(leaf.left)};
    for (float& cost : plan.costs) cost = tree.ruler.area(leaf.box()) * tree.item_cost;
    return plan;
}

GRIDLIGHT_INLINE CollapsePlan plan_for_inner(const BinaryTree& tree, const Box& box, const CollapsePlan& left,
                                             const CollapsePlan& right) {
    CollapsePlan plan{.contents = left.contents.with(right.contents)};
    const float area = tree.ruler.area(box);
    GRIDLIGHT_UNROLL
    for (int slots = width; slots >= 2; --slots) {
        // Where costs tell nothing, an even share keeps the tree shallow.
        int share = slots / 2;
        float cost = left.costs[share - 1] + right.costs[slots - share - 1];
        GRIDLIGHT_UNROLL
        for (int other = 1; other < slots; ++other) {
            const float trial = left.costs[other - 1] + right.costs[slots - other - 1];
            share = trial < cost ? other : share;
            cost = scalar::lesser(cost, trial);
        }
        if (slots == width) {
            const int count = plan.contents.count;
            const float as_leaf = area * tree.item_cost * static_cast<float>(count);
            const bool is_leaf = count <= tree.leaf_size && as_leaf <= area + cost;
            plan.costs[0] = is_leaf ? as_leaf : area + cost;
            plan.choices = is_leaf ? CollapsePlan::leaf_bit : 0;
        } else {
            share = cost <= plan.costs[0] ? share : 0;
            plan.costs[slots - 1] = scalar::lesser(cost, plan.costs[0]);
        }
        plan.choices |= share << CollapsePlan::share_bits * (slots - 2);
    }
    return plan;
}

/// A thread on its way up, with what it knows of its node.
template <bool PlansCollapse>
struct Climber {
    std::int32_t node;
    Box box;
    CollapsePlan plan;

    GRIDLIGHT_INLINE Climber(const BinaryTree& tree, std::int64_t leaf)
        : node(static_cast<std::int32_t>(tree.inner_count() + leaf)),
          box(tree.nodes[node].box()),
          plan(plan_for_leaf(tree, tree.nodes[node])) {}

    /// The child of the lower number is the left one, so the tree does not depend on which thread comes second.
    GRIDLIGHT_INLINE void rise(const BinaryTree& tree, std::int32_t parent, std::int32_t sibling) {
        const Bounded other = tree.nodes[sibling];
        const bool is_left = node < sibling;
        box = merged(box, other.box());
        if constexpr (PlansCollapse) {
            const CollapsePlan beside = tree.is_leaf(sibling) ? plan_for_leaf(tree, other) : tree.plans[sibling];
            const CollapsePlan left = is_left ? plan : beside, right = is_left ? beside : plan;
            tree.plans[parent] = plan = plan_for_inner(tree, box, left, right);
        }
        tree.nodes[parent] = {box.low, is_left ? node : sibling, box.high, is_left ? sibling : node};
        node = parent;
    }
};

template <bool PlansCollapse>
struct Link {
    BinaryTree tree;

    GRIDLIGHT_HD void operator()(Index at) const {
        Climber<PlansCollapse> climber(tree, at.x);
        auto first = static_cast<std::int32_t>(at.x), last = first;
        while (first != 0 || last != tree.inner_count()) {
            const bool is_left = first == 0 || (last != tree.inner_count() && tree.ranks[last] < tree.ranks[first - 1]);
            const std::int32_t parent = is_left ? last : first - 1;
            tree.parents[climber.node] = parent;
            // The first to come leaves its node and the far end of its leaves.
            const std::uint64_t left_there =
                meet(tree.meetings[parent], std::uint64_t(climber.node + 1) << 32 | (is_left ? first : last));
            if (left_there == 0) return;
            const auto far_end = static_cast<std::int32_t>(left_there & 0xFFFFFFFF);
            first = scalar::lesser(first, far_end);
            last = scalar::greater(last, far_end);
            climber.rise(tree, parent, static_cast<std::int32_t>(left_there >> 32) - 1);
        }
        tree.parents[climber.node] = -1;
        *tree.root = climber.node;
    }
};

template <bool PlansCollapse>
struct Fit {
    BinaryTree tree;

    GRIDLIGHT_HD void operator()(Index at) const {
        Climber<PlansCollapse> climber(tree, at.x);
        for (std::int32_t parent; (parent = tree.parents[climber.node]) >= 0;) {
            const std::uint64_t left_there = meet(tree.meetings[parent], std::uint64_t(climber.node + 1));
            if (left_there == 0) return;
            climber.rise(tree, parent, static_cast<std::int32_t>(left_there) - 1);
        }
    }
};

template <template <bool> class Climb>
void climb(const Device& device, const BinaryTree& tree, bool plans_collapse) {
    clear(device, tree.meetings, tree.inner_count());
    if (plans_collapse) return for_each(device, {tree.leaf_count}, Climb<true>{tree});
    for_each(device, {tree.leaf_count}, Climb<false>{tree});
}

}  // namespace

void link(const Device& device, const BinaryTree& tree, bool plans_collapse) {
    climb<Link>(device, tree, plans_collapse);
}

void fit(const Device& device, const BinaryTree& tree, bool plans_collapse) {
    climb<Fit>(device, tree, plans_collapse);
}

}  // namespace gridlight::bvh
