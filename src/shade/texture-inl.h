// Lane code (see grid/lanes/scalar.h): reading and filtering textures, in linear light.

using namespace shade;

GRIDLIGHT_LANES Float2 from_halves(Int word) {
#ifdef __CUDA_ARCH__
    Float2 values;
    asm("{ .reg .b16 low, high; mov.b32 {low, high}, %2; cvt.f32.f16 %0, low; cvt.f32.f16 %1, high; }"
        : "=f"(values.x), "=f"(values.y)
        : "r"(word));
    return values;
#else
    // In a float's place, a half's bits are its value over 2^112.
    return Float2{float_with_bits((word & 0xFFFF) << 13), float_with_bits(word >> 16 << 13)} * 0x1p112F;
#endif
}

GRIDLIGHT_LANES Float4 color_of(Int red_green, Int blue_alpha) {
    const Float2 first = from_halves(red_green), second = from_halves(blue_alpha);
    return {first.x, first.y, second.x, second.y};
}

/// A Level in each lane.
struct LevelLanes {
    Int first, stride;
    Float width, height;
};

GRIDLIGHT_LANES LevelLanes level_at(const LevelsView& levels, Int index) {
    const Four<Int> words = load(reinterpret_cast<const FourWords*>(levels.levels), index);
    return {words.x, words.y, float_with_bits(words.z), float_with_bits(words.w)};
}

/// The two texels that a coordinate lies between, along one axis.
struct TexelPair {
    Int first;
    Float share;  ///< Of the second.
};

GRIDLIGHT_LANES TexelPair texels_around(Float coordinate, Float count, Wrap wrap) {
    Float position;  // From the centre of the first texel.
    if (wrap == Wrap::repeat) {
        constexpr float just_under_one = 1 - 0x1p-23F;
        position = mul_add(saturate(coordinate - round_down(coordinate)), count, -0.5F);
        position = select(position < 0.0F, mul_add(count, just_under_one, position), position);
    } else {
        if (wrap == Wrap::mirror)
            coordinate = 1.0F - magnitude(coordinate - 2.0F * round_down(coordinate * 0.5F) - 1.0F);
        position = lesser(greater(mul_add(saturate(coordinate), count, -0.5F), 0.0F), count - 1.0F);
    }
    const Int first = truncate_to_int(position);
    return {first, position - to_float(first)};
}

GRIDLIGHT_LANES Float4 between_texels(const Texel* texels, const LevelLanes& level, TexelPair x, TexelPair y) {
    const Int at = level.first + y.first * level.stride + x.first;
    const Four<Int> upper = load_pair(texels, at), lower = load_pair(texels, at + level.stride);
    return mix(mix(color_of(upper.x, upper.y), color_of(upper.z, upper.w), x.share),
               mix(color_of(lower.x, lower.y), color_of(lower.z, lower.w), x.share), y.share);
}

GRIDLIGHT_LANES Float4 bilinear(const Texel* texels, const LevelLanes& level, const Float2& uv, Wrap wrap_u,
                                Wrap wrap_v) {
    return between_texels(texels, level, texels_around(uv.x, level.width, wrap_u),
                          texels_around(uv.y, level.height, wrap_v));
}

GRIDLIGHT_LANES Float2 stretched(const glm::mat3x2& transform, const Float2& step) {
    return {mul_add(transform[0].x, step.x, transform[1].x * step.y),
            mul_add(transform[0].y, step.x, transform[1].y * step.y)};
}

GRIDLIGHT_LANES Float2 transformed(const glm::mat3x2& transform, const Float2& uv) {
    return stretched(transform, uv) + Float2{transform[2].x, transform[2].y};
}

/// Reads the texture at its full size. The bits are the same on every device.
GRIDLIGHT_LANES Float4 sample_sharply(const Sampler& sampler, const Float2& uv, Filter filter) {
    const Float2 at = transformed(sampler.transform, uv);
    const LevelLanes level = level_at(sampler.mipmap, 0);
    TexelPair x = texels_around(at.x, level.width, sampler.wrap_u),
              y = texels_around(at.y, level.height, sampler.wrap_v);
    if (filter == Filter::nearest) {
        x.share = round_down(x.share + 0.5F);
        y.share = round_down(y.share + 0.5F);
    }
    return between_texels(sampler.mipmap.texels, level, x, y);
}

