// lane_math-inl.h for plain floats, on the CPU and the GPU.
#pragma once

#include "raster/screen.h"

namespace gridlight::scalar {
#include "raster/lane_math-inl.h"
}
