// A diffuse light rig that moves with the camera, so that any model shows its shape from any side.
#pragma once

#include "shade/surface.h"

namespace gridlight::shade {

/// The light that a surface sends to a camera with the given right, up and back axes.
GRIDLIGHT_INLINE Vec3 studio_light(const Surface& surface, const Mat3& camera_axes) {
    // A key light from the upper left, a weak fill from the right, and a sky that is brighter than the floor.
    // Together they bring a white surface close to 1 and never past it.
    const Vec3 to_key(-0.48F, 0.6F, 0.64F), to_fill(0.8F, 0.0F, 0.6F);
    constexpr float key = 0.66F, fill = 0.2F, ambient = 0.22F, sky = 0.1F;

    const Vec3 normal = surface.normal * camera_axes;
    const float light = key * saturate(glm::dot(normal, to_key)) + fill * saturate(glm::dot(normal, to_fill)) +
                        ambient + sky * normal.y;
    return surface.base_color * light;
}

}  // namespace gridlight::shade
