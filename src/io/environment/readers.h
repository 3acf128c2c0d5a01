// The readers of environment maps. Each returns the values that its file holds, with row 0 at the top.
#pragma once

#include <cstdint>
#include <string_view>

#include "gridlight/light.h"

namespace gridlight::io {

Environment read_radiance(std::string_view bytes);
Environment read_exr(std::string_view bytes);

/// Throws unless a map may have this size.
Size checked_map_size(std::int64_t width, std::int64_t height);

}  // namespace gridlight::io
