// How a glTF primitive's indices make triangles, lines or points.
#pragma once

#include <cstdint>
#include <vector>

#include "gridlight/scene.h"
#include "io/json.h"

namespace gridlight::io::gltf {

enum class Mode { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan };

Mode mode_of(const Json& primitive);

/// How many triangles, lines or points that many indices make.
std::size_t element_count(Mode mode, std::size_t index_count);

/// Gives the primitive its triangles, lines or points.
void assemble(Mode mode, std::vector<std::uint32_t> indices, Primitive& primitive);

}  // namespace gridlight::io::gltf
