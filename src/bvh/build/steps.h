// The steps of a build, in their order. What they return lies in the arena.
#pragma once

#include <vector>

#include "bvh/build/binary_tree.h"
#include "bvh/tree.h"
#include "grid/algorithms.h"
#include "grid/arena.h"

namespace gridlight::bvh {

struct Workshop {
    Arena arena;
    Algorithms algorithms;

    explicit Workshop(const Device& device) : arena(device), algorithms(device) {}
    const Device& device() const { return arena.device(); }
};

/// One for each triangle. Throws if an index is past the positions.
References refer_to_triangles(Workshop& shop, const RayMesh& mesh);

/// Replaces the references to large triangles with several that fit them more tightly, and adds at most so many.
References split_large_triangles(Workshop& shop, const RayMesh& mesh, const References& whole, std::int64_t most_added);

/// Writes the references into the tree's leaves, and ranks the gaps between them. Returns false if the curve is too
/// coarse for them, as it is when one lies very far from the rest.
bool order_along_curve(Workshop& shop, const References& references, const BinaryTree& tree);
/// The same for any references, more slowly and better. It leaves them shuffled.
void order_by_area(Workshop& shop, const References& references, const BinaryTree& tree);
/// Keeps the leaves' order, and makes the tree at most 30 nodes deep.
void rank_evenly(const Device& device, const BinaryTree& tree);

/// Makes the inner nodes from the ranks. It finds their boxes, and either their plans or their parents.
void link(const Device& device, const BinaryTree& tree, bool plans_collapse);
/// The same for nodes that are linked already.
void fit(const Device& device, const BinaryTree& tree, bool plans_collapse);

/// Moves subtrees to where they add less area, and then finds the plans.
void reinsert(Workshop& shop, const BinaryTree& tree);

/// Eight-wide nodes, level by level from the root.
struct WideTree {
    Buffer<Node> nodes;
    std::vector<std::uint32_t> level_ends;
    std::uint32_t item_count = 0;
};

/// Also lists the items, in the order in which the nodes count them. Returns false if the tree would be deeper than
/// max_depth.
bool collapse(Workshop& shop, const BinaryTree& tree, WideTree& wide, std::int32_t* items);

/// Throws if an index is past the positions.
void check_indices(Workshop& shop, const RayMesh& mesh);

/// Copies the triangles that `items` lists. If that is null, those that are stored already are copied again.
void store_triangles(const Device& device, const RayMesh& mesh, const std::int32_t* items,
                     std::span<StoredTriangle> stored);

/// Makes each box that of the triangles below it. Returns where the root's is.
const Box* refit(Workshop& shop, WideTree& wide, const StoredTriangle* triangles);

}  // namespace gridlight::bvh
