// What an MTL definition means in the metallic-roughness model.
#pragma once

#include "gridlight/scene.h"
#include "io/mesh/mtl_file.h"
#include "io/texture_queue.h"

namespace gridlight::io::mtl {

/// Its images go into `textures`. Glass is still without a thickness.
Material make_material(const Definition& definition, TextureQueue& textures, SceneSource& source);

/// Gives each material that transmits light the mean length of a chord through the faces that use it.
void measure_glass(Scene& scene);

}  // namespace gridlight::io::mtl
