// One reader for each scene format. Their errors name the place and the value; load_scene adds the file.
#pragma once

#include "gridlight/load_scene.h"
#include "io/scene_source.h"

namespace gridlight::io {

/// Reads glTF 2.0, as JSON or as GLB.
Scene read_gltf(SceneSource& source, const LoadOptions& options);
Scene read_obj(SceneSource& source);
Scene read_ply(SceneSource& source);
Scene read_stl(SceneSource& source);

}  // namespace gridlight::io
