// The size of an image and its 8-bit pixel.
#pragma once

#include <cstdint>

#include "gridlight/host_device.h"

namespace gridlight {

/// Width and height in pixels.
struct Size {
    int width = 0;
    int height = 0;

    GRIDLIGHT_HD constexpr std::int64_t area() const { return std::int64_t{width} * height; }
    bool operator==(const Size&) const = default;
};

/// sRGB colour with straight (not premultiplied) linear alpha.
struct alignas(4) Rgba8 {
    std::uint8_t r, g, b, a;

    bool operator==(const Rgba8&) const = default;
};

}  // namespace gridlight
