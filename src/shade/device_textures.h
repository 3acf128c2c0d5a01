// A scene's textures on a device.
#pragma once

#include <map>
#include <utility>

#include "gridlight/scene.h"
#include "shade/scene_view.h"

namespace gridlight::shade {

/// What a texture's red, green and blue hold.
enum class Encoding { linear, srgb };

/// Copies a texture and makes its mipmap when a binding first asks for it, once for each encoding.
class DeviceTextures {
public:
    explicit DeviceTextures(const Device& device) : staging_(device) {}

    Sampler sampler_for(const Scene& scene, const TextureBinding& binding, Encoding encoding);

private:
    Buffer<Rgba8> staging_;
    std::map<std::pair<int, Encoding>, Levels> mipmaps_;
};

}  // namespace gridlight::shade
