// The values that options take. Each parser throws an Error that says what it expects.
#pragma once

#include <string_view>

#include "gridlight/launch.h"
#include "gridlight/math.h"
#include "gridlight/pixel.h"

namespace gridlight::cli {

/// "1920x1080"
Size parse_size(std::string_view text);
/// "100", "64x64" or "57x611x113"
Extent parse_extent(std::string_view text);
Shape parse_shape(std::string_view text);
/// "1,2.5,-3"
DVec3 parse_point(std::string_view text);
/// Degrees, between 0 and 180.
double parse_fov(std::string_view text);
/// Checks the form of a device's name, and not whether the device is there.
std::string parse_device(std::string_view text);

}  // namespace gridlight::cli
