// The step of a launch that the tuner repeats.
#pragma once

#include "gridlight/detail/dispatch.h"

namespace gridlight::detail {

/// Runs the launch in a shape that is known to be possible.
void run_in_shape(const Device& device, const Launch& launch, Shape block);

}  // namespace gridlight::detail
