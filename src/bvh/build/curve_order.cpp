// The quick order: along Morton's curve, split where codes first differ (Lauterbach and others, 2009).
#include "bvh/build/morton.h"
#include "bvh/build/steps.h"
#include "gridlight/for_each.h"

namespace gridlight::bvh {
namespace {

/// Ranks that halve a run of leaves again and again. They are below this.
constexpr int even_ranks = 32;

/// For references that are empty.
constexpr std::uint64_t last_code = std::uint64_t{1} << 3 * MortonGrid::bits;
/// Within a cell, the curve gives no order.
constexpr int most_in_cell = 64;

GRIDLIGHT_INLINE int even_rank(std::int64_t gap) {
    return significant_bits(gap ^ (gap + 1));
}

}  // namespace

bool order_along_curve(Workshop& shop, const References& references, const BinaryTree& tree) {
    const Arena::Scope scope(shop.arena);
    const std::int32_t count = references.count;
    const auto take_pairs = [&] {
        return Algorithms::Pairs{shop.arena.take<std::uint64_t>(count), shop.arena.take<std::uint32_t>(count)};
    };
    const Algorithms::Pairs unsorted = take_pairs();
    const MortonGrid grid(references.bounds);
    for_each(shop.device(), {count}, GRIDLIGHT_BODY(at, {
                 const Box box = references.items[at.x].box();
                 unsorted.keys[at.x] = box.is_empty() ? last_code : grid.code_of(box.center());
                 unsorted.values[at.x] = at.x;
             }));
    const Algorithms::Pairs sorted = shop.algorithms.sort(unsorted, take_pairs(), count, 3 * MortonGrid::bits + 1);
    std::uint32_t* is_crowded = shop.arena.take_one(0U);
    for_each(shop.device(), {count}, GRIDLIGHT_BODY(at, {
                 tree.leaf(at.x) = references.items[sorted.values[at.x]];
                 const std::uint64_t key = sorted.keys[at.x];
                 if (at.x >= most_in_cell && key != last_code && key == sorted.keys[at.x - most_in_cell])
                     atomic_max(*is_crowded, 1U);
                 if (at.x == tree.inner_count()) return;
                 const std::uint64_t change = key ^ sorted.keys[at.x + 1];
                 tree.ranks[at.x] = change != 0 ? even_ranks + significant_bits(change) : even_rank(at.x);
             }));
    return shop.arena.read(is_crowded) == 0;
}

void rank_evenly(const Device& device, const BinaryTree& tree) {
    for_each(device, {tree.inner_count()}, GRIDLIGHT_BODY(at, { tree.ranks[at.x] = even_rank(at.x); }));
}

}  // namespace gridlight::bvh
