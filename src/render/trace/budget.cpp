#include "render/trace/budget.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "render/display.h"

namespace gridlight::trace {
namespace {

constexpr double seconds_between_reports = 0.25;
/// A short step is a poor measure of a long one.
constexpr int most_growth = 8;

}  // namespace

void check(const TraceOptions& options) {
    if (options.samples && (*options.samples < 1 || *options.samples > max_traced_samples)) {
        throw Error(fmt::format("{} samples a pixel are not from 1 to {}", *options.samples, max_traced_samples));
    }
    if (options.seconds && !(*options.seconds >= 0 && std::isfinite(*options.seconds))) {
        throw Error(fmt::format("a time of {} seconds is negative or not finite", *options.seconds));
    }
    if (options.bounces < 0 || options.bounces > max_bounces) {
        throw Error(fmt::format("{} bounces are not from 0 to {}", options.bounces, max_bounces));
    }
    render::display_of(options.background, options.tone_map, options.exposure);
}

Budget::Budget(const TraceOptions& options, int tile_count) : options_(options), tile_count_(tile_count) {}

double Budget::elapsed() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Budget::spend_on_tile(int batch, const std::function<void(int)>& add_samples) {
    const int wanted = options_.samples.value_or(options_.seconds ? max_traced_samples : default_traced_samples);
    if (!options_.seconds && !options_.on_progress) return add_samples(wanted);

    const double begin = elapsed();
    const double time =
        (options_.seconds.value_or(std::numeric_limits<double>::infinity()) - begin) / (tile_count_ - tile_);
    int done = 0;
    for (int step = options_.seconds || is_stopped_ ? 1 : std::clamp(batch, 1, wanted); step > 0;) {
        // Waves take a power of two of samples.
        step = static_cast<int>(std::bit_floor(static_cast<unsigned>(step)));
        const double before = elapsed();
        add_samples(step);
        done += step;
        const double now = elapsed(), used = now - begin;
        const double share = used < time ? std::max(static_cast<double>(done) / wanted, used / time) : 1;
        if (options_.on_progress && !is_stopped_)
            is_stopped_ = !options_.on_progress({done, (tile_ + share) / tile_count_});
        if (is_stopped_ || used >= time) break;
        const double per_second = step / (now - before);
        step =
            static_cast<int>(std::min({std::max(seconds_between_reports * per_second, 1.0), (time - used) * per_second,
                                       static_cast<double>(step) * most_growth, static_cast<double>(wanted - done)}));
    }
    ++tile_;
}

}  // namespace gridlight::trace
