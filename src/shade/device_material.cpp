#include "shade/device_material.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>

namespace gridlight::shade {
namespace {

float cutoff_of(const Material& material) {
    // What is left of a blended surface below this rounds to nothing in eight bits.
    constexpr float least_blended = 0.5F / 255;
    if (material.alpha_mode == AlphaMode::opaque) return 0;
    if (material.alpha_mode == AlphaMode::blend) return least_blended;
    // A texel that equals the cutoff is kept, also if half precision has rounded it down.
    return material.alpha_cutoff * (material.base_color_texture.texture == -1 ? 1 : 1 - 0x1p-11F);
}

}  // namespace

DeviceMaterial to_device(const Material& material, const Scene& scene, DeviceTextures& textures) {
    const float contrast = (material.ior - 1) / (material.ior + 1);
    const Vec3 absorption = glm::log2(glm::max(material.attenuation_color, 0x1p-100F)) / material.attenuation_distance;
    DeviceMaterial converted{
        .base_color = material.base_color,
        .emissive = material.emissive,
        .specular_color = material.specular_color,
        .sheen_color = material.sheen_color,
        .absorption = glm::max(absorption, -0x1p60F),
        .metallic = material.metallic,
        .roughness = material.roughness,
        .normal_scale = material.normal_scale,
        .occlusion_strength = material.occlusion_strength,
        .ior = material.ior,
        .reflectance = contrast * contrast,
        .specular = material.specular,
        .clearcoat = material.clearcoat,
        .clearcoat_roughness = material.clearcoat_roughness,
        .clearcoat_normal_scale = material.clearcoat_normal_scale,
        .sheen_roughness = material.sheen_roughness,
        .transmission = material.unlit ? 0 : material.transmission,
        .thickness = material.thickness,
        .alpha_mode = material.alpha_mode,
        .alpha_cutoff = cutoff_of(material),
        .unlit = material.unlit,
        .double_sided = material.double_sided,
        .has_sheen = material.sheen_color != Vec3(0),
        .packs_occlusion = material.occlusion_texture == material.metallic_roughness_texture,
    };
    constexpr MapSet colors =
        only(Map::base_color) | only(Map::emissive) | only(Map::specular_color) | only(Map::sheen_color);
    for (int map = 0; map < map_count; ++map) {
        const Encoding encoding = (colors >> map & 1) != 0 ? Encoding::srgb : Encoding::linear;
        converted.samplers[map] = textures.sampler_for(scene, material.*texture_bindings[map], encoding);
    }
    return converted;
}

MapSet maps_of(const Material& material, const Primitive& primitive) {
    MapSet maps = 0;
    for (int map = 0; map < map_count; ++map) {
        const TextureBinding& binding = material.*texture_bindings[map];
        if (binding.texture != -1 && primitive.has_uv_set(binding.uv_set)) maps |= MapSet{1} << map;
    }
    if (material.emissive == Vec3(0)) maps &= ~only(Map::emissive);
    return material.unlit ? maps & (only(Map::base_color) | only(Map::normal)) : maps;
}

DeviceLight to_device(const Light& light) {
    constexpr float sharpest_edge = 1e-3F;
    const bool is_spot = light.kind == Light::Kind::spot;
    const float outer = std::cos(light.outer_cone);
    const float cone_scale = is_spot ? 1 / std::max(std::cos(light.inner_cone) - outer, sharpest_edge) : 0;
    return {.position = light.position,
            .intensity = light.intensity,
            .direction = light.kind == Light::Kind::point ? Vec3(0) : Vec3(glm::normalize(DVec3(light.direction))),
            .is_directional = light.kind == Light::Kind::directional,
            .per_squared_range = 1 / (light.range * light.range),
            .cone_scale = cone_scale,
            .cone_offset = is_spot ? -outer * cone_scale : 1};
}

}  // namespace gridlight::shade
