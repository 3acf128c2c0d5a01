// Reads glTF's materials, samplers and images.
#include <cmath>

#include "io/decode_image.h"
#include "io/gltf/parts.h"
#include "io/gltf/uri.h"

namespace gridlight::io::gltf {
namespace {

Json base_color_texture(const Json& material) {
    return material["pbrMetallicRoughness"]["baseColorTexture"];
}

Wrap read_wrap(const Json& code) {
    constexpr std::size_t repeat = 10497;
    constexpr std::size_t clamp_to_edge = 33071;
    constexpr std::size_t mirrored_repeat = 33648;
    if (code.whole_or(repeat) == repeat) return Wrap::repeat;
    if (code.whole() == clamp_to_edge) return Wrap::clamp;
    if (code.whole() == mirrored_repeat) return Wrap::mirror;
    code.fail("{} is not a wrap mode", code.whole());
}

/// Scales, then rotates counter-clockwise (with V pointing down), then shifts.
glm::mat3x2 read_uv_transform(const Json& transform) {
    const glm::dvec2 scale = transform["scale"].numbers_or(glm::dvec2(1));
    const double angle = transform["rotation"].number_or(0);
    const glm::dvec2 u_axis(std::cos(angle), -std::sin(angle));
    const glm::dvec2 v_axis(std::sin(angle), std::cos(angle));
    return {Vec2(u_axis * scale.x), Vec2(v_axis * scale.y), Vec2(transform["offset"].numbers_or(glm::dvec2(0)))};
}

int request_image(Document& document, const Json& image, TextureQueue& textures) {
    const std::string_view uri = image["uri"].text_or("");
    const bool is_file = !uri.empty() && !is_data_uri(uri);
    const std::string name(is_file ? uri : image["name"].text_or(image.place()));
    if (uri.empty()) {
        const std::string_view bytes = document.view(image["bufferView"]);
        return textures.request(image.place(), name, [bytes] { return decode_image(bytes); });
    }
    const auto decode = [&source = document.source(), uri] { return decode_image(read_uri(source, uri)); };
    return textures.request(is_file ? name : image.place(), name, decode);
}

TextureBinding read_binding(Document& document, const Json& info, TextureQueue& textures) {
    if (!info) return {};
    const Json texture = document.follow(info["index"], "textures");
    if (!texture["source"]) {
        document.source().warn("textures without a PNG or JPEG image are left out", texture.place());
        return {};
    }
    TextureBinding binding{.texture = request_image(document, document.follow(texture["source"], "images"), textures),
                           .transform = read_uv_transform(info.extension(texture_transform_extension))};
    if (texture["sampler"]) {
        const Json sampler = document.follow(texture["sampler"], "samplers");
        binding.wrap_u = read_wrap(sampler["wrapS"]);
        binding.wrap_v = read_wrap(sampler["wrapT"]);
    }
    return binding;
}

void warn_of_the_rest(SceneSource& source, const Json& material, const std::string& material_label) {
    const std::string_view alpha_mode = material["alphaMode"].text_or("OPAQUE");
    if (alpha_mode != "OPAQUE") {
        source.warn(transparency_left_out, fmt::format("{} (alphaMode {})", material_label, quote(alpha_mode)));
    }
    for (const char* key : {"normalTexture", "occlusionTexture", "emissiveTexture"}) {
        if (material[key]) source.warn(shading_left_out, key);
    }
    if (material["pbrMetallicRoughness"]["metallicRoughnessTexture"]) {
        source.warn(shading_left_out, "metallicRoughnessTexture");
    }
    if (material["emissiveFactor"].numbers_or(DVec3(0)) != DVec3(0)) source.warn(shading_left_out, "emissiveFactor");
}

}  // namespace

std::size_t base_color_uv_set(const Json& material) {
    const Json info = base_color_texture(material);
    return info.extension(texture_transform_extension)["texCoord"].whole_or(info["texCoord"].whole_or(0));
}

std::vector<Material> read_materials(Document& document, TextureQueue& textures) {
    std::vector<Material> materials;
    for (const Json& json : document["materials"].elements()) {
        const std::string name(json["name"].text_or(""));
        warn_of_the_rest(document.source(), json, label("material", name, materials.size()));
        materials.push_back({
            .name = name,
            .base_color = Vec4(json["pbrMetallicRoughness"]["baseColorFactor"].numbers_or(glm::dvec4(1))),
            .base_color_texture = read_binding(document, base_color_texture(json), textures),
            .double_sided = json["doubleSided"].flag_or(false),
        });
    }
    return materials;
}

}  // namespace gridlight::io::gltf
