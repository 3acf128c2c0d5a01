// How either renderer turns a pixel's light into its colour.
#pragma once

#include <cstdint>

#include "gridlight/display.h"
#include "gridlight/frame.h"

namespace gridlight::render {

struct Display {
    Background background;
    ToneMap tone_map;
    float gain, inverse_gain;
};

/// Throws if the exposure or the background's colour is out of range.
Display display_of(const Background& background, ToneMap tone_map, float exposure);

struct DevelopedPixel {
    Vec4 linear;
    std::int32_t code;  ///< The bytes of an Rgba8.

    GRIDLIGHT_INLINE Rgba8 color() const {
        const auto byte = [&](int index) { return static_cast<std::uint8_t>(code >> 8 * index); };
        return {byte(0), byte(1), byte(2), byte(3)};
    }
};

/// The kinds of pass that a target has memory for.
struct Wanted {
    bool color = false, geometry = false;
};

/// Throws unless each of the target's passes is empty or has this many pixels.
Wanted wanted_by(FrameView target, std::size_t pixel_count);

inline bool is_color(Pass pass) {
    return pass == Pass::color || pass == Pass::linear_color;
}

}  // namespace gridlight::render
