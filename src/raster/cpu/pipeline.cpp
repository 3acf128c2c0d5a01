// Compiles the CPU back end for each instruction set, and schedules its rounds.
#include "raster/cpu/pipeline.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <span>
#include <tuple>

#include "grid/shapes.h"
#include "gridlight/detail/dispatch.h"
#include "raster/assemble.h"
#include "raster/cluster.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/cpu/pipeline.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridlight::HWY_NAMESPACE {
#include "grid/lanes/simd-inl.h"

#include "raster/lane_math-inl.h"
}  // namespace gridlight::HWY_NAMESPACE

namespace gridlight::raster::cpu::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
namespace simd = gridlight::HWY_NAMESPACE;
#include "raster/cpu/band-inl.h"
#include "raster/cpu/geometry-inl.h"
}  // namespace gridlight::raster::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridlight::raster::cpu {

HWY_EXPORT(draw_pieces);
HWY_EXPORT(draw_bands);

namespace {

/// A round ends when each worker has listed this many triangles, which take 3 MB.
constexpr std::size_t round_triangles = 1 << 15;
/// Threads take this many pieces at a time, or fewer if each would get less than this many turns.
constexpr std::int64_t most_pieces_per_turn = 64;
constexpr std::int64_t least_turns = 8;
constexpr std::int64_t keys_per_clearing_task = 1 << 14;

void clear(const Device& device, Key* keys, std::int64_t count) {
    detail::split_into_tiles(device, {count}, {keys_per_clearing_task},
                             [&](Index origin, Shape size) { std::memset(keys + origin.x, 0, size.x * sizeof(Key)); });
}

/// Takes pieces from `next_piece` on, until there are no more or the workers' lists are full.
void run_geometry(const Device& device, const Job& job, bool takes_away_side, std::atomic<std::int64_t>& next_piece,
                  std::span<Worker> workers) {
    const std::int64_t pieces = job.tables.total.pieces;
    const std::int64_t turn =
        std::clamp<std::int64_t>(pieces / std::ssize(workers) / least_turns, 1, most_pieces_per_turn);
    detail::split_among_threads(device, std::ssize(workers), [&](std::int64_t begin, std::int64_t end) {
        for (Worker& worker : workers.subspan(begin, end - begin)) {
            while (worker.triangles.size() < round_triangles) {
                const std::int64_t first = next_piece.fetch_add(turn, std::memory_order_relaxed);
                if (first >= pieces) return;
                HWY_DYNAMIC_DISPATCH(draw_pieces)(job, first, std::min(first + turn, pieces), takes_away_side, worker);
            }
        }
    });
}

void run_bands(const Device& device, const Job& job, std::int64_t band_count, std::span<Worker> workers) {
    if (std::ranges::all_of(workers, [](const Worker& worker) { return worker.triangles.empty(); })) return;
    detail::split_among_threads(device, band_count, [&](std::int64_t begin, std::int64_t end) {
        HWY_DYNAMIC_DISPATCH(draw_bands)(job, begin, end, workers);
    });
    for (Worker& worker : workers) worker.triangles.clear();
}

}  // namespace

void Pipeline::run(const DrawTables& tables, Target target, const AnyFilter* filter) {
    const Job job{tables, target, filter, static_cast<int>(divide_up(target.size.height, band_height))};
    const std::int64_t band_count = std::int64_t{job.bands_per_view} * tables.view_count;
    // They are given back at the end, so an exception leaves no half-filled lists behind.
    std::vector<Worker> workers = std::move(workers_);
    workers.resize(device_.processors());
    for (Worker& worker : workers) worker.bands.resize(band_count);
    clear(device_, target.keys, target.size.area() * tables.view_count);

    // Pieces that face the camera come first, so that they can hide the others.
    for (const bool takes_away_side : {false, true}) {
        for (std::atomic<std::int64_t> next_piece = 0; next_piece < tables.total.pieces;) {
            run_geometry(device_, job, takes_away_side, next_piece, workers);
            run_bands(device_, job, band_count, workers);
        }
    }
    workers_ = std::move(workers);
}

}  // namespace gridlight::raster::cpu
#endif
