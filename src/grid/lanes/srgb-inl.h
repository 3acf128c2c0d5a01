// Lane code: the bytes of an Rgba8.

GRIDLIGHT_LANES Int nearest_code(Float share) {
    return round_to_int(saturate(share) * 255.0F);
}

/// IEC 61966-2-1.
GRIDLIGHT_LANES Int srgb_code(Float light) {
    return nearest_code(select(light > 0.0031308F, mul_add(power(light, 1 / 2.4F), 1.055F, -0.055F), light * 12.92F));
}
