// Orders a few references by the surface area heuristic, trying every split along every axis. One thread does it all.
#pragma once

#include "bvh/build/binary_tree.h"

namespace gridlight::bvh {

constexpr int most_swept = 32;

class Sweep {
public:
    GRIDLIGHT_INLINE Sweep(const Bounded* references, int count, Ruler ruler)
        : references_(references), count_(count), ruler_(ruler) {
        for (int axis = 0; axis < 3; ++axis) sort_along(axis);
    }

    /// Writes the references as the leaves from `first` on, and ranks the gaps between them below most_swept.
    GRIDLIGHT_INLINE void write(const BinaryTree& tree, std::int32_t first) {
        // Bit i is set once the gap after place i has its rank. Gaps that are ranked later lie deeper.
        // NOLINTBEGIN(clang-analyzer-core.BitwiseShift): there is a reference, and no gap lies before the first.
        std::uint32_t ranked = 1U << (count_ - 1);
        int begin = 0;
        for (int rank = most_swept - 1; rank > most_swept - count_; --rank) {
            while ((ranked >> begin & 1) != 0) ++begin;
            const int end = begin + 1 + rank_of(lowest_bit(ranked >> begin), ~0U);
            const int gap = end - begin == 2 ? begin : split(begin, end) - 1;
            tree.ranks[first + gap] = rank;
            ranked |= 1U << gap;
        }
        // NOLINTEND(clang-analyzer-core.BitwiseShift)
        for (int place = 0; place < count_; ++place) tree.leaf(first + place) = references_[orders_[0][place]];
    }

private:
    GRIDLIGHT_INLINE Box box_at(int axis, int place) const { return fetch(references_[orders_[axis][place]]).box(); }

    GRIDLIGHT_INLINE void sort_along(int axis) {
        for (int index = 0; index < count_; ++index) values_[index] = references_[index].box().center()[axis];
        for (int index = 0; index < count_; ++index) {
            int place = 0;
            for (int other = 0; other < index; ++other) place += values_[other] <= values_[index];
            for (int other = index + 1; other < count_; ++other) place += values_[other] < values_[index];
            orders_[axis][place] = index;
        }
    }

    /// Parts all three orders, and returns where the second part begins.
    GRIDLIGHT_INLINE int split(int begin, int end) {
        int best_axis = 0, best_middle = (begin + end) / 2;
        float least_cost = INFINITY;
        for (int axis = 0; axis < 3; ++axis) {
            Box box = Box::empty();
            for (int middle = end - 1; middle > begin; --middle) {
                box = merged(box, box_at(axis, middle));
                values_[middle] = ruler_.area(box) * static_cast<float>(end - middle);
            }
            box = Box::empty();
            for (int middle = begin + 1; middle < end; ++middle) {
                box = merged(box, box_at(axis, middle - 1));
                const float cost = fmaf(ruler_.area(box), static_cast<float>(middle - begin), values_[middle]);
                if (cost > least_cost || (cost == least_cost && 2 * middle > begin + end)) continue;
                least_cost = cost;
                best_axis = axis;
                best_middle = middle;
            }
        }
        std::uint32_t in_first = 0;
        for (int place = begin; place < best_middle; ++place) in_first |= 1U << orders_[best_axis][place];
        for (std::uint8_t* order : orders_) partition(order, begin, end, in_first);
        return best_middle;
    }

    GRIDLIGHT_INLINE static void partition(std::uint8_t* order, int begin, int end, std::uint32_t in_first) {
        std::uint8_t second[most_swept];
        int kept = begin, moved = 0;
        for (int place = begin; place < end; ++place) {
            const std::uint8_t index = order[place];
            const int is_first = in_first >> index & 1;
            order[kept] = second[moved] = index;
            kept += is_first;
            moved += 1 - is_first;
        }
        for (int place = 0; place < moved; ++place) order[kept + place] = second[place];
    }

    const Bounded* references_;
    int count_;
    Ruler ruler_;
    std::uint8_t orders_[3][most_swept];  ///< The references, sorted by their centres along each axis.
    float values_[most_swept];
};

}  // namespace gridlight::bvh
