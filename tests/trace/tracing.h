// Tracing the small scenes of render/scenes.h.
#pragma once

#include "gridlight/path_tracer.h"
#include "render/scenes.h"

namespace gridlight::test {

inline const Background sky{Background::Kind::environment};

/// The linear colour.
std::vector<Vec4> traced(const Device& device, const Scene& scene, TraceOptions options,
                         const Camera& camera = front_view);

glm::dvec4 mean_of(const std::vector<Vec4>& pixels);

/// The mean light of a small picture, with the environment behind it.
DVec3 mean_light(const Device& device, const Scene& scene, const Camera& camera = front_view, int samples = 256);

/// Sees a speck around the front view's axis.
inline const Camera narrow_view{.kind = Camera::Kind::orthographic, .height = 1e-3};

inline Material matte(Vec3 color) {
    return {.base_color = Vec4(color, 1), .specular = 0};
}

/// Black, but for its light.
inline Material lamp(Vec3 radiance, bool double_sided = true) {
    return {.base_color = {0, 0, 0, 1}, .emissive = radiance, .double_sided = double_sided, .specular = 0};
}

inline Mat4 placed_at(Vec3 position, Vec3 scale = Vec3(1)) {
    return glm::scale(glm::translate(Mat4(1), position), scale);
}

/// Every kind of surface and light, in the front view.
Scene still_life();

}  // namespace gridlight::test
