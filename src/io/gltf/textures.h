// How a glTF material refers to an image: through a texture, a sampler, a UV set and a transform.
#pragma once

#include "gridlight/material.h"
#include "io/gltf/document.h"
#include "io/texture_queue.h"

namespace gridlight::io::gltf {

/// Reads a `textureInfo` object, which may be absent. Its image goes into `textures`.
TextureBinding read_binding(Document& document, const Json& info, TextureQueue& textures);

}  // namespace gridlight::io::gltf
