// The GPU back end. Four kernels, each begun while the one before it ends:
//
//   select     clears the keys, and lists the pieces that are in view;
//   geometry   transforms their triangles, draws the small ones a thread each, and queues the rest;
//   scan       clips those and draws them a warp each, row by row, but lists the large ones in bins;
//   tiles      draws each bin's triangles a block to a tile, leaving out those that another hides.
//
// Every list has a fixed size. Pieces are taken a listful at a time; when another list is full, its reader takes a
// slower path that does not need it.
#pragma once

#include <cstdint>

#include "gridlight/buffer.h"
#include "raster/cluster.h"
#include "raster/draw.h"
#include "raster/scan_triangle.h"

namespace gridlight::raster::cuda {

struct Counters {
    /// Like a bin's count, these go on past their list's capacity, which is how a reader knows that it was full.
    unsigned long long queued, large;
    /// The pieces that face the camera, and those that face away. Zero between frames.
    std::uint32_t selected[2];
};

struct alignas(16) Piece {
    const Cluster* cluster;  ///< Null for a run.
    std::uint32_t draw;
    std::uint32_t detail;  ///< A run's number, or a cluster's Placing.

    GRIDLIGHT_INLINE bool needs_no_clipping() const { return detail == static_cast<std::uint32_t>(Placing::unclipped); }
};

/// The lists between the kernels.
struct Lists {
    static constexpr Size bin_size{128, 128};
    static constexpr std::uint32_t bin_capacity = 1024;

    Counters* counters;
    Piece* pieces;
    std::uint32_t piece_capacity;  ///< For each side.
    Location* queue;
    std::uint32_t queue_capacity;
    ScanTriangle* large;
    std::uint32_t large_capacity;
    std::uint32_t* bin_counts;
    std::uint32_t* bin_entries;  ///< Indices into `large`.
    Size bins;                   ///< Columns and rows of them in one view. None, if no triangle can be large.

    GRIDLIGHT_INLINE Piece* pieces_of(int side) const { return pieces + side * piece_capacity; }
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
    /// For as many pieces as the list holds. The call for the first ones also clears.
    void launch_select(const DrawTables& tables, Target target, const Lists& lists, std::int64_t first_piece) const;

    Device device_;
    bool overlaps_kernels_ = false;
    Buffer<Counters> counters_;
    Buffer<Piece> pieces_;
    Buffer<Location> queue_;
    Buffer<ScanTriangle> large_;
    Buffer<std::uint32_t> bin_counts_, bin_entries_;
};

}  // namespace gridlight::raster::cuda
