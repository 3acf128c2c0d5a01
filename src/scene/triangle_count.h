// How many ids a mesh takes in the triangle pass.
#pragma once

#include <cstddef>

#include "gridlight/scene.h"

namespace gridlight {

inline std::size_t triangle_count(const Mesh& mesh) {
    std::size_t count = 0;
    for (const Primitive& primitive : mesh.primitives) count += primitive.triangles.size();
    return count;
}

}  // namespace gridlight
