// Counts by brute force in long numbers, and deep places to compare them at.
#pragma once

#include <cstdint>
#include <vector>

#include "gridlight/fractal.h"
#include "support/random.h"

namespace gridlight::test {

std::vector<std::uint32_t> counts_of(const Device& device, const FractalView& view, const FractalOptions& options);

/// Pixels that do not have their exact count are wrong, or unstable if a shift by a millionth of a pixel changes it.
struct Comparison {
    int wrong = 0, unstable = 0;
};
Comparison compare_with_exact(const std::vector<std::uint32_t>& counts, const FractalView& view, Size size, int limit);

/// A view on the set's boundary, with a zoom of 10 to this power, found by zooming in at random.
FractalView wander(Random& random, int zoom_digits);

struct Minibrot {
    FractalView view;  ///< It fills about half the height.
    int period;
};
/// The small copy of the set that has the lowest period in a view.
Minibrot minibrot_in(const FractalView& view);

}  // namespace gridlight::test
