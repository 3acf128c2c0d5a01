// Decoding PNG, JPEG and WebP images.
#pragma once

#include <string_view>

#include "gridlight/scene.h"

namespace gridlight::io {

/// The image in `bytes`, whose first bytes tell its format, as a texture without a name. Colour profiles are ignored,
/// as glTF asks. Throws if the image is damaged or has more than `max_texels`.
Texture decode_image(std::string_view bytes);

}  // namespace gridlight::io