/// A UV, and how far it moves from one pixel to the next.
struct UvFootprint {
    Float2 uv, per_x, per_y;
};

constexpr float most_anisotropy = 16;

/// The mean of bilinear taps along the longer side of the footprint, from the two levels whose texels are about as wide
/// as its shorter side. The coarser level needs fewer taps. `longer` and `area` are in texels of the full size.
GRIDLIGHT_LANES Float4 sample_anisotropically(const Sampler& sampler, const Float2& uv, const Float2& axis,
                                              Float longer, Float area) {
    // A footprint that is this little longer than a whole number of taps gets no more.
    constexpr float slack = 0.4F;
    const Float aspect = 1.0F / greater(saturate(greater(area / longer, 1.0F) / longer), 1 / most_anisotropy);
    const auto last = static_cast<float>(sampler.mipmap.count - 1);
    const Float depth = saturate(binary_log(longer / aspect) * 0x1p-5F) * 0x1p5F;
    const Float finer = round_down(lesser(depth, last)), coarser_share = lesser(depth, last) - finer;

    Float4 sum{0.0F, 0.0F, 0.0F, 0.0F};
    Float weight = 1.0F - coarser_share, length = aspect;
    GRIDLIGHT_KEEP_LOOP
    for (int coarser = 0; coarser < 2 && any(weight > 0.0F); ++coarser) {
        const LevelLanes level =
            level_at(sampler.mipmap, lesser(truncate_to_int(finer) + coarser, sampler.mipmap.count - 1));
        const Float taps = greater(round_down(length + (1 - slack)), 1.0F), per_tap = 1.0F / taps;
        Float offset = 0.5F * per_tap - 0.5F;
        GRIDLIGHT_KEEP_LOOP
        do {
            const Float4 tap =
                bilinear(sampler.mipmap.texels, level, mul_add(axis, offset, uv), sampler.wrap_u, sampler.wrap_v);
            sum = mul_add(tap, select(offset < 0.5F, weight * per_tap, 0.0F), sum);
            offset = offset + per_tap;
        } while (any(offset < 0.5F));
        weight = coarser_share;
        length = aspect * mul_add(coarser_share, 0.5F, 0.5F);
    }
    return sum;
}

GRIDLIGHT_LANES_CALLED Float4 sample(const Sampler& sampler, UvFootprint footprint) {
    const Float2 size{sampler.size.x, sampler.size.y};
    const Float2 per_x = stretched(sampler.transform, footprint.per_x);
    const Float2 per_y = stretched(sampler.transform, footprint.per_y);
    const Float2 across = per_x * size, down = per_y * size;
    const Mask is_wide = dot(across, across) > dot(down, down);
    const Float squared_length = select(is_wide, dot(across, across), dot(down, down));
    const Mask is_minified = squared_length > 1.0F;

    Float4 color{0.0F, 0.0F, 0.0F, 0.0F};
    // Mipmapping magnifies linearly by itself, so a GPU's lanes need not part ways for that.
    const bool mipmaps_all = sampler.minify == Filter::mipmap && sampler.magnify != Filter::nearest;
    if (sampler.minify != Filter::mipmap) {
        color = sample_sharply(sampler, footprint.uv, sampler.minify);
    } else if (mipmaps_all || any(is_minified)) {
        color = sample_anisotropically(sampler, transformed(sampler.transform, footprint.uv),
                                       select(is_minified, select(is_wide, per_x, per_y), Float2{0.0F, 0.0F}),
                                       square_root(select(is_minified, squared_length, 1.0F)),
                                       magnitude(across.x * down.y - across.y * down.x));
    }
    if (mipmaps_all || !any(!is_minified)) return color;
    return select(is_minified, color, sample_sharply(sampler, footprint.uv, sampler.magnify));
}
