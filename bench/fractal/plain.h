// The plain loop, one pixel at a time.
#pragma once

#include <cstdint>
#include <span>

#include "gridlight/fractal.h"
#include "gridlight/launch.h"

namespace gridlight::bench {

/// A thread for each pixel in blocks of that shape on a GPU, and one scalar loop on the CPU.
void count_plainly(const Device& device, const FractalView& view, const FractalOptions& options,
                   std::span<std::uint32_t> counts, Shape block);

}  // namespace gridlight::bench
