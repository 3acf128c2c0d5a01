// The peer of the render/ rows: a forward renderer as glTF viewers have it, with 4x MSAA and anisotropic filtering.
#pragma once

#include <span>
#include <vector>

#include "gridlight/device.h"
#include "gridlight/scene.h"

namespace gridlight::bench {

struct OpenGlFrame {
    double milliseconds;
    std::vector<Rgba8> pixels;
};

/// Draws the scene's triangles and lines in the studio light. Masks, blending, volumes, punctual lights and UV sets
/// past the first are left out.
OpenGlFrame shade_with_opengl(const Device& device, const Scene& scene, std::span<const Camera> cameras, Size size);

}  // namespace gridlight::bench
