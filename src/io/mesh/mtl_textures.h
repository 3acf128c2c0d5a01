// MTL's maps as a material's textures.
#pragma once

#include "io/mesh/mtl_file.h"
#include "io/texture_queue.h"

namespace gridlight::io::mtl {

/// A roughness or metalness map replaces the material's factor.
void bind_maps(const Definition& definition, TextureQueue& textures, Material& material);

}  // namespace gridlight::io::mtl
