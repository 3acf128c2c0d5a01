// Reads glTF's materials and their extensions. Every fallback here is the specification's default.
#include <cmath>

#include "io/float_range.h"
#include "io/gltf/extensions.h"
#include "io/gltf/parts.h"
#include "io/gltf/textures.h"

namespace gridlight::io::gltf {
namespace {

float read_factor(const Json& json, double fallback, double high = 1) {
    return clamped(json.number_or(fallback), 0, high);
}

Vec3 read_color(const Json& json, double fallback, double high = 1) {
    return clamped(json.numbers_or(DVec3(fallback)), 0, high);
}

float read_normal_scale(const Json& info) {
    return clamped(info["scale"].number_or(1), -unbounded, unbounded);
}

AlphaMode read_alpha_mode(const Json& json) {
    const std::string_view name = json.text_or("OPAQUE");
    if (name == "OPAQUE") return AlphaMode::opaque;
    if (name == "MASK") return AlphaMode::mask;
    if (name == "BLEND") return AlphaMode::blend;
    json.fail("{} is not an alpha mode", quote(name));
}

/// Green becomes 1 - glossiness x alpha. That is not a product, so the factor has to be part of the texture.
Texture roughness_from_glossiness(Texture texture, float glossiness) {
    for (Rgba8& texel : texture.texels) {
        texel = {0, static_cast<std::uint8_t>(std::lround(255 - glossiness * texel.a)), 0, 255};
    }
    return texture;
}

class MaterialReader {
public:
    /// Without `textures`, the material gets none.
    MaterialReader(Document& document, TextureQueue* textures) : document_(document), textures_(textures) {}

    Material read(const Json& json) {
        material_.name = json["name"].text_or("");
        material_.alpha_mode = read_alpha_mode(json["alphaMode"]);
        material_.alpha_cutoff = read_factor(json["alphaCutoff"], 0.5, unbounded);
        material_.double_sided = json["doubleSided"].flag_or(false);
        material_.unlit = static_cast<bool>(json.extension(unlit_extension));
        if (const Json glossy = json.extension(glossiness_extension)) {
            read_base_color(glossy["diffuseFactor"], glossy["diffuseTexture"]);
            read_specular_glossiness(glossy);
        } else {
            const Json core = json["pbrMetallicRoughness"];
            read_base_color(core["baseColorFactor"], core["baseColorTexture"]);
            read_metallic_roughness(core);
            read_specular(json.extension(specular_extension), json.extension(ior_extension));
        }
        read_details(json);
        read_clearcoat(json.extension(clearcoat_extension));
        read_sheen(json.extension(sheen_extension));
        read_transmission(json.extension(transmission_extension), json.extension(volume_extension));
        return material_;
    }

private:
    /// For any texture but the base colour, which is the only one that an unlit material shows.
    TextureBinding bind(const Json& info) const {
        return textures_ && !material_.unlit ? read_binding(document_, info, *textures_) : TextureBinding{};
    }

    void read_base_color(const Json& factor, const Json& texture) {
        const glm::dvec4 color = factor.numbers_or(glm::dvec4(1));
        material_.base_color = Vec4(clamped(DVec3(color)), clamped(color.a));
        if (textures_) material_.base_color_texture = read_binding(document_, texture, *textures_);
    }

    void read_metallic_roughness(const Json& json) {
        material_.metallic = read_factor(json["metallicFactor"], 1);
        material_.roughness = read_factor(json["roughnessFactor"], 1);
        material_.metallic_roughness_texture = bind(json["metallicRoughnessTexture"]);
    }

    void read_specular(const Json& json, const Json& refraction) {
        material_.specular = read_factor(json["specularFactor"], 1);
        material_.specular_texture = bind(json["specularTexture"]);
        material_.specular_color = read_color(json["specularColorFactor"], 1, unbounded);
        material_.specular_color_texture = bind(json["specularColorTexture"]);
        const double ior = refraction["ior"].number_or(1.5);
        material_.ior = ior == 0 ? 0 : clamped(ior, 1, unbounded);
    }

