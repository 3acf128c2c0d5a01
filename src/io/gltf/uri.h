// The two kinds of URI in glTF: data, and the path of a file.
#pragma once

#include <string>
#include <string_view>

#include "io/scene_source.h"

namespace gridlight::io::gltf {

inline bool is_data_uri(std::string_view uri) {
    return uri.starts_with("data:");
}

/// The bytes that `uri` holds or names.
std::string read_uri(SceneSource& source, std::string_view uri);

/// Tells the source of the file that `uri` names, if any.
void name_uri(SceneSource& source, std::string_view uri);

}  // namespace gridlight::io::gltf
