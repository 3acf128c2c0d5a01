// The materials that an OBJ file's MTL files define.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "gridlight/scene.h"
#include "io/mesh/mtl_file.h"
#include "io/scene_source.h"
#include "io/texture_queue.h"

namespace gridlight::io {

class MaterialLibrary {
public:
    explicit MaterialLibrary(SceneSource& source) : source_(source), textures_(source) {}

    /// Reads what follows `mtllib`: one file name, which may have spaces, or several that end in `.mtl`.
    /// A file that cannot be read is a warning; one that is malformed is an Error.
    void load(std::string_view file_names);
    /// The index that the material will have in the scene. If it is not defined, this warns and returns -1.
    int use(std::string_view name);
    /// Gives the scene, which has its meshes, the materials that were used, in that order, and their textures.
    void move_into(Scene& scene);

private:
    struct Entry {
        mtl::Definition definition;
        int index = -1;  ///< Set on first use.
    };

    void load_file(const std::string& file_name);

    SceneSource& source_;
    TextureQueue textures_;
    std::set<std::string> files_;
    bool file_is_missing_ = false;
    std::map<std::string, Entry, std::less<>> entries_;
    std::vector<Material> used_;
};

}  // namespace gridlight::io
