// The rasterised renderer's shading for one lane, on the CPU and the GPU.
#pragma once

#include "raster/fragment.h"
#include "render/jobs.h"
#include "render/pixels.h"

namespace gridlight::scalar {
#include "render/shading-inl.h"
}
