// Reading a texture: trilinear, in linear light.
#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "gridlight/scene.h"
#include "shade/srgb.h"

namespace gridlight::shade {

struct MipLevel {
    Rgba8* texels;
    Size size;
};

/// A texture as one material reads it.
struct Sampler {
    const MipLevel* levels = nullptr;  ///< From the full size down to one texel; null for no texture.
    int level_count = 0;
    Wrap wrap_u = Wrap::clamp, wrap_v = Wrap::clamp;
    glm::mat3x2 transform{1.0F};
};

/// The two texels that a coordinate lies between, along one axis.
struct TexelPair {
    int first, second;
    float share;  ///< Of the second.
};

GRIDLIGHT_INLINE TexelPair texels_around(float coordinate, int count, Wrap wrap) {
    if (wrap == Wrap::repeat) coordinate -= floorf(coordinate);
    if (wrap == Wrap::mirror) coordinate = 1 - fabsf(coordinate - 2 * floorf(coordinate / 2) - 1);
    // Counted from the centre of the texel before the first, so that truncation rounds down.
    const float position = saturate(coordinate) * static_cast<float>(count) + 0.5F;
    const int second = raster::lesser(static_cast<int>(position), count), last = count - 1;
    const bool repeats = wrap == Wrap::repeat;
    return {second > 0 ? second - 1 : (repeats ? last : 0), second <= last ? second : (repeats ? 0 : last),
            position - static_cast<float>(second)};
}

GRIDLIGHT_INLINE Vec4 sample_level(const MipLevel& level, Vec2 uv, Wrap wrap_u, Wrap wrap_v, const SrgbTables& srgb) {
    const TexelPair x = texels_around(uv.x, level.size.width, wrap_u),
                    y = texels_around(uv.y, level.size.height, wrap_v);
    const auto along_row = [&](std::int64_t row) {
        const Rgba8* texels = level.texels + row * level.size.width;
        return glm::mix(srgb.decode(texels[x.first]), srgb.decode(texels[x.second]), x.share);
    };
    return glm::mix(along_row(y.first), along_row(y.second), y.share);
}

/// `per_x` and `per_y` are how far the UV moves from one pixel to the next; the longer picks the level.
GRIDLIGHT_INLINE Vec4 sample(const Sampler& sampler, Vec2 uv, Vec2 per_x, Vec2 per_y, const SrgbTables& srgb) {
    const Vec2 size(sampler.levels->size.width, sampler.levels->size.height);
    const auto squared_texels = [&](Vec2 step) {
        const Vec2 texels = sampler.transform * Vec3(step, 0) * size;
        return glm::dot(texels, texels);
    };
    const float footprint = raster::greater(raster::greater(squared_texels(per_x), squared_texels(per_y)), 1.0F);
    const float level = raster::lesser(log2f(footprint) / 2, static_cast<float>(sampler.level_count - 1));
    const int finer = static_cast<int>(level);
    const float share = level - static_cast<float>(finer);

    uv = sampler.transform * Vec3(uv, 1);
    const Vec4 color = sample_level(sampler.levels[finer], uv, sampler.wrap_u, sampler.wrap_v, srgb);
    if (share == 0) return color;
    return glm::mix(color, sample_level(sampler.levels[finer + 1], uv, sampler.wrap_u, sampler.wrap_v, srgb), share);
}

}  // namespace gridlight::shade
