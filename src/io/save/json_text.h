// The parts from which JSON tables are written.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace gridlight::io {

/// In quotes and escaped. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(const std::string& text);

/// With one element a line.
std::string json_array(std::size_t count, const std::function<std::string(std::size_t)>& element);

}  // namespace gridlight::io
