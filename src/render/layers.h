// The see-through surfaces at each sample, as linked lists in one pool (Yang and others, 2010).
#pragma once

#include <cstdint>

#include "gridlight/buffer.h"
#include "raster/target.h"

namespace gridlight::render {

struct alignas(16) LayerNode {
    raster::Key key;
    std::uint32_t next;  ///< Counted from 1; 0 ends the list.
};

struct LayerLists {
    /// Atomics on one address take turns, so the pool has this many columns, each with a counter of its own.
    /// The nodes of one list are whole rows apart, and a power of two would put them all in one set of a cache.
    static constexpr std::uint32_t columns = 4093;

    std::uint32_t* heads = nullptr;  ///< For each sample; null if the lists are not in use.
    LayerNode* nodes = nullptr;
    std::uint32_t* counts = nullptr;
    std::uint32_t* wanted_rows = nullptr;  ///< 0 as long as every layer has fitted.
    std::uint32_t rows = 0;

    GRIDLIGHT_INLINE void add(raster::Sample sample, Size size, raster::Key key) const {
        // These steps spread any shape evenly over the columns, and keep a row's nodes together.
        const std::uint32_t column = (sample.x + 157U * sample.y + 1531U * sample.view) % columns;
        std::uint32_t* head = heads + (sample.view * size.area() + sample.y * size.width + sample.x);
#ifdef __CUDA_ARCH__
        const std::uint32_t row = atomicAdd(counts + column, 1), index = row * columns + column;
        if (row >= rows) return static_cast<void>(atomicMax(wanted_rows, row + 1));
        nodes[index] = {key, atomicExch(head, index + 1)};
#else
        const std::uint32_t row = __atomic_fetch_add(counts + column, 1, __ATOMIC_RELAXED),
                            index = row * columns + column;
        if (row >= rows) return want(row + 1);
        nodes[index] = {key, __atomic_exchange_n(head, index + 1, __ATOMIC_RELAXED)};
#endif
    }

    /// Drops the layers of a list that `solid` hides, puts the rest in order from the nearest, and returns the new
    /// head.
    GRIDLIGHT_INLINE std::uint32_t sorted(std::uint32_t head, raster::Key solid) const {
        std::uint32_t shown = 0, count = 0;
        GRIDLIGHT_KEEP_LOOP
        while (head != 0) {
            const LayerNode layer = node(head);
            if (layer.key > solid) {
                node(head).next = shown;
                shown = head;
                ++count;
            }
            head = layer.next;
        }
        GRIDLIGHT_KEEP_LOOP
        for (std::uint32_t run = 1; run < count; run *= 2) shown = merge_runs(shown, run);
        return shown;
    }

    GRIDLIGHT_INLINE LayerNode& node(std::uint32_t link) const { return nodes[link - 1]; }

private:
    /// One pass of a bottom-up merge sort: each two sorted runs of this length become one.
    GRIDLIGHT_INLINE std::uint32_t merge_runs(std::uint32_t left, std::uint32_t run) const {
        std::uint32_t head = 0, tail = 0;
        while (left != 0) {
            std::uint32_t right = left, left_count = 0, right_count = run;
            for (; left_count < run && right != 0; ++left_count) right = node(right).next;
            while (left_count > 0 || (right_count > 0 && right != 0)) {
                const bool takes_left =
                    left_count > 0 && (right_count == 0 || right == 0 || node(left).key > node(right).key);
                const std::uint32_t taken = takes_left ? left : right;
                if (takes_left) {
                    left = node(left).next;
                    --left_count;
                } else {
                    right = node(right).next;
                    --right_count;
                }
                if (tail != 0) node(tail).next = taken;
                head = head != 0 ? head : taken;
                tail = taken;
            }
            left = right;
        }
        node(tail).next = 0;
        return head;
    }

    void want(std::uint32_t count) const {
        std::uint32_t seen = __atomic_load_n(wanted_rows, __ATOMIC_RELAXED);
        while (seen < count &&
               !__atomic_compare_exchange_n(wanted_rows, &seen, count, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
        }
    }
};

class LayerPool {
public:
    explicit LayerPool(const Device& device) : heads_(device), nodes_(device), counts_(device), wanted_rows_(device) {}

    /// Empty lists for so many samples. The first of a frame also forget that those of the last did not fit.
    LayerLists empty_lists(std::int64_t samples, bool starts_frame);

    /// Waits for the frame. If its layers did not fit, this makes room for them and returns true.
    bool grow_if_overflowed();

private:
    void make_room(std::int64_t rows);

    Buffer<std::uint32_t> heads_;
    Buffer<LayerNode> nodes_;
    Buffer<std::uint32_t> counts_, wanted_rows_;
};

}  // namespace gridlight::render
