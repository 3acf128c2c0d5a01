// The plain way: every edge of A against every edge of B at every offset. It cannot see one inside the other.
#pragma once

#include "gridlight/relate.h"

namespace gridlight::bench {

/// Times it with a thread for each such test, and with one for each edge of B and offset, and returns the faster.
/// Throws if it contradicts the relations.
double edge_pairs_milliseconds(const Device& device, const Polygon& a, const Polygon& b, std::span<const DVec2> offsets,
                               std::span<const Relation> relations);

}  // namespace gridlight::bench
