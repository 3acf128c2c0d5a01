// Shading for one lane, on the CPU and the GPU.
#pragma once

#include <numbers>

#include "gridlight/display.h"
#include "scene/equirectangular.h"
#include "shade/scene_view.h"

namespace gridlight::scalar {
#include "shade/shading-inl.h"

GRIDLIGHT_INLINE Vec3 plain(const Float3& vector) {
    return {vector.x, vector.y, vector.z};
}
}  // namespace gridlight::scalar
