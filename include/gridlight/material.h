// What surfaces are made of: glTF 2.0's metallic-roughness model and its extensions. Colours are linear.
#pragma once

#include <limits>
#include <string>
#include <vector>

#include "gridlight/math.h"
#include "gridlight/pixel.h"

namespace gridlight {

/// A picture, row-major with row 0 at the top. UV (0, 0) is its top-left corner. Its RGB is sRGB where a material reads
/// a colour from it, and linear elsewhere.
struct Texture {
    std::string name;
    Size size;
    std::vector<Rgba8> texels;
};

/// What a texture shows outside UV 0 to 1.
enum class Wrap { repeat, clamp, mirror };

enum class Filter {
    nearest,
    linear,
    mipmap,  ///< Trilinear and up to 16 times anisotropic. It magnifies as `linear` does.
};

/// How a material reads a texture. What it reads multiplies the factor that it stands beside.
struct TextureBinding {
    int texture = -1;  ///< Index into Scene::textures, or -1 for none.
    int uv_set = 0;    ///< Index into Primitive::uv_sets. A primitive that lacks the set is drawn without the texture.
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    Filter magnify = Filter::linear;
    Filter minify = Filter::mipmap;
    glm::mat3x2 transform{1.0F};  ///< Applied to (u, v, 1) before the look-up.

    bool operator==(const TextureBinding&) const = default;
};

enum class AlphaMode {
    opaque,  ///< Alpha is ignored.
    mask,    ///< The surface is cut away where alpha is below the cutoff.
    blend,   ///< Alpha is the share of light that meets the surface.
};

/// Factors are from 0 to 1 unless their comment says otherwise. A texture's comment names the channels that it gives.
struct Material {
    std::string name;
    Vec4 base_color{1.0F};              ///< Vertex colours multiply it too.
    TextureBinding base_color_texture;  ///< sRGB and alpha.
    float metallic = 0;
    float roughness = 0.5F;
    TextureBinding metallic_roughness_texture;  ///< Blue and green.
    TextureBinding normal_texture;              ///< RGB, with +X to the right of the picture and +Y towards its top.
    float normal_scale = 1;                     ///< Any number; multiplies X and Y.
    TextureBinding occlusion_texture;           ///< Red. It dims the environment's light only.
    float occlusion_strength = 1;
    Vec3 emissive{0.0F};              ///< Radiance, from 0 up.
    TextureBinding emissive_texture;  ///< sRGB.

    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;  ///< From 0 up.
    bool double_sided = true;   ///< If false, faces seen from behind are not drawn.
    bool unlit = false;         ///< Shows the base colour as it is.

    /// The index of refraction, from 1 up. The special value 0 makes `specular_color` the reflectance itself.
    float ior = 1.5F;
    float specular = 1;                     ///< The strength of a non-metal's reflection; 0 is purely diffuse.
    TextureBinding specular_texture;        ///< Alpha.
    Vec3 specular_color{1.0F};              ///< From 0 up; multiplies that reflection at normal incidence.
    TextureBinding specular_color_texture;  ///< sRGB.

    float clearcoat = 0;
    TextureBinding clearcoat_texture;  ///< Red.
    float clearcoat_roughness = 0;
    TextureBinding clearcoat_roughness_texture;  ///< Green.
    TextureBinding clearcoat_normal_texture;
    float clearcoat_normal_scale = 1;

    Vec3 sheen_color{0.0F};
    TextureBinding sheen_color_texture;  ///< sRGB.
    float sheen_roughness = 0;
    TextureBinding sheen_roughness_texture;  ///< Alpha.

    float transmission = 0;
    TextureBinding transmission_texture;  ///< Red.
    /// From 0 up, in the mesh's units. Above 0, the mesh bounds a volume that refracts and absorbs; at 0 it is a film.
    float thickness = 0;
    TextureBinding thickness_texture;  ///< Green.
    Vec3 attenuation_color{1.0F};      ///< What is left of white light after the attenuation distance.
    float attenuation_distance = std::numeric_limits<float>::infinity();  ///< Above 0, in world units.
};

using TextureSlot = TextureBinding Material::*;

/// Every texture binding of a material.
inline constexpr TextureSlot texture_bindings[] = {
    &Material::base_color_texture,       &Material::metallic_roughness_texture, &Material::normal_texture,
    &Material::occlusion_texture,        &Material::emissive_texture,           &Material::specular_texture,
    &Material::specular_color_texture,   &Material::clearcoat_texture,          &Material::clearcoat_roughness_texture,
    &Material::clearcoat_normal_texture, &Material::sheen_color_texture,        &Material::sheen_roughness_texture,
    &Material::transmission_texture,     &Material::thickness_texture,
};

}  // namespace gridlight
