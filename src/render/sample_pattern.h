// Where a pixel's samples lie.
#pragma once

#include <vector>

#include "gridlight/math.h"

namespace gridlight::render {

/// Samples are drawn and shaded in rounds of at most this many.
constexpr int round_samples = 4;

/// The samples of each round, from the pixel's top-left corner. No round is longer than the first, and each is compact.
/// Every sample has a column and a row of its own in a grid of `count` by `count`, and their mean is the pixel's
/// centre.
std::vector<std::vector<Vec2>> sample_rounds(int count);

}  // namespace gridlight::render
