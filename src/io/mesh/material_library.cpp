// Finds an OBJ file's MTL files, and makes materials of the definitions that it uses.
#include "io/mesh/material_library.h"

#include "io/failure.h"
#include "io/mesh/mtl_material.h"
#include "io/text_scanner.h"

namespace gridlight::io {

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
    const std::string folder = file_name.substr(0, file_name.find_last_of("/\\") + 1);
    for (const mtl::Definition& definition : within(quote(file_name), [&] { return mtl::parse(text, folder); })) {
        for (const std::string& file : definition.files) source_.name_file(file);
        entries_.try_emplace(definition.name, Entry{definition});
    }
}

int MaterialLibrary::use(std::string_view name) {
    if (name.empty()) return -1;
    const auto found = entries_.find(name);
    if (found == entries_.end()) {
        if (!file_is_missing_) source_.warn("materials are not defined", quote(name));
        return -1;
    }
    Entry& entry = found->second;
    if (entry.index == -1) {
        entry.index = static_cast<int>(used_.size());
        used_.push_back(mtl::make_material(entry.definition, textures_, source_));
    }
    return entry.index;
}

void MaterialLibrary::move_into(Scene& scene) {
    scene.materials = std::move(used_);
    mtl::measure_glass(scene);
    textures_.decode_into(scene);
}

}  // namespace gridlight::io
