// Reads MTL files with tinyobjloader.
#include "io/mesh/material_library.h"

#include <tiny_obj_loader.h>

#include <sstream>

#include "io/failure.h"
#include "io/mesh/text_scanner.h"

namespace gridlight::io {
namespace {

/// The text in the one form that tinyobjloader reads as it is meant. Left alone, it skips a keyword in another letter
/// case, takes a missing or malformed number for 0, and darkens a texture whose material has no `Kd`. Some versions cut
/// a name at its first space, so the names go to `names` instead.
std::string normalize(std::string_view text, std::vector<std::string>& names) {
    std::string clean;
    TextScanner scanner(text);
    scanner.for_each_line([&](std::string_view keyword) {
        if (matches(keyword, "newmtl")) {
            clean += "newmtl _\nKd 1 1 1\n";
            names.emplace_back(scanner.rest_of_line());
        } else if (matches(keyword, "Kd")) {
            const double red = scanner.finite_number();
            const bool is_grey = !scanner.has_word();
            const double green = is_grey ? red : scanner.finite_number();
            const double blue = is_grey ? red : scanner.finite_number();
            clean += fmt::format("Kd {} {} {}\n", red, green, blue);
        } else {
            clean += fmt::format("{} {}\n", matches(keyword, "map_Kd") ? "map_Kd" : keyword, scanner.rest_of_line());
        }
    });
    return clean;
}

std::vector<tinyobj::material_t> parse_materials(std::string_view text) {
    std::vector<std::string> names;
    std::istringstream stream(normalize(text, names));
    std::map<std::string, int> index_by_name;
    std::vector<tinyobj::material_t> materials;
    std::string remarks;
    tinyobj::LoadMtl(&index_by_name, &materials, &stream, &remarks, &remarks);
    materials.resize(std::min(materials.size(), names.size()));  // It makes up a material for a file with none.
    for (std::size_t index = 0; index < materials.size(); ++index) materials[index].name = names[index];
    return materials;
}

/// MTL scales and shifts UVs that count from the bottom, and a binding those that count from the top.
TextureBinding binding_for(const tinyobj::texture_option_t& options) {
    const Wrap wrap = options.clamp ? Wrap::clamp : Wrap::repeat;
    const Vec2 scale(options.scale[0], options.scale[1]);
    const Vec2 offset(options.origin_offset[0], 1 - scale.y - options.origin_offset[1]);
    return {.wrap_u = wrap, .wrap_v = wrap, .transform = {Vec2(scale.x, 0), Vec2(0, scale.y), offset}};
}

std::vector<std::string> ignored_keywords(const tinyobj::material_t& material) {
    std::vector<std::string> keywords;
    if (Vec3(material.emission[0], material.emission[1], material.emission[2]) != Vec3(0)) keywords.emplace_back("Ke");
    if (!material.emissive_texname.empty()) keywords.emplace_back("map_Ke");
    if (!material.specular_texname.empty()) keywords.emplace_back("map_Ks");
    if (!material.bump_texname.empty()) keywords.emplace_back("bump");
    if (!material.normal_texname.empty()) keywords.emplace_back("norm");
    return keywords;
}

}  // namespace

void MaterialLibrary::load(std::string_view file_names) {
    constexpr std::string_view boundary = ".mtl ";
    while (!file_names.empty()) {
        const std::size_t found = file_names.find(boundary);
        const std::size_t length = found == std::string_view::npos ? file_names.size() : found + boundary.size();
        load_file(std::string(TextScanner(file_names.substr(0, length)).rest_of_line()));
        file_names.remove_prefix(length);
    }
}

void MaterialLibrary::load_file(const std::string& file_name) {
    if (!files_.insert(file_name).second) return;
    std::string text;
    try {
        text = source_.read(file_name);
    } catch (const Error& error) {
        source_.warn(fmt::format("the materials of {} are left out", quote(file_name)), error.what());
        file_is_missing_ = true;
        return;
    }
    const std::filesystem::path folder = file_name.substr(0, file_name.find_last_of("/\\") + 1);
    for (const tinyobj::material_t& parsed : within(quote(file_name), [&] { return parse_materials(text); })) {
        const auto [entry, is_new] = definitions_.try_emplace(parsed.name);
        if (!is_new) continue;
        Definition& definition = entry->second;
        definition.material.name = parsed.name;
        definition.material.base_color = {parsed.diffuse[0], parsed.diffuse[1], parsed.diffuse[2], 1};
        definition.material.base_color_texture = binding_for(parsed.diffuse_texopt);
        if (!parsed.diffuse_texname.empty()) definition.texture_file = folder / parsed.diffuse_texname;
        // Exporters disagree on which end of `Tr` is clear, and none means an invisible surface.
        definition.is_transparent = (parsed.dissolve > 0 && parsed.dissolve < 1) || !parsed.alpha_texname.empty();
        definition.ignored_keywords = ignored_keywords(parsed);
    }
}

int MaterialLibrary::use(std::string_view name) {
    if (name.empty()) return -1;
    const auto found = definitions_.find(name);
    if (found == definitions_.end()) {
        if (!file_is_missing_) source_.warn("materials are not defined", quote(name));
        return -1;
    }
    Definition& definition = found->second;
    if (definition.index == -1) {
        definition.index = static_cast<int>(used_.size());
        TextureBinding& binding = used_.emplace_back(definition.material).base_color_texture;
        if (!definition.texture_file.empty()) binding.texture = textures_.request_file(definition.texture_file);
        if (definition.is_transparent) source_.warn(transparency_left_out, "material " + quote(name));
        for (const std::string& keyword : definition.ignored_keywords) source_.warn(shading_left_out, keyword);
    }
    return definition.index;
}

void MaterialLibrary::move_into(Scene& scene) {
    scene.materials = std::move(used_);
    textures_.decode_into(scene);
}

}  // namespace gridlight::io
