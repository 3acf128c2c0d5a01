#include "render/display.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "raster/checks.h"

namespace gridlight::render {

Display display_of(const Background& background, ToneMap tone_map, float exposure) {
    constexpr float most_stops = 64;
    if (!(std::abs(exposure) <= most_stops)) {
        throw Error(fmt::format("an exposure of {0} stops is not from -{1} to {1}", exposure, most_stops));
    }
    const Vec3 color = background.color;
    if (!(std::min({color.x, color.y, color.z}) >= 0 && std::isfinite(double{color.x} + color.y + color.z))) {
        throw Error(fmt::format("the background {},{},{} is negative or not finite", color.x, color.y, color.z));
    }
    return {background, tone_map, std::exp2(exposure), std::exp2(-exposure)};
}

Wanted wanted_by(FrameView target, std::size_t pixel_count) {
    Wanted wanted;
    target.for_each_pass([&](Pass pass, const char* name, auto pixels) {
        raster::check_optional_count(name, pixels.size(), pixel_count);
        (is_color(pass) ? wanted.color : wanted.geometry) |= !pixels.empty();
    });
    return wanted;
}

}  // namespace gridlight::render
