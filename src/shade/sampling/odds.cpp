#include "shade/sampling/odds.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace gridlight::shade {
namespace {

double counted(float weight) {
    return weight > 0 ? std::min(weight, std::numeric_limits<float>::max()) : 0;
}

void fill_guide(std::span<Odds> odds) {
    const auto count = static_cast<std::int32_t>(odds.size());
    // A number within a step of a slice's end may be rounded into the slice beside it.
    std::int32_t first = 0, last = 0;
    for (std::int32_t slice = 0; slice < count; ++slice) {
        const double from = std::max(static_cast<double>(slice) / count - random_step, 0.0);
        const double to = std::min(static_cast<double>(slice + 1) / count + random_step, 1.0);
        while (odds[first].to <= from) ++first;
        while (odds[last].to < to) ++last;
        odds[slice].first_in_slice = first;
        odds[slice].last_in_slice = last;
    }
}

}  // namespace

double make_odds(std::span<const float> weights, std::span<Odds> odds) {
    double total = 0, sum = 0;
    for (const float weight : weights) total += counted(weight);
    float from = 0;
    for (std::size_t index = 0; index < weights.size(); ++index) {
        sum += counted(weights[index]);
        const float to = total > 0 ? static_cast<float>(std::rint(sum / total / random_step)) * random_step : 1;
        odds[index] = {from, to};
        from = to;
    }
    fill_guide(odds);
    return total;
}

}  // namespace gridlight::shade
