// From a point on a triangle to what a light meets there.
#pragma once

#include <cstdint>

#include "raster/fragment.h"
#include "shade/texture.h"

namespace gridlight::shade {

/// One primitive of one instance, with all that shading it needs. Attributes that it lacks are null.
struct Part {
    const Vec3* positions;
    const Vec3* normals;
    const Vec2* uvs;
    const Vec4* colors;
    Mat3 normal_to_world;  ///< Keeps directions, and not lengths.
    Vec4 base_color;
    Sampler base_color_texture;
    std::int32_t instance;        ///< In the scene.
    std::int32_t first_triangle;  ///< In its mesh.
};

struct Surface {
    Vec3 normal;  ///< Of unit length, in world space, on the viewer's side.
    Vec3 base_color;
};

/// `fallback` if the vector has no direction.
GRIDLIGHT_INLINE Vec3 unit_or(Vec3 vector, Vec3 fallback) {
    // Scaled first, so that its square neither overflows nor vanishes.
    const float scale = 1 / raster::greater(raster::greater(fabsf(vector.x), fabsf(vector.y)), fabsf(vector.z));
    vector *= scale;
    const float squared = glm::dot(vector, vector);
    return squared < 4 ? vector * (1 / sqrtf(squared)) : fallback;
}

/// `to_viewer` is any unit vector that stands in where the geometry gives no normal.
GRIDLIGHT_INLINE Surface surface_at(const Part& part, const raster::Fragment& fragment, Vec3 to_viewer,
                                    const SrgbTables& srgb) {
    const Triangle corner = fragment.indices;
    const auto blended = [&](const auto* values) {
        return raster::blend(values[corner.x], values[corner.y], values[corner.z], fragment.weights);
    };

    const Vec3 origin = part.positions[corner.x];
    const Vec3 face =
        part.normal_to_world * glm::cross(part.positions[corner.y] - origin, part.positions[corner.z] - origin);
    Vec3 normal = unit_or(fragment.is_counter_clockwise ? face : -face, to_viewer);
    if (part.normals != nullptr) {
        const Vec3 smooth = unit_or(part.normal_to_world * blended(part.normals), normal);
        normal = glm::dot(smooth, normal) < 0 ? -smooth : smooth;
    }

    Vec4 color = part.base_color;
    if (part.colors != nullptr) color *= blended(part.colors);
    if (part.base_color_texture.levels != nullptr && part.uvs != nullptr) {
        const Vec2 uv = part.uvs[corner.x];
        const glm::mat2 edges(part.uvs[corner.y] - uv, part.uvs[corner.z] - uv);
        color *= sample(part.base_color_texture, uv + edges * fragment.weights, edges * fragment.weights_per_x,
                        edges * fragment.weights_per_y, srgb);
    }
    return {normal, Vec3(color)};
}

}  // namespace gridlight::shade
