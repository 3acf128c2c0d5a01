// Between 8-bit sRGB and linear light (IEC 61966-2-1), by tables that every device reads alike.
#pragma once

#include <cmath>
#include <cstdint>

#include "gridlight/math.h"
#include "raster/screen.h"

namespace gridlight::shade {

using raster::saturate;

struct SrgbTables {
    /// Codes are looked up by the square root of the light, along which they are spaced almost evenly. With this many
    /// steps, a code is within 0.54 of the exact value, where rounding alone gives 0.5.
    static constexpr int steps = 4096;

    SrgbTables();

    GRIDLIGHT_INLINE Vec4 decode(Rgba8 pixel) const {
        return {light[pixel.r], light[pixel.g], light[pixel.b], static_cast<float>(pixel.a) * (1.0F / 255)};
    }

    GRIDLIGHT_INLINE Rgba8 encode(const Vec4& color) const {
        const auto nearest = [](float share, int top) {
            return static_cast<int>(share * static_cast<float>(2 * top) + 1) / 2;
        };
        const auto code = [&](float value) { return codes[nearest(sqrtf(saturate(value)), steps)]; };
        return {code(color.x), code(color.y), code(color.z),
                static_cast<std::uint8_t>(nearest(saturate(color.w), 255))};
    }

    float light[256];
    std::uint8_t codes[steps + 1];
};

}  // namespace gridlight::shade
