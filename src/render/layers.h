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
    static constexpr std::uint32_t columns = 4096;

    std::uint32_t* heads = nullptr;  ///< For each sample; null if the lists are not in use.
    LayerNode* nodes = nullptr;
    std::uint32_t* counts = nullptr;
    std::uint32_t* wanted_rows = nullptr;  ///< 0 as long as every layer has fitted.
    std::uint32_t rows = 0;

    GRIDLIGHT_INLINE void add(raster::Sample sample, Size size, raster::Key key) const {
        // Odd steps, which spread any shape evenly over the columns, and keep a row's nodes together.
        const std::uint32_t column = (sample.x + 157U * sample.y + 1531U * sample.view) % columns;
        std::uint32_t* head = heads + (sample.view * size.area() + sample.y * size.width + sample.x);
#ifdef __CUDA_ARCH__
        const std::uint32_t row = atomicAdd(counts + column, 1), node = row * columns + column;
        if (row >= rows) return static_cast<void>(atomicMax(wanted_rows, row + 1));
        nodes[node] = {key, atomicExch(head, node + 1)};
#else
        const std::uint32_t row = __atomic_fetch_add(counts + column, 1, __ATOMIC_RELAXED),
                            node = row * columns + column;
        if (row >= rows) return want(row + 1);
        nodes[node] = {key, __atomic_exchange_n(head, node + 1, __ATOMIC_RELAXED)};
#endif
    }

    /// The greatest of a list's keys that is below `limit`, or `floor` if that is greater.
    GRIDLIGHT_INLINE raster::Key next_below(std::uint32_t head, raster::Key limit, raster::Key floor) const {
        GRIDLIGHT_KEEP_LOOP
        for (std::uint32_t link = head; link != 0;) {
            const LayerNode node = nodes[link - 1];
            if (node.key < limit && node.key > floor) floor = node.key;
            link = node.next;
        }
        return floor;
    }

private:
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
