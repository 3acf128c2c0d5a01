// Passes from the leaves of a binary tree to its root. A thread starts at each leaf, and of the two that reach a node,
// the second goes on. Linking on the way is Apetrei's (2014).
#include "bvh/build/steps.h"
#include "grid/cuda_api.h"
#include "grid/shapes.h"
#include "gridlight/for_each.h"

namespace gridlight::bvh {
namespace {

GRIDLIGHT_INLINE CollapsePlan plan_for_leaf(const BinaryTree& tree, const Bounded& leaf) {
    SlotCosts costs;
    for (float& cost : costs.in) cost = tree.ruler.area(leaf.box()) * tree.item_cost;
    return {costs, 0, true, ItemSet::of(leaf.left)};
}

struct Share {
    int left;
    float cost;
};

GRIDLIGHT_INLINE Share best_share(int slots, const SlotCosts& left, const SlotCosts& right) {
    const auto share_of = [&](int count) { return Share{count, left.in[count - 1] + right.in[slots - count - 1]}; };
    // Where costs tell nothing, an even share keeps the tree shallow.
    Share best = share_of(slots / 2);
    GRIDLIGHT_UNROLL
    for (int count = 1; count < slots; ++count) best = share_of(count).cost < best.cost ? share_of(count) : best;
    return best;
}

GRIDLIGHT_INLINE CollapsePlan plan_for_inner(const BinaryTree& tree, const Box& box, const CollapsePlan& left,
                                             const CollapsePlan& right) {
    const SlotCosts of_left = left.costs(), of_right = right.costs();
    const ItemSet contents = left.contents().with(right.contents());
    const Share in_node = best_share(width, of_left, of_right);
    const float area = tree.ruler.area(box), as_leaf = area * tree.item_cost * static_cast<float>(contents.count);
    const bool is_leaf = contents.count <= tree.leaf_size && as_leaf <= area + in_node.cost;

    SlotCosts costs{is_leaf ? as_leaf : area + in_node.cost};
    std::uint32_t shares = in_node.left;
    GRIDLIGHT_UNROLL
    for (int slots = width - 1; slots >= 2; --slots) {
        const Share parted = best_share(slots, of_left, of_right);
        shares = shares << CollapsePlan::share_bits | (parted.cost <= costs.in[0] ? parted.left : 0);
        costs.in[slots - 1] = scalar::lesser(parted.cost, costs.in[0]);
    }
    return {costs, shares, is_leaf, contents};
}

/// A thread on its way up, with what it knows of its node.
template <bool PlansCollapse>
struct Climber {
    std::int32_t node;
    std::int32_t first, last;  ///< The leaves below it, while the tree is being linked.
    Box box;
    CollapsePlan plan;

    GRIDLIGHT_INLINE static Climber at(const BinaryTree& tree, std::int32_t leaf) {
        const Bounded start = fetch(tree.leaf(leaf));
        return {tree.inner_count() + leaf, leaf, leaf, start.box(), plan_for_leaf(tree, start)};
    }

    /// The parent that the ranks give the node, or -1.
    GRIDLIGHT_INLINE std::int32_t ranked_parent(const BinaryTree& tree) const {
        if (last == tree.inner_count()) return first - 1;
        return first == 0 || tree.ranks[last] < tree.ranks[first - 1] ? last : first - 1;
    }

    /// Returns false if the sibling has yet to come. The first leaves a note of its node, and of the far end of its
    /// leaves, which only linking reads.
    GRIDLIGHT_INLINE bool rise(const BinaryTree& tree, std::int32_t parent) {
        const std::uint64_t note =
            meet(tree.meetings[parent], std::uint64_t(node + 1) << 32 | (parent == last ? first : last));
        if (note == 0) return false;
        const auto sibling = static_cast<std::int32_t>(note >> 32) - 1,
                   far_end = static_cast<std::int32_t>(note & 0xFFFFFFFF);
        first = scalar::lesser(first, far_end);
        last = scalar::greater(last, far_end);

        // The lower number is on the left, so the tree does not depend on which thread comes second.
        const bool is_left = node < sibling;
        const Bounded other = tree.nodes[sibling];
        box = merged(box, other.box());
        if constexpr (PlansCollapse) {
            const CollapsePlan beside = tree.is_leaf(sibling) ? plan_for_leaf(tree, other) : tree.plans[sibling];
            const CollapsePlan left = is_left ? plan : beside, right = is_left ? beside : plan;
            tree.plans[parent] = plan = plan_for_inner(tree, box, left, right);
        }
        tree.nodes[parent] = {box.low, is_left ? node : sibling, box.high, is_left ? sibling : node};
        node = parent;
        return true;
    }
};

/// A thread starts from several leaves in turn. So its lane of a warp has work while other lanes still climb.
template <bool PlansCollapse>
struct Climb {
    BinaryTree tree;
    bool links;
    std::int32_t leaves_each;

    GRIDLIGHT_HD void operator()(Index at) const {
        auto leaf = static_cast<std::int32_t>(at.x * leaves_each);
        const std::int32_t end = scalar::lesser(leaf + leaves_each, tree.leaf_count);
        for (auto climber = Climber<PlansCollapse>::at(tree, leaf);;) {
            const std::int32_t parent = links ? climber.ranked_parent(tree) : tree.parents[climber.node];
            // A tree that has its plans does not change any more.
            if (links && !PlansCollapse) tree.parents[climber.node] = parent;
            if (parent < 0) *tree.root = climber.node;
            if (parent >= 0 && climber.rise(tree, parent)) continue;
            if (++leaf == end) return;
            climber = Climber<PlansCollapse>::at(tree, leaf);
        }
    }
};

void climb(const Device& device, const BinaryTree& tree, bool links, bool plans_collapse) {
    constexpr int threads_per_processor = 1024;
    // With more, what the threads have written leaves a GPU's cache before they are back for it.
    constexpr int most_leaves_each = 3;
    const int each =
        std::clamp<int>(tree.leaf_count / (device.processors() * threads_per_processor), 1, most_leaves_each);
    const Extent extent{divide_up(tree.leaf_count, each)};
    clear(device, tree.meetings, tree.inner_count());
    // A block keeps its place until its last thread is done.
    const LaunchOptions options{.block = device.is_cuda() ? std::optional(Shape{cuda::warp_size}) : std::nullopt};
    if (plans_collapse) return for_each(device, extent, Climb<true>{tree, links, each}, options);
    for_each(device, extent, Climb<false>{tree, links, each}, options);
}

}  // namespace

void link(const Device& device, const BinaryTree& tree, bool plans_collapse) {
    climb(device, tree, true, plans_collapse);
}

void fit(const Device& device, const BinaryTree& tree, bool plans_collapse) {
    climb(device, tree, false, plans_collapse);
}

}  // namespace gridlight::bvh
