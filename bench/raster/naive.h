// The plain way to rasterise in compute: one thread for each triangle, which tests every sample of its box.
#pragma once

#include <span>

#include "gridlight/rasterizer.h"

namespace gridlight::bench {

/// For a list with one instance. It shares the rasteriser's snapping, clipping and depth formula and none of its
/// coverage code, so the two agree to the bit if both are right.
void draw_naively(const DrawList& list, std::span<Hit> hits);

}  // namespace gridlight::bench
