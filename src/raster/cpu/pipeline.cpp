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
namespace gridlight::raster::cpu::HWY_NAMESPACE {
#include "raster/cpu/simd_math-inl.h"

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

}  // namespace

void Pipeline::run(const DrawTables& tables, Target target, const AnyFilter* filter) {
    const Job job{tables, target, filter, static_cast<int>(divide_up(target.size.height, band_height))};
    const std::int64_t band_count = std::int64_t{job.bands_per_view} * tables.view_count, pieces = tables.total.pieces;
    // They are given back at the end, so an exception leaves no half-filled lists behind.
    std::vector<Worker> workers = std::move(workers_);
    workers.resize(device_.processors());
    for (Worker& worker : workers) worker.bands.resize(band_count);
    clear(device_, target.keys, target.size.area() * tables.view_count);

    const std::int64_t turn =
        std::clamp<std::int64_t>(pieces / std::ssize(workers) / least_turns, 1, most_pieces_per_turn);
    std::atomic<std::int64_t> next_piece = 0;
    while (next_piece < pieces) {
        detail::split_among_threads(device_, std::ssize(workers), [&](std::int64_t begin, std::int64_t end) {
            for (Worker& worker : std::span(workers).subspan(begin, end - begin)) {
                while (worker.triangles.size() < round_triangles) {
                    const std::int64_t first = next_piece.fetch_add(turn, std::memory_order_relaxed);
                    if (first >= pieces) return;
                    HWY_DYNAMIC_DISPATCH(draw_pieces)(job, first, std::min(first + turn, pieces), worker);
                }
            }
        });
        if (std::ranges::all_of(workers, [](const Worker& worker) { return worker.triangles.empty(); })) break;
        detail::split_among_threads(device_, band_count, [&](std::int64_t begin, std::int64_t end) {
            HWY_DYNAMIC_DISPATCH(draw_bands)(job, begin, end, workers);
        });
        for (Worker& worker : workers) worker.triangles.clear();
    }
    workers_ = std::move(workers);
}

}  // namespace gridlight::raster::cpu
#endif
