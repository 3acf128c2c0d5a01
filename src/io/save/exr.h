// Writing OpenEXR images of 32-bit channels.
#pragma once

#include <string>
#include <vector>

#include "gridlight/save.h"

namespace gridlight::io {

/// One value of each pixel of a row-major image.
struct ExrChannel {
    std::string name;
    const void* first = nullptr;
    int stride = 1;                ///< From one pixel to the next, in values.
    bool is_integer = false;       ///< The bits go into a UINT channel as they are. Otherwise they are floats.
    const float* alpha = nullptr;  ///< If given, each float is multiplied by this one, which has the same stride.
};

/// Compresses losslessly, on all cores. The bytes do not depend on their number.
void write_exr(OutputFile& file, std::vector<ExrChannel> channels, Size size);

}  // namespace gridlight::io
