// Buffer views that are compressed with meshoptimizer.
#pragma once

#include <string>
#include <string_view>

#include "io/json.h"

namespace gridlight::io::gltf {

/// Decompresses and unfilters `compressed`, as the view's `extension` object describes it.
std::string decode_meshopt(const Json& extension, std::string_view compressed);

}  // namespace gridlight::io::gltf
