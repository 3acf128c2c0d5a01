// How direct iteration is cut up. Tiles, and then their patches, are settled whole where a proof allows. Pixels of the
// other patches get a short run, and those that outlast it are queued for long runs.
#pragma once

#include "fractal/jobs.h"
#include "grid/shapes.h"

namespace gridlight::fractal {

constexpr int tile_side = 32;
constexpr int patch_width = 8, patch_height = 4;
constexpr int patch_pixels = patch_width * patch_height;
constexpr int patches_across = tile_side / patch_width, tile_patches = tile_side * tile_side / patch_pixels;

/// The index at which proofs and short runs end, if there are long runs. Otherwise they go on to the limit.
constexpr int short_run_end = 32;

/// A long run is tested once in this many steps.
constexpr int stride_steps = 32;

GRIDLIGHT_HD constexpr bool has_long_runs(int limit) {
    constexpr int longest_short_run = 128;
    return limit > longest_short_run;
}

GRIDLIGHT_HD constexpr int short_run_end_for(int limit) {
    return has_long_runs(limit) ? short_run_end : limit;
}

/// The scratch memory of one job.
struct DirectWork {
    int tiles_across, tile_count;
    std::int32_t* verdicts;  ///< One for each tile.
    /// The pixels that need long runs, each as its row above `column_bits` of its column.
    std::int32_t* queue;
    int column_bits;
    struct Counters {
        int queued, taken;
    }* counters;
};

}  // namespace gridlight::fractal
