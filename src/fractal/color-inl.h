// Lane code: from samples to the colours of pixels.

GRIDLIGHT_LANES Float3 palette_color(const ColorJob& job, Int count, Float rest) {
    // Whole numbers are subtracted first, since a float could not hold the fraction of a high count.
    const Float above = (to_float(count - job.base_count) + (rest - job.base_rest)) * job.gain;
    const Float octaves = binary_log(magnitude(above) + 1.0F);
    const Float turns = select(above < 0.0F, -octaves, octaves) * job.turns_an_octave;
    const Float place = saturate(turns - round_down(turns)) * float{palette_size};
    const Int before = lesser(truncate_to_int(place), Int(palette_size - 1));
    return mix(xyz(load(job.palette, before)), xyz(load(job.palette, before + 1)), place - to_float(before));
}

/// Darkens what is within about a pixel of the set, and for a relief, lights the slopes that face the upper left.
GRIDLIGHT_LANES Float3 shaded(const ColorJob& job, const Float3& color, const Float2& distance) {
    constexpr float darkest = 0.12F, octaves_to_darkest = 9, level = 0.82F, depth_of_relief = 0.45F;
    constexpr float own_sheen = 0.15F, white_sheen = 0.03F;
    constexpr float flat_beyond = 0.08F;  // Of the picture's width.
    if (job.shading == Shading::none) return color;
    const Float length = estimate_root(greater(dot(distance, distance), Float(0x1p-60F)));
    const Float pixels = length * (1 / static_cast<float>(job.samples_a_side));
    const Float openness = saturate(mul_add(binary_log(pixels), 1 / octaves_to_darkest, 1.0F));
    const Float outline = mul_add(openness * openness, 1 - darkest, darkest);
    if (job.shading == Shading::outline) return color * outline;

    // The set is a ridge, and the ground falls away from it ever more gently.
    const Float gentleness = mul_add(pixels, 1 / (flat_beyond * static_cast<float>(job.width)), 1.0F);
    const Float facing = dot(distance, Float2{-0.6F, -0.8F}) / (length * gentleness);
    const Float lit = saturate(facing), shine = lit * lit * lit;
    const Float gain = mul_add(facing, depth_of_relief, mul_add(shine, own_sheen, level));
    return mul_add(color, gain, grey(shine * white_sheen)) * outline;
}

/// The bytes of a pixel, from the mean light of its samples. The set itself is black.
GRIDLIGHT_LANES Int pixel_color(const ColorJob& job, Int column, int row) {
    const int side = job.samples_a_side;
    const auto* samples = reinterpret_cast<const FourWords*>(job.samples);
    Float3 light = grey(0);
    for (int y = row * side; y < (row + 1) * side; ++y) {
        for (int x = 0; x < side; ++x) {
            const Four<Int> words = load(samples + std::int64_t{y} * job.width * side + x, column * side);
            const Mask has_escaped = words.x < job.limit;
            if (!any(has_escaped)) continue;
            const Float4 numbers = as_floats(words);
            const Float3 color = shaded(job, palette_color(job, words.x, numbers.y), {numbers.z, numbers.w});
            light = light + select(has_escaped, color, grey(0));
        }
    }
    light = light * (1 / static_cast<float>(side * side));
    constexpr int opaque = ~0xFFFFFF;
    return srgb_code(light.x) | srgb_code(light.y) << 8 | srgb_code(light.z) << 16 | opaque;
}
