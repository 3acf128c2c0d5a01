// The best order: from the top down, by the surface area heuristic.
//
// A segment is a run of references that is still to be split. All long ones are split at once, a level at a time. No
// two of them begin within most_swept places of one another, so the place of its first reference gives each a slot.
#include <utility>

#include "bvh/build/bins.h"
#include "bvh/build/steps.h"
#include "bvh/build/sweep.h"
#include "gridlight/for_each.h"

namespace gridlight::bvh {
namespace {

/// From here on segments are just halved, so that ranks last for any input.
constexpr int most_binned_levels = 64;
constexpr int top_rank = 255;

struct Segment {
    std::int32_t begin, end;
    BinGrid grid;
};

/// How a segment of this level is split. Without an axis, references stay where they are.
struct Cut {
    Segment segment;
    int axis, bin;
    std::int32_t middle;
};

struct ShortSegment {
    const Bounded* references;
    std::int32_t begin, count;
};

struct Counts {
    std::uint32_t long_segments, short_segments;
};

GRIDLIGHT_INLINE std::int32_t slot_at(std::int32_t begin) {
    return begin / most_swept;
}

/// The slot of a run, or -1 if it is short.
GRIDLIGHT_INLINE std::int32_t slot_of(std::int32_t begin, std::int32_t end) {
    return end - begin > most_swept ? slot_at(begin) : -1;
}

struct Level {
    BinaryTree tree;
    int number;
    Bounded *from, *to;
    std::int32_t* slots;        ///< For each place.
    std::uint32_t* low_before;  ///< For each place: how many references before it go to a lower side.
    Segment* segments;          ///< These three are for each slot.
    Bins* bins;
    Cut* cuts;
    std::int32_t *active, *next_active;  ///< Lists of slots.
    ShortSegment* short_segments;
    Counts* counts;  ///< Of all levels so far.
    std::uint32_t earlier_long_segments;

    GRIDLIGHT_INLINE void add_segment(std::int32_t begin, std::int32_t end, const Box& centers,
                                      const Bounded* place) const {
        const std::int32_t slot = slot_of(begin, end);
        if (slot < 0) {
            short_segments[atomic_add(counts->short_segments, 1U)] = {place + begin, begin, end - begin};
            return;
        }
        segments[slot] = {begin, end, BinGrid::over(centers)};
        next_active[atomic_add(counts->long_segments, 1U) - earlier_long_segments] = slot;
    }
};

struct Begin : Level {
    Box bounds;

