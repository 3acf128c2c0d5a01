// Counts by brute force in long numbers, and deep places to compare them at.
#pragma once

#include <cstdint>
#include <vector>

#include "gridlight/fractal.h"
#include "support/random.h"

namespace gridlight::test {

std::vector<std::uint32_t> counts_of(const Device& device, const FractalView& view, const FractalOptions& options);

/// Of the pixels whose exact counts a shift by a millionth of a pixel does not change, how many there are and how many
/// have another count.
struct Comparison {
    int stable = 0, wrong = 0;
};
Comparison compare_with_exact(const std::vector<std::uint32_t>& counts, const FractalView& view, Size size, int limit);

/// A view on the set's boundary, with a zoom of 10 to this power, found by zooming in at random.
FractalView wander(Random& random, int zoom_digits);

}  // namespace gridlight::test
