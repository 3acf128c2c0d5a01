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
constexpr int quiet_growth = 16, enough_escapes = 100, limit_for_cracks = 1 << 18;
/// A finer lattice comes nearer to the set, and finds higher counts.
constexpr int headroom = 4;
constexpr int trapped = max_iterations + 1;

/// What has become of the samples by some limit.
struct Tally {
    static constexpr int outliers_in = 500;

    int open, escaped;
    int high_count = 0;  ///< The greatest of those that escaped, but for outliers.

    Tally(std::vector<std::uint32_t> counts, std::uint32_t limit)
        : open(static_cast<int>(std::ranges::count(counts, limit))) {
        std::erase_if(counts, [&](std::uint32_t count) { return count >= limit; });
        std::ranges::sort(counts, std::greater());
        escaped = static_cast<int>(counts.size());
        if (escaped > 0) high_count = static_cast<int>(counts[escaped / outliers_in]);
    }

    bool is_settled() const { return open <= survey_size.area() / outliers_in; }

    /// Where few escape and nearly all are trapped, cracks may lie between the samples, and a high limit costs little.
    int resolving_limit(int for_cracks) const {
        const bool may_have_cracks = escaped < enough_escapes && open < survey_size.area() / 20;
        return std::max<int>(may_have_cracks ? for_cracks : least_limit,
                             std::bit_ceil<unsigned>(headroom * high_count));
    }
};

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
    for (int limit = least_limit;; limit *= limit_growth) {
        iterator_.report(FractalProgress::Stage::survey, std::log2(limit) / std::log2(greatest_limit * limit_growth));
        const Tally tally(sample<std::uint32_t>(limit, trapped), limit);
        if (tally.is_settled()) return tally.resolving_limit(std::max(limit * headroom, limit_for_cracks));
        // Counts vary continuously, so what is still open long after the last escapes is inside, and slow to settle.
        if (tally.escaped >= enough_escapes && tally.high_count <= limit / quiet_growth)
            return tally.resolving_limit(limit_for_cracks);
        if (limit < greatest_limit) continue;
        if (on_warning) {
            on_warning(
                fmt::format("{:.1f}% of the view has neither escaped nor settled into a cycle after {} iterations, "
                            "and is shown as inside the set",
                            100.0 * tally.open / survey_size.area(), limit));
        }
        return std::min(tally.resolving_limit(limit_for_cracks), limit);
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