    GRIDLIGHT_HD void operator()(Index at) const {
        slots[at.x] = slot_of(0, tree.leaf_count);
        if (at.x == 0) add_segment(0, tree.leaf_count, bounds, to);
    }
};

/// A tile within one segment fills bins of its own first.
struct FillBins : Level {
    GRIDLIGHT_HD void operator()(const Tile& tile, Bins& own) const {
        const std::int32_t first_slot = slots[tile.origin.x];
        if (first_slot < 0 || first_slot != slots[tile.origin.x + tile.size.x - 1]) {
            return tile.each([&](Index at) {
                const std::int32_t slot = slots[at.x];
                if (slot >= 0) bins[slot].add(segments[slot].grid, fetch(from[at.x]).box());
            });
        }
        const Tile each_bin{{}, {3 * bin_count}};
        const auto bin_at = [](Bins& among, Index at) -> Bin& {
            return among.along[at.x / bin_count][at.x % bin_count];
        };
        const BinGrid grid = segments[first_slot].grid;
        each_bin.each([&](Index at) { bin_at(own, at) = {}; });
        tile.each([&](Index at) { own.add(grid, fetch(from[at.x]).box()); });
        each_bin.each([&](Index at) {
            const Bin part = bin_at(own, at);
            if (part.count == 0) return;
            Bin& whole = bin_at(bins[first_slot], at);
            whole.box.add(part.box.box());
            atomic_add(whole.count, part.count);
        });
    }
};

struct ChooseCut : Level {
    GRIDLIGHT_HD void operator()(Index at) const {
        const std::int32_t slot = active[at.x];
        const Segment segment = segments[slot];
        const BinSplit split = number < most_binned_levels ? bins[slot].best_split(tree.ruler) : BinSplit{};
        const Box occupied = bins[slot].occupied(segment.grid);
        Box centers[] = {occupied, occupied};
        std::int32_t middle = (segment.begin + segment.end) / 2;
        if (split.axis >= 0) {
            middle = segment.begin + static_cast<std::int32_t>(split.sides[0].count);
            centers[0].high[split.axis] = centers[1].low[split.axis] = segment.grid.start_of(split.bin, split.axis);
            for (int side = 0; side < 2; ++side) centers[side] = common(centers[side], split.sides[side].box);
        }
        cuts[slot] = {segment, split.axis, split.bin, middle};
        tree.ranks[middle - 1] = top_rank - number;
        add_segment(segment.begin, middle, centers[0], to);
        add_segment(middle, segment.end, centers[1], to);
    }
};

struct ClearBin : Level {
    GRIDLIGHT_HD void operator()(Index at) const {
        constexpr int per_slot = 3 * bin_count;
        bins[active[at.x / per_slot]].along[at.x % per_slot / bin_count][at.x % bin_count] = {};
    }
};

struct MarkSide : Level {
    GRIDLIGHT_HD void operator()(Index at) const {
        const std::int32_t slot = at.x < tree.leaf_count ? slots[at.x] : -1;
        bool is_low = false;
        if (slot >= 0) {
            const Cut& cut = cuts[slot];
            is_low = cut.axis < 0 ? at.x < cut.middle
                                  : cut.segment.grid.bin_of(fetch(from[at.x]).box().center(), cut.axis) < cut.bin;
        }
        low_before[at.x] = is_low;
    }
};

struct Move : Level {
    GRIDLIGHT_HD void operator()(Index at) const {
        if (slots[at.x] < 0) return;
        const Cut& cut = cuts[slots[at.x]];
        const std::int32_t begin = cut.segment.begin, middle = cut.middle;
        const std::int64_t lower = low_before[at.x] - low_before[begin];
        const bool is_low = low_before[at.x + 1] != low_before[at.x];
        to[is_low ? begin + lower : middle + (at.x - begin - lower)] = fetch(from[at.x]);
        slots[at.x] = at.x < middle ? slot_of(begin, middle) : slot_of(middle, cut.segment.end);
    }
};

struct FinishShort : Level {
    GRIDLIGHT_HD void operator()(Index at) const {
        const ShortSegment segment = short_segments[at.x];
        Sweep(segment.references, segment.count, tree.ruler).write(tree, segment.begin);
    }
};

}  // namespace

void order_by_area(Workshop& shop, const References& references, const BinaryTree& tree) {
    constexpr Shape tile{1024};
    Arena& arena = shop.arena;
    const Arena::Scope scope(arena);
    const Device& device = shop.device();
    const std::int32_t count = references.count, slot_count = slot_at(count) + 1;
    Level level{.tree = tree,
                .from = arena.take<Bounded>(count),
                .to = references.items,
                .slots = arena.take<std::int32_t>(count),
                .low_before = arena.take<std::uint32_t>(count + 1),
                .segments = arena.take<Segment>(slot_count),
                .bins = arena.take<Bins>(slot_count),
                .cuts = arena.take<Cut>(slot_count),
                .active = arena.take<std::int32_t>(slot_count),
                .next_active = arena.take<std::int32_t>(slot_count),
                .short_segments = arena.take<ShortSegment>(count),
                .counts = arena.take_one(Counts{})};
    for_each(device, {count}, Begin{level, references.bounds});
    for (;; ++level.number) {
        const Counts counts = arena.read(level.counts);
        const std::int64_t active =
            counts.long_segments - std::exchange(level.earlier_long_segments, counts.long_segments);
        if (active == 0) return for_each(device, {counts.short_segments}, FinishShort{level});
        std::swap(level.from, level.to);
        std::swap(level.active, level.next_active);
        for_each(device, {active * 3 * bin_count}, ClearBin{level});
        for_each_tile<Bins>(device, {count}, tile, FillBins{level});
        for_each(device, {active}, ChooseCut{level});
        for_each(device, {count + 1}, MarkSide{level});
        shop.algorithms.exclusive_sum(std::span(level.low_before, count + 1));
        for_each(device, {count}, Move{level});
    }
}

}  // namespace gridlight::bvh
