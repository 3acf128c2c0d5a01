// The peer: OpenGL through EGL, drawing a workload to a depth buffer and a buffer of triangle ids.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gridlight/device.h"
#include "raster/workloads.h"

namespace gridlight::bench {

struct OpenGlRun {
    std::string renderer;
    double milliseconds = 0;
    std::vector<std::uint32_t> ids;  ///< Laid out as hits are, with Hit::no_id where there is none.
};

/// On the same GPU for a CUDA device, and with llvmpipe for the CPU. Throws Unavailable if there is no such driver.
OpenGlRun run_opengl(const Device& device, const RasterWorkload& workload);

}  // namespace gridlight::bench
