// Primitives that are compressed with Draco.
#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <string>
#include <vector>

#include "io/gltf/accessor.h"

namespace draco {
class Mesh;
}

namespace gridlight::io::gltf {

class DracoMesh {
public:
    /// Decodes the buffer view that a primitive's `extension` object names.
    DracoMesh(Document& document, const Json& extension);
    ~DracoMesh();

    /// Three for each triangle.
    std::vector<std::uint32_t> indices() const;
    /// The attribute with the Draco id that `id` holds. It stays valid as long as this object.
    Accessor attribute(const Json& id, bool normalized);

private:
    std::unique_ptr<draco::Mesh> mesh_;
    std::list<std::string> unpacked_attributes_;
};

}  // namespace gridlight::io::gltf