    /// The conversion that KHR_materials_specular describes: a non-metal whose reflectance is stated outright.
    void read_specular_glossiness(const Json& json) {
        const float glossiness = read_factor(json["glossinessFactor"], 1);
        const TextureBinding binding = bind(json["specularGlossinessTexture"]);
        material_.metallic = 0;
        material_.ior = 0;
        material_.specular_color = read_color(json["specularFactor"], 1);
        material_.specular_color_texture = binding;
        material_.roughness = binding.texture == -1 ? 1 - glossiness : 1;
        if (binding.texture == -1) return;
        const auto derive = [glossiness](const Texture& glossy, const Texture& /*none*/) {
            return roughness_from_glossiness(glossy, glossiness);
        };
        material_.metallic_roughness_texture = binding;
        material_.metallic_roughness_texture.texture =
            textures_->request_derived(fmt::format("roughness at {}", glossiness), binding.texture, -1, derive);
    }

    void read_details(const Json& json) {
        material_.normal_texture = bind(json["normalTexture"]);
        material_.normal_scale = read_normal_scale(json["normalTexture"]);
        material_.occlusion_texture = bind(json["occlusionTexture"]);
        material_.occlusion_strength = read_factor(json["occlusionTexture"]["strength"], 1);
        material_.emissive = read_color(json["emissiveFactor"], 0) *
                             read_factor(json.extension(emissive_strength_extension)["emissiveStrength"], 1, unbounded);
        material_.emissive_texture = bind(json["emissiveTexture"]);
    }

    void read_clearcoat(const Json& json) {
        material_.clearcoat = read_factor(json["clearcoatFactor"], 0);
        material_.clearcoat_texture = bind(json["clearcoatTexture"]);
        material_.clearcoat_roughness = read_factor(json["clearcoatRoughnessFactor"], 0);
        material_.clearcoat_roughness_texture = bind(json["clearcoatRoughnessTexture"]);
        material_.clearcoat_normal_texture = bind(json["clearcoatNormalTexture"]);
        material_.clearcoat_normal_scale = read_normal_scale(json["clearcoatNormalTexture"]);
    }

    void read_sheen(const Json& json) {
        material_.sheen_color = read_color(json["sheenColorFactor"], 0);
        material_.sheen_color_texture = bind(json["sheenColorTexture"]);
        material_.sheen_roughness = read_factor(json["sheenRoughnessFactor"], 0);
        material_.sheen_roughness_texture = bind(json["sheenRoughnessTexture"]);
    }

    void read_transmission(const Json& json, const Json& volume) {
        material_.transmission = read_factor(json["transmissionFactor"], 0);
        material_.transmission_texture = bind(json["transmissionTexture"]);
        material_.thickness = read_factor(volume["thicknessFactor"], 0, unbounded);
        material_.thickness_texture = bind(volume["thicknessTexture"]);
        material_.attenuation_color = read_color(volume["attenuationColor"], 1);
        material_.attenuation_distance = reach_or_infinity(volume["attenuationDistance"].number_or(0));
    }

    Document& document_;
    TextureQueue* textures_;
    Material material_;
};

/// A flag for each of the document's materials, and a last one for the default material.
std::vector<bool> find_used(const Document& document, std::span<const MeshVariant> meshes) {
    const Json materials = document["materials"];
    std::vector<bool> is_used(materials.size() + 1);
    for (const MeshVariant& variant : meshes) {
        for (const Json& primitive : document["meshes"].at(variant.mesh)["primitives"].elements()) {
            if (primitive["attributes"]["POSITION"]) is_used[material_of(document, primitive)] = true;
        }
    }
    return is_used;
}

}  // namespace

std::size_t material_of(const Document& document, const Json& primitive) {
    const Json materials = document["materials"];
    return primitive["material"] ? primitive["material"].index_into(materials) : materials.size();
}

std::vector<Material> read_materials(Document& document, std::span<const MeshVariant> meshes, TextureQueue& textures) {
    const std::vector<bool> is_used = find_used(document, meshes);
    std::vector<Material> materials;
    for (const Json& json : document["materials"].elements()) {
        materials.push_back(MaterialReader(document, is_used[materials.size()] ? &textures : nullptr).read(json));
    }
    if (is_used.back()) {
        materials.push_back(MaterialReader(document, nullptr).read(Json::parse(R"({"name": "default"})")));
    }
    return materials;
}

}  // namespace gridlight::io::gltf
