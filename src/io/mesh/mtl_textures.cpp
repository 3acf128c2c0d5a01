// MTL has an image for each quantity, and a Material packs several into one texture. This file does the packing.
#include "io/mesh/mtl_textures.h"

#include <algorithm>

#include "io/failure.h"
#include "io/limits.h"

namespace gridlight::io::mtl {
namespace {

constexpr Rgba8 white{255, 255, 255, 255};
constexpr Rgba8 black{0, 0, 0, 255};

/// The nearest texel when the image is stretched to `size`. An empty image shows `absent`.
Rgba8 texel_at(const Texture& image, Size size, std::int64_t x, std::int64_t y, Rgba8 absent) {
    if (image.texels.empty()) return absent;
    if (image.size == size) return image.texels[y * size.width + x];
    const auto stretch = [](std::int64_t at, std::int64_t from, std::int64_t to) {
        return (2 * at + 1) * to / (2 * from);
    };
    return image.texels[stretch(y, size.height, image.size.height) * image.size.width +
                        stretch(x, size.width, image.size.width)];
}

/// Merges the texels of two images at the finer resolution. An empty first image is white.
template <class Merge>
Texture pack(const Texture& first, const Texture& second, Rgba8 absent_second, const Merge& merge) {
    const Size size{std::max(first.size.width, second.size.width), std::max(first.size.height, second.size.height)};
    check_limit(size.area(), max_texels, "pixels");
    Texture packed{.size = size, .texels = std::vector<Rgba8>(size.area())};
    for (std::int64_t y = 0; y < size.height; ++y) {
        for (std::int64_t x = 0; x < size.width; ++x) {
            packed.texels[y * size.width + x] =
                merge(texel_at(first, size, x, y, white), texel_at(second, size, x, y, absent_second));
        }
    }
    return packed;
}

/// The mask is its image's alpha, or its grey level if that is opaque throughout.
Texture color_with_alpha(const Texture& color, const Texture& mask) {
    const bool has_alpha = std::ranges::any_of(mask.texels, [](Rgba8 texel) { return texel.a != white.a; });
    return pack(color, mask, white,
                [&](Rgba8 rgb, Rgba8 alpha) { return Rgba8{rgb.r, rgb.g, rgb.b, has_alpha ? alpha.a : alpha.g}; });
}

/// Green and blue serve both grey images and one that is packed as glTF packs it.
Texture roughness_with_metalness(const Texture& roughness, const Texture& metalness, Rgba8 absent_metalness) {
    return pack(roughness, metalness, absent_metalness,
                [](Rgba8 rough, Rgba8 metal) { return Rgba8{0, rough.g, metal.b, white.a}; });
}

/// `bump` names height maps and normal maps alike. Normals point mostly along Z, so theirs is bluer than any grey.
Texture only_if_normals(const Texture& image, const Texture& /*none*/) {
    constexpr std::int64_t least_mean_excess = 32;
    std::int64_t excess = 0;
    for (const Rgba8 texel : image.texels) excess += texel.b - (texel.r + texel.g) / 2;
    if (excess < least_mean_excess * image.size.area()) fail("it is a height map, and only normal maps are drawn");
    return image;
}

}  // namespace

void bind_maps(const Definition& definition, TextureQueue& textures, Material& material) {
    const auto bind = [&](std::string_view keyword) {
        if (!definition.has(keyword)) return TextureBinding{};
        const Map& map = definition.maps.at(keyword);
        TextureBinding binding = map.binding;
        binding.texture = textures.request_file(map.file);
        return binding;
    };
    const auto derive = [&](const char* key, const TextureBinding& first, const TextureBinding& second,
                            const TextureQueue::Derivation& derivation) {
        TextureBinding binding = first.texture != -1 ? first : second;
        binding.texture = textures.request_derived(key, first.texture, second.texture, derivation);
        return binding;
    };

    const TextureBinding color = bind("map_Kd");
    const TextureBinding mask = bind("map_d");
    const bool is_one_image = mask.texture == -1 || mask.texture == color.texture;
    material.base_color_texture = is_one_image ? color : derive("alpha", color, mask, color_with_alpha);

    // Without a metalness map the factor holds; with one that cannot be read, nothing is metal.
    const Rgba8 absent = definition.has("map_Pm") ? black : white;
    material.metallic_roughness_texture =
        derive("metal", bind("map_Pr"), bind("map_Pm"), [absent](const Texture& roughness, const Texture& metalness) {
            return roughness_with_metalness(roughness, metalness, absent);
        });
    if (definition.has("map_Pr")) material.roughness = 1;
    if (definition.has("map_Pm")) material.metallic = 1;

    const std::string_view normals = definition.has("norm") ? "norm" : "bump";
    material.normal_texture = normals == "norm" ? bind(normals) : derive("normals", bind(normals), {}, only_if_normals);
    if (definition.has(normals)) material.normal_scale = definition.maps.at(normals).bump_scale;

    material.emissive_texture = bind("map_Ke");
    material.specular_color_texture = bind("map_Ks");
    material.sheen_color_texture = bind("map_Ps");
    material.clearcoat_texture = bind("map_Pc");
}

}  // namespace gridlight::io::mtl
