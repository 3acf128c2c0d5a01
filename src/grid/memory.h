// What the library's own code needs to know of a device's memory.
#pragma once

#include <cstddef>
#include <string_view>

#include "gridlight/device.h"

namespace gridlight {

/// Of every Buffer: what cudaMalloc guarantees, and the same on the CPU.
constexpr std::size_t buffer_alignment = 256;

/// Throws an Error that names `purpose` unless the device has `bytes` free.
void require_memory(const Device& device, double bytes, std::string_view purpose);

}  // namespace gridlight
