// The GPU back end. Four kernels, each begun while the one before it ends:
//
//   clear      zeroes the keys and the counters;
//   geometry   transforms every triangle, draws the small ones a thread each, and queues the rest;
//   scan       clips those and draws them a warp each, row by row, but lists the large ones in bins;
//   tiles      draws each bin's triangles a block to a tile, leaving out those that another hides.
//
// Every list has a fixed size. When one is full, its reader takes a slower path that needs no list.
#pragma once

#include <cstdint>

#include "gridlight/buffer.h"
#include "raster/draw.h"
#include "raster/scan_triangle.h"

namespace gridlight::raster::cuda {

/// Neither this nor a bin's count stops at its list's capacity, which is how a reader knows that the list was full.
struct Counters {
    unsigned long long queued, large;
};

/// The lists between the kernels.
struct Lists {
    static constexpr Size bin_size{128, 128};
    static constexpr std::uint32_t bin_capacity = 1024;

    Counters* counters;
    Location* queue;
    std::uint32_t queue_capacity;
    ScanTriangle* large;
    std::uint32_t large_capacity;
    std::uint32_t* bin_counts;
    std::uint32_t* bin_entries;  ///< Indices into `large`.
    Size bins;                   ///< Columns and rows of them in one view. None, if no triangle can be large.

    GRIDLIGHT_INLINE std::int64_t bin_index(int view, int column, int row) const {
        return view * bins.area() + row * bins.width + column;
    }
};

class Pipeline {
public:
    explicit Pipeline(const Device& device);

    /// Defined in pipeline.cuh, which a layer with a filter of its own includes.
    template <class Filter>
    void draw(const DrawTables& tables, Target target, const Filter& filter);

private:
    /// Grows the scratch memory as the tables need.
    Lists lists_for(const DrawTables& tables);

    Device device_;
    bool overlaps_kernels_ = false;
    Buffer<Counters> counters_;
    Buffer<Location> queue_;
    Buffer<ScanTriangle> large_;
    Buffer<std::uint32_t> bin_counts_, bin_entries_;
};

}  // namespace gridlight::raster::cuda
