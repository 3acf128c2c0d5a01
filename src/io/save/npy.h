// For arrays that are written a part at a time.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gridlight::io {

/// What comes before the row-major values of a NumPy type, such as "<f4".
std::string npy_header(std::string_view type, const std::vector<std::int64_t>& shape);

}  // namespace gridlight::io
