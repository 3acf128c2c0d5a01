#include "fractal/survey.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace gridlight::fractal {
namespace {

/// Even sides keep the samples off the centre and the real axis, which are often special.
constexpr Size survey_size{96, 54};

constexpr int least_limit = 1 << 10, greatest_limit = 1 << 24, limit_growth = 4;

Lattice coarse_lattice(FractalView view, Size size) {
    view.aspect = view.aspect.value_or(static_cast<double>(size.width) / size.height);
    return {view, survey_size};
}

/// The mean of the sorted values between two shares of their number. Unlike a quantile, it does not jump during a zoom.
double mean_between(const std::vector<double>& sorted, double from, double to) {
    const auto size = static_cast<double>(sorted.size());
    const auto first = sorted.begin() + static_cast<std::ptrdiff_t>(from * size);
    const auto end = sorted.begin() + static_cast<std::ptrdiff_t>(std::ceil(to * size));
    return std::accumulate(first, end, 0.0) / static_cast<double>(end - first);
}

}  // namespace

Survey::Survey(Iterator& iterator, FractalView view, const FractalOptions& options)
    : iterator_(iterator),
      lattice_(coarse_lattice(std::move(view), options.size)),
      precision_(lattice_.choose(options.precision, Tolerance::pictures)) {
    // A float's rounding hides slow cycles.
    if (precision_ == Precision::float32) precision_ = Precision::float64;
}

template <class Sample>
std::vector<Sample> Survey::sample(int limit, int trapped_count) const {
    Buffer<Sample> samples(iterator_.device(), survey_size.area());
    iterator_.fill(lattice_, precision_, Rows<Sample>{samples.data(), 0, survey_size.height, limit, trapped_count});
    return samples.download();
}

int Survey::choose_limit(const WarningHandler& on_warning) const {
    // A finer lattice comes nearer to the set, and finds higher counts.
    constexpr double open_share = 0.002;
    constexpr std::uint32_t headroom = 4;
    constexpr int trapped = max_iterations + 1;
    for (int limit = least_limit;; limit *= limit_growth) {
        iterator_.report(FractalProgress::Stage::survey,
                         std::log(limit / least_limit) / std::log(greatest_limit / least_limit * limit_growth));
        std::vector<std::uint32_t> counts = sample<std::uint32_t>(limit, trapped);
        const auto open = static_cast<double>(std::ranges::count(counts, limit)) / static_cast<double>(counts.size());
        if (open > open_share && limit < greatest_limit) continue;
        if (open > open_share && on_warning) {
            on_warning(
                fmt::format("{:.1f}% of the view has neither escaped nor settled into a cycle after {} iterations; "
                            "a higher limit may show more",
                            100 * open, limit));
        }
        std::erase_if(counts, [&](std::uint32_t count) { return count >= static_cast<std::uint32_t>(limit); });
        std::ranges::sort(counts, std::greater());
        const auto outliers = static_cast<std::size_t>(open_share * static_cast<double>(counts.size()));
        const std::uint32_t high = counts.empty() ? 0 : counts[outliers];
        return std::max<int>(least_limit, std::bit_ceil(headroom * high));
    }
}

ColorRange Survey::color_range(int limit) const {
    // The palette starts at the lowest counts, and is two octaves on at those of the upper middle.
    constexpr double lowest = 0.04, upper_middle[] = {0.5, 0.85}, two_octaves = 3, least_spread = 1e-3;
    iterator_.report(FractalProgress::Stage::survey, 1);
    std::vector<double> smooth;
    for (const Escape& escape : sample<Escape>(limit, limit)) {
        if (escape.count < static_cast<std::uint32_t>(limit)) smooth.push_back(escape.count + double{escape.rest});
    }
    if (smooth.empty()) return {};
    std::ranges::sort(smooth);
    const double low = mean_between(smooth, 0, lowest),
                 spread = mean_between(smooth, upper_middle[0], upper_middle[1]) - low;
    const double whole = std::floor(low);
    return {static_cast<int>(whole), static_cast<float>(low - whole),
            static_cast<float>(two_octaves / std::max(spread, least_spread))};
}

}  // namespace gridlight::fractal
