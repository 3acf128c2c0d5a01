// The samples are a rank-1 lattice (Dammertz and Keller, 2008). Four of them make the rotated grid of graphics cards.
#include "render/sample_pattern.h"

#include <algorithm>
#include <numeric>
#include <span>

#include "grid/shapes.h"

namespace gridlight::render {
namespace {

/// The step for which the lattice (i, step * i) modulo `modulus` has the widest spacing.
int best_step(int modulus) {
    const auto wrapped = [&](int value) { return std::min(value % modulus, modulus - value % modulus); };
    int best = 1, widest = 0;
    for (int step = 1; 2 * step < modulus; ++step) {
        if (std::gcd(step, modulus) != 1) continue;
        int spacing = modulus * modulus;
        for (int x = 1; 2 * x < modulus; ++x)
            spacing = std::min(spacing, x * x + wrapped(step * x) * wrapped(step * x));
        if (spacing > widest) best = step;
        widest = std::max(widest, spacing);
    }
    return best;
}

/// An odd count has the lattice's origin at the pixel's centre. An even one has it in the corner, and leaves it out.
std::vector<Vec2> lattice(int count) {
    const int modulus = count | 1, step = best_step(modulus), origin = count % 2 == 1 ? count / 2 : count;
    std::vector<Vec2> samples(count);
    for (int x = 0; x < count; ++x) {
        const int y = (step * (x - origin + modulus) + origin) % modulus;
        samples[x] = (Vec2(x, y) + 0.5F) / static_cast<float>(count);
    }
    return samples;
}

void divide(std::span<Vec2> samples, std::int64_t per_round, int axis, std::vector<std::vector<Vec2>>& rounds) {
    const std::int64_t first_half = divide_up(std::ssize(samples), per_round) / 2 * per_round;
    if (first_half == 0) {
        rounds.emplace_back(samples.begin(), samples.end());
        return;
    }
    std::ranges::sort(samples, {}, [axis](Vec2 sample) { return sample[axis]; });
    divide(samples.first(first_half), per_round, 1 - axis, rounds);
    divide(samples.subspan(first_half), per_round, 1 - axis, rounds);
}

}  // namespace

std::vector<std::vector<Vec2>> sample_rounds(int count) {
    std::vector<Vec2> samples = lattice(count);
    std::vector<std::vector<Vec2>> rounds;
    divide(samples, divide_up(count, divide_up(count, round_samples)), 0, rounds);
    return rounds;
}

}  // namespace gridlight::render
