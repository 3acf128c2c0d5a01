// Lane code: from the light of a pixel's samples to the colour of the picture.

using namespace render;

/// What shows where a surface tints the background. A transparent one counts as a white page. Neither is exposed, so
/// this light undoes the gain.
GRIDLIGHT_LANES Float3 tinted_background(const Display& display, const Float3& transmittance) {
    const Float3 tint = (transmittance - grey(least_of(transmittance))) * display.inverse_gain;
    return display.background.kind == Background::Kind::color ? tint * in_lanes(display.background.color) : tint;
}

/// A DevelopedPixel in each lane.
struct Developed {
    Float4 linear;
    Int code;
};

/// From 0 to a number whose square is still finite. NaN gives 0.
GRIDLIGHT_LANES Float within_range(Float light) {
    return select(light > 0.0F, lesser(light, 0x1p60F), 0.0F);
}

GRIDLIGHT_LANES Float3 within_range(const Float3& light) {
    return {within_range(light.x), within_range(light.y), within_range(light.z)};
}

/// Only the share of a pixel that surfaces cover is tone-mapped, so that a plain background keeps its colour. Light
/// that is brighter than its share, as a reflection on glass is, takes more of the pixel, with the background there.
GRIDLIGHT_LANES Float3 shown_over_color(const Display& display, const Float3& premultiplied, Float alpha) {
    const Float3 exposed = within_range(premultiplied * display.gain), behind = in_lanes(display.background.color);
    const Float share = greater(alpha, saturate(greatest_of(exposed)));
    const Float3 within = within_range(mul_add(behind, share - alpha, exposed) * (1.0F / share));
    return mix(behind, tone_mapped(within, display.tone_map), share);
}

/// From the sum of the samples' light, and the samples' worth that is covered.
GRIDLIGHT_LANES Developed develop(const Display& display, const Float4& sum, float samples, bool wants_code) {
    Float alpha = select(sum.w < samples, saturate(sum.w / samples), 1.0F);
    Float3 light, shown = grey(0.0F);
    if (display.background.kind == Background::Kind::color) {
        light = within_range(xyz(sum) * (1 / samples));
        if (wants_code) shown = shown_over_color(display, light, alpha);
        light = mul_add(in_lanes(display.background.color), 1.0F - alpha, light);
        alpha = 1.0F;
    } else {
        light = within_range(xyz(sum) * select(sum.w > 0.0F, 1.0F / sum.w, 0.0F));
        if (wants_code) shown = tone_mapped(within_range(light * display.gain), display.tone_map);
    }
    const Float4 linear{light.x, light.y, light.z, alpha};
    if (!wants_code) return {linear, 0};
    return {linear,
            srgb_code(shown.x) | srgb_code(shown.y) << 8 | srgb_code(shown.z) << 16 | nearest_code(alpha) << 24};
}
