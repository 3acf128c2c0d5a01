// Lists to choose from at random.
#pragma once

#include <span>

#include "shade/sampling/tables.h"

namespace gridlight::shade {

/// Fills `odds` with a chance for each weight, in proportion, and returns the sum of the weights. A weight that is not
/// a positive number counts as 0. If all do, the first item is certain.
double make_odds(std::span<const float> weights, std::span<Odds> odds);

}  // namespace gridlight::shade
