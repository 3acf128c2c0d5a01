// The statements of an MTL file, before they are given a meaning.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "gridlight/material.h"

namespace gridlight::io::mtl {

struct Map {
    std::string file;        ///< Relative to the scene's folder.
    TextureBinding binding;  ///< Without its texture.
    float bump_scale = 1;
};

/// What follows one `newmtl`. Keywords are spelled as in "Kd" and "map_Kd", whatever their case or synonym in the file.
struct Definition {
    std::string name;
    bool is_from_blender = false;
    std::map<std::string_view, DVec3> values;  ///< A single number stands three times.
    std::map<std::string_view, Map> maps;
    std::vector<std::string> files;  ///< Of all its maps, those that are not read too.
    std::set<std::string> left_out;  ///< Keywords and options that would change the picture, and are not read.

    bool has(std::string_view keyword) const { return values.contains(keyword) || maps.contains(keyword); }
    DVec3 color(std::string_view keyword, double fallback) const {
        const auto found = values.find(keyword);
        return found == values.end() ? DVec3(fallback) : found->second;
    }
    double number(std::string_view keyword, double fallback) const { return color(keyword, fallback).x; }
};

/// `folder` is that of the file, empty or with a slash at its end. Throws if a number is missing or malformed.
std::vector<Definition> parse(std::string_view text, const std::string& folder);

}  // namespace gridlight::io::mtl
