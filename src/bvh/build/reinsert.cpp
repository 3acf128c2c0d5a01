// Improves a binary tree by moving many subtrees at once, each to where it adds the least area (Meister and Bittner,
// 2018). A move claims the nodes whose links it changes, and of moves that claim the same node the best is made.
#include <algorithm>

#include "bvh/build/steps.h"
#include "gridlight/for_each.h"

namespace gridlight::bvh {
namespace {

/// Further rounds gain under 1%. Those of a tree that is not large take little more than their launches.
constexpr int rounds = 4, large_tree = 1 << 20;
/// Nodes move only if their parent has this many times the area of the mesh's cube for each leaf.
constexpr float least_area = 8;

/// A node becomes the sibling of its target, and its parent goes along as theirs.
struct Move {
    float gain;  ///< The area that the tree loses; 0 for no move.
    std::int32_t target;
};

/// Branch and bound, with limits that keep a tree of boxes that all overlap from taking quadratic time.
class Search {
public:
    GRIDLIGHT_INLINE Search(const BinaryTree& tree, std::int32_t node)
        : tree_(tree), box_(fetch(tree.nodes[node]).box()), area_(tree.ruler.area(box_)) {
        std::int32_t pivot = tree.parents[node];
        const Bounded parent = fetch(tree.nodes[pivot]);
        float gain = tree.ruler.area(parent.box());  // Of taking the node out from below the pivot.
        best_ = {gain * least_gain, -1};
        Box rest = explore(parent.other_than(node), gain);
        for (std::int32_t above; visits_ < most_visits && (above = tree.parents[pivot]) >= 0; pivot = above) {
            const Bounded ancestor = fetch(tree.nodes[above]);
            rest = merged(rest, explore(ancestor.other_than(pivot), gain));
            if (tree.parents[above] >= 0) offer(above, gain - tree.ruler.area(rest));
            gain += tree.ruler.area(ancestor.box()) - tree.ruler.area(rest);
        }
    }

    GRIDLIGHT_INLINE Move best() const { return best_.target >= 0 ? best_ : Move{0, -1}; }

private:
    static constexpr int most_visits = 256, most_put_off = 24;
    /// As a share of the parent's area. Less may be a rounding error.
    static constexpr float least_gain = 1e-3F;

    GRIDLIGHT_INLINE void offer(std::int32_t target, float gain) {
        if (gain > best_.gain) best_ = {gain, target};
    }

    /// Tries each place in a subtree, and returns its box.
    GRIDLIGHT_INLINE Box explore(std::int32_t top, float gain) {
        Move put_off[most_put_off];
        int count = 0;
        for (Move next{gain, top};;) {
            const Bounded target = fetch(tree_.nodes[next.target]);
            const float beside = next.gain - tree_.ruler.area(merged(target.box(), box_));
            const float below = beside + tree_.ruler.area(target.box());
            offer(next.target, beside);
            if (++visits_ < most_visits && !target.is_leaf() && below - area_ > best_.gain) {
                if (count < most_put_off) put_off[count++] = {below, target.right};
                next = {below, target.left};
            } else if (count > 0) {
                next = put_off[--count];
            } else {
                return fetch(tree_.nodes[top]).box();
            }
        }
    }

    const BinaryTree& tree_;
    Box box_;
    float area_;
    Move best_;
    int visits_ = 0;
};

struct Round {
    BinaryTree tree;
    Move* moves;
    std::uint64_t* claims;
    std::uint8_t* is_granted;
    float least_parent_area;

    /// Better moves have higher ones, and no two the same.
    GRIDLIGHT_INLINE std::uint64_t priority_of(std::int32_t node) const {
        return static_cast<std::uint64_t>(scalar::signed_bits_of(moves[node].gain)) << 32 | node;
    }

    template <class Visit>
    GRIDLIGHT_INLINE void each_relinked(std::int32_t node, const Visit& visit) const {
        const std::int32_t parent = tree.parents[node], target = moves[node].target;
        const std::int32_t relinked[] = {
            node, parent, tree.nodes[parent].other_than(node), tree.parents[parent], target, tree.parents[target]};
        for (const std::int32_t each : relinked) visit(claims[each]);
    }
};

struct Propose : Round {
    GRIDLIGHT_HD void operator()(Index at) const {
        const auto node = static_cast<std::int32_t>(at.x), parent = tree.parents[node];
        const bool may_move =
            parent >= 0 && tree.parents[parent] >= 0 && tree.ruler.area(tree.nodes[parent].box()) > least_parent_area;
        moves[node] = may_move ? Search(tree, node).best() : Move{0, -1};
        if (moves[node].gain > 0)
            each_relinked(node, [&](std::uint64_t& claim) { atomic_max(claim, priority_of(node)); });
    }
};

struct Grant : Round {
    GRIDLIGHT_INLINE bool holds_claims(std::int32_t node) const {
        bool holds_all = moves[node].gain > 0;
        if (holds_all) each_relinked(node, [&](std::uint64_t claim) { holds_all &= claim == priority_of(node); });
        return holds_all;
    }

    /// No node may enter a subtree that a better move takes away, or two could end up inside each other.
    GRIDLIGHT_HD void operator()(Index at) const {
        const auto node = static_cast<std::int32_t>(at.x);
        bool grants = holds_claims(node);
        for (std::int32_t above = grants ? tree.parents[moves[node].target] : -1; grants && above >= 0;
             above = tree.parents[above]) {
            grants = priority_of(above) <= priority_of(node) || !holds_claims(above);
        }
        is_granted[node] = grants;
    }
};

struct Apply : Round {
    GRIDLIGHT_INLINE void replace(std::int32_t child, std::int32_t with) const {
        const std::int32_t parent = tree.parents[child];
        Bounded& links = tree.nodes[parent];
        (links.left == child ? links.left : links.right) = with;
        tree.parents[with] = parent;
    }

    GRIDLIGHT_HD void operator()(Index at) const {
        const auto node = static_cast<std::int32_t>(at.x);
        if (is_granted[node] == 0) return;
        const std::int32_t parent = tree.parents[node], target = moves[node].target;
        replace(parent, tree.nodes[parent].other_than(node));
        replace(target, parent);
        tree.nodes[parent].left = node;
        tree.nodes[parent].right = target;
        tree.parents[target] = parent;
    }
};

}  // namespace

void reinsert(Workshop& shop, const BinaryTree& tree) {
    const Arena::Scope scope(shop.arena);
    const Device& device = shop.device();
    const std::int32_t count = tree.node_count();
    const Round round{tree, shop.arena.take<Move>(count), shop.arena.take<std::uint64_t>(count),
                      shop.arena.take<std::uint8_t>(count), least_area / static_cast<float>(tree.leaf_count)};
    for (int left = tree.leaf_count < large_tree ? 2 * rounds : rounds; left > 0; --left) {
        clear(device, round.claims, count);
        for_each(device, {count}, Propose{round});
        for_each(device, {count}, Grant{round});
        for_each(device, {count}, Apply{round});
        fit(device, tree, left == 1);
    }
}

}  // namespace gridlight::bvh
