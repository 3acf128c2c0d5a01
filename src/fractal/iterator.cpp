#include "fractal/iterator.h"

#include <algorithm>
#include <bit>
#include <future>

#include "fractal/kernels.h"

namespace gridlight::fractal {
namespace {

/// Entries of the queue of long runs: at most 256 MiB.
constexpr int most_queued = 1 << 26;

}  // namespace

Iterator::Iterator(const Device& device, const FractalView& view, const FractalOptions& options)
    : device_(device),
      center_(view.center),
      block_(options.block),
      on_progress_(options.on_progress),
      verdicts_(device),
      queue_(device),
      counters_(device) {
    allow_for(view);
}

void Iterator::allow_for(const FractalView& view) {
    constexpr int finest_side = max_fractal_side * 8;
    static_assert(max_fractal_samples == 8 * 8);
    finest_exponent_ = std::min(finest_exponent_, Lattice(view, {finest_side, finest_side}).spacing_exponent());
}

void Iterator::report(FractalProgress::Stage stage, double share) {
    progress_ = {stage, share};
    if (on_progress_ && !on_progress_(progress_)) throw Interrupted();
}

template <class Job, class... Work>
void Iterator::run(Job job, const Work&... work) {
#if GRIDLIGHT_WITH_CUDA
    if (device_.is_cuda()) return cuda::iterate(device_, job, work..., block_);
#endif
    if (!on_progress_) return cpu::iterate(device_, job, work...);
    // A few pixels can take minutes, so this thread keeps asking while others iterate.
    constexpr std::chrono::milliseconds between_reports(100);
    std::atomic<bool> cancelled = false;
    job.window.cancelled = &cancelled;
    std::future<void> iterating = std::async(std::launch::async, [&] { cpu::iterate(device_, job, work...); });
    try {
        while (iterating.wait_for(between_reports) != std::future_status::ready)
            report(progress_.stage, progress_.share);
    } catch (...) {
        cancelled = true;
        throw;
    }
    iterating.get();
}

void Iterator::prepare(Precision precision, int limit) {
    if (precision != Precision::deep) return;
    if (!orbit_ || orbit_->spacing_exponent() > finest_exponent_) {
        tables_.reset();
        orbit_ = std::make_unique<ReferenceOrbit>(center_, finest_exponent_);
    }
    const FractalProgress before = progress_;
    orbit_->extend(limit, [&](double share) { report(FractalProgress::Stage::reference_orbit, share); });
    progress_ = before;
    if (tables_ && tables_->view().last + 1 == std::ssize(orbit_->points())) return;
    tables_.reset();
    tables_.emplace(device_, orbit_->points(), orbit_->after_last());
}

template <class Number, class Sample>
void Iterator::fill_directly(const Lattice& lattice, const Rows<Sample>& rows) {
    const int width = lattice.size().width;
    const bool queues = has_long_runs(rows.limit);
    const int most_rows = std::min(queues ? most_queued / width : rows.count, max_fractal_side);
    for (int done = 0; done < rows.count; done += most_rows) {
        const Rows<Sample> band{rows.samples + std::int64_t{done} * width, rows.first + done,
                                std::min(most_rows, rows.count - done), rows.limit, rows.trapped_count};
        const Extent tiles = grid_of({width, band.count}, {tile_side, tile_side});
        verdicts_.reserve(tiles.count());
        counters_.reserve(1);
        if (queues) queue_.reserve(std::int64_t{width} * band.count);
        const DirectWork work{static_cast<int>(tiles.x),
                              static_cast<int>(tiles.count()),
                              verdicts_.data(),
                              queue_.data(),
                              static_cast<int>(std::bit_width(static_cast<unsigned>(width - 1))),
                              counters_.data()};
        run(lattice.direct_job<Number>(band), work);
    }
}

template <class Sample>
void Iterator::fill(const Lattice& lattice, Precision precision, const Rows<Sample>& rows) {
    if (precision == Precision::float32) return fill_directly<float>(lattice, rows);
    if (precision == Precision::float64) return fill_directly<double>(lattice, rows);
    prepare(precision, rows.limit);
    run(lattice.deep_job(rows, tables_->view()));  // NOLINT(bugprone-unchecked-optional-access)
}

template void Iterator::fill(const Lattice&, Precision, const Rows<std::uint32_t>&);
template void Iterator::fill(const Lattice&, Precision, const Rows<Escape>&);

}  // namespace gridlight::fractal
