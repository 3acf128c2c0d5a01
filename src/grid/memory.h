// Refusing work that cannot fit, before any of it is allocated.
#pragma once

#include <string_view>

#include "gridlight/device.h"

namespace gridlight {

/// Throws an Error that names `purpose` unless the device has `bytes` free.
void require_memory(const Device& device, double bytes, std::string_view purpose);

}  // namespace gridlight
