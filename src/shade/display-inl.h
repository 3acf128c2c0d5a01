// Lane code: from light to the codes of a screen.

/// Khronos PBR Neutral.
GRIDLIGHT_LANES Float3 neutral_tones(const Float3& light) {
    constexpr float reflectance = 0.04F, knee = 0.8F - reflectance, headroom = 1 - knee, desaturation = 0.15F;
    const Float least = lesser(least_of(light), 2 * reflectance);
    const Float3 color = light - grey(least - least * least * (1 / (4 * reflectance)));
    const Float peak = greatest_of(color);
    if (!any(peak > knee)) return color;
    const Float new_peak = 1.0F - headroom * headroom / (peak + (headroom - knee));
    const Float whitening = 1.0F - 1.0F / mul_add(desaturation, peak - new_peak, 1.0F);
    return select(peak > knee, mix(color * (new_peak / peak), grey(new_peak), whitening), color);
}

/// The sigmoid of Sobotka's AgX over 16.5 stops, by Wrensch's polynomial (2023).
GRIDLIGHT_LANES Float agx_curve(Float light) {
    constexpr float darkest = -12.47393F, brightest = 4.026069F;
    const Float x = saturate((binary_log(greater(light, 0x1p-20F)) - darkest) * (1 / (brightest - darkest)));
    Float curve = mul_add(x, 15.5F, -40.14F);
    curve = mul_add(curve, x, 31.96F);
    curve = mul_add(curve, x, -6.868F);
    curve = mul_add(curve, x, 0.4298F);
    curve = mul_add(curve, x, 0.1191F);
    return mul_add(curve, x, -0.00232F);
}

GRIDLIGHT_LANES Float3 agx_tones(const Float3& light) {
    const Mat3 inset(0.84247906F, 0.04232824F, 0.04237565F, 0.0784336F, 0.87846864F, 0.0784336F, 0.07922375F,
                     0.07916613F, 0.87914297F);
    const Mat3 outset(1.196879F, -0.05289685F, -0.05297164F, -0.09802088F, 1.1519031F, -0.09804345F, -0.09902974F,
                      -0.09896118F, 1.1510737F);
    constexpr float gamma = 2.2F;
    const Float3 inside = inset * light;
    const Float3 shown = outset * Float3{agx_curve(inside.x), agx_curve(inside.y), agx_curve(inside.z)};
    return {power(shown.x, gamma), power(shown.y, gamma), power(shown.z, gamma)};
}

/// Linear, from 0 to 1.
GRIDLIGHT_LANES Float3 tone_mapped(const Float3& light, ToneMap tone_map) {
    Float3 color = light;
    if (tone_map == ToneMap::neutral) color = neutral_tones(light);
    if (tone_map == ToneMap::agx) color = agx_tones(light);
    return {saturate(color.x), saturate(color.y), saturate(color.z)};
}
