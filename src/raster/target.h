// The visibility buffer that every path draws into, and the filters that may reject a sample before it is written.
#pragma once

#include <cstdint>

#include "gridlight/rasterizer.h"
#include "raster/screen.h"

namespace gridlight::raster {

/// Hit::key. A sample keeps the greatest key offered to it, so the order of drawing has no effect.
using Key = std::uint64_t;

GRIDLIGHT_INLINE std::uint32_t bits_of(float nearness) {
    return static_cast<std::uint32_t>(signed_bits_of(nearness));
}

GRIDLIGHT_INLINE Key make_key(float nearness, std::uint32_t id) {
    return Key{bits_of(nearness)} << 32 | ~id;
}

struct Target {
    Key* keys;
    Size size;

    GRIDLIGHT_INLINE Key* image(int view) const {
        return keys + std::size_t{static_cast<std::uint32_t>(view)} *
                          static_cast<std::uint32_t>(size.area());  // One 32-bit product.
    }
};

struct Sample {
    int view, x, y;
};

// A filter has three members:
//   keeps(sample, key)   whether this triangle may be written at this sample; an alpha test goes here.
//   is_solid(view, id)   whether keeps() is true all over this triangle, so that it may hide what lies behind it.
//   is_slow              whether keeps() takes long for a triangle that is not solid.

struct KeepAll {
    static constexpr bool is_slow = false;

    GRIDLIGHT_INLINE bool keeps(Sample /*sample*/, Key /*key*/) const { return true; }
    GRIDLIGHT_INLINE bool is_solid(int /*view*/, std::uint32_t /*id*/) const { return true; }
};

/// Depth peeling (Everitt, 2001): keeps what lies behind an earlier layer.
struct KeepBehind {
    static constexpr bool is_slow = false;

    const Hit* front;
    Size size;

    GRIDLIGHT_INLINE bool keeps(Sample sample, Key key) const {
        return key < front[sample.view * size.area() + sample.y * size.width + sample.x].key;
    }
    GRIDLIGHT_INLINE bool is_solid(int /*view*/, std::uint32_t /*id*/) const { return false; }
};

}  // namespace gridlight::raster
