// Chooses where to split many references, by the surface area heuristic over bins of their centres (Wald, 2007).
#pragma once

#include "bvh/build/reference.h"

namespace gridlight::bvh {

constexpr int bin_count = 16;

/// Equal bins along each axis of a box that holds the centres.
struct BinGrid {
    Box centers;
    Vec3 per_side;

    GRIDLIGHT_INLINE static BinGrid over(const Box& centers) {
        return {centers, 1.0F / greatest(centers.sides(), Vec3(0x1p-100F))};
    }

    GRIDLIGHT_INLINE int bin_of(Vec3 center, int axis) const {
        const float share = scalar::saturate((center[axis] - centers.low[axis]) * per_side[axis]);
        return scalar::lesser(static_cast<int>(share * bin_count), bin_count - 1);
    }

    GRIDLIGHT_INLINE float start_of(int bin, int axis) const {
        return centers.low[axis] + centers.sides()[axis] * (static_cast<float>(bin) / bin_count);
    }
};

struct alignas(16) Bin {
    SharedBox box;
    std::uint32_t count;
};

/// The references in a run of bins.
struct Side {
    Box box = Box::empty();
    std::uint32_t count = 0;

    GRIDLIGHT_INLINE void add(Bin bin) {
        box = merged(box, bin.box.box());
        count += bin.count;
    }

    GRIDLIGHT_INLINE float cost(Ruler ruler) const { return ruler.area(box) * static_cast<float>(count); }
};

/// Between the bins below `bin` and the rest.
struct BinSplit {
    int axis = -1;  ///< -1 for none.
    int bin = 0;
    Side sides[2];
};

/// All zeros are empty ones.
struct Bins {
    Bin along[3][bin_count];

    GRIDLIGHT_INLINE void add(const BinGrid& grid, const Box& box) {
        GRIDLIGHT_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            Bin& bin = along[axis][grid.bin_of(box.center(), axis)];
            bin.box.add(box);
            atomic_add(bin.count, 1U);
        }
    }

    /// There is none if one bin has all centres.
    GRIDLIGHT_INLINE BinSplit best_split(Ruler ruler) const {
        BinSplit best;
        float least_cost = INFINITY;
        for (int axis = 0; axis < 3; ++axis) {
            float costs_from[bin_count];
            Side lower, upper;
            for (int bin = bin_count - 1; bin >= 0; --bin) {
                upper.add(along[axis][bin]);
                costs_from[bin] = upper.cost(ruler);
            }
            for (int bin = 1; bin < bin_count; ++bin) {
                lower.add(along[axis][bin - 1]);
                const float cost = lower.cost(ruler) + costs_from[bin];
                if (lower.count == 0 || lower.count == upper.count || !(cost < least_cost)) continue;
                least_cost = cost;
                best = {axis, bin, {lower, {}}};
            }
        }
        for (int bin = best.bin; best.axis >= 0 && bin < bin_count; ++bin) best.sides[1].add(along[best.axis][bin]);
        return best;
    }

    /// A box around the centres in the bins.
    GRIDLIGHT_INLINE Box occupied(const BinGrid& grid) const {
        Box box;
        GRIDLIGHT_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            int first = 0, end = bin_count;
            while (along[axis][first].count == 0) ++first;
            while (along[axis][end - 1].count == 0) --end;
            box.low[axis] = grid.start_of(first, axis);
            box.high[axis] = grid.start_of(end, axis);
        }
        return box;
    }
};

}  // namespace gridlight::bvh
