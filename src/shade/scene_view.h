// A scene as kernels see it: plain data that points into a DeviceScene.
#pragma once

#include <cstdint>

#include "gridlight/material.h"
#include "shade/texels.h"

namespace gridlight::shade {

/// A texture as one material reads it.
struct alignas(16) Sampler {
    LevelsView mipmap;
    int uv_set = 0;
    Wrap wrap_u = Wrap::clamp, wrap_v = Wrap::clamp;
    Filter magnify = Filter::linear, minify = Filter::mipmap;
    Vec2 size{1.0F};
    glm::mat3x2 transform{1.0F};
};

/// A material's textures, in the order of texture_bindings.
enum class Map {
    base_color,
    metallic_roughness,
    normal,
    occlusion,
    emissive,
    specular,
    specular_color,
    clearcoat,
    clearcoat_roughness,
    clearcoat_normal,
    sheen_color,
    sheen_roughness,
    transmission,
    thickness,
};
constexpr int map_count = std::size(texture_bindings);

/// A bit for each Map.
using MapSet = std::uint32_t;

GRIDLIGHT_INLINE constexpr MapSet only(Map map) {
    return MapSet{1} << static_cast<int>(map);
}

/// A Material, with what follows from it worked out.
struct alignas(16) DeviceMaterial {
    Vec4 base_color;
    Vec3 emissive, specular_color, sheen_color;
    Vec3 absorption;  ///< The binary logarithm of what is left after one unit of distance.
    float metallic, roughness, normal_scale, occlusion_strength;
    float ior, reflectance;  ///< The second is the first's, at normal incidence.
    float specular, clearcoat, clearcoat_roughness, clearcoat_normal_scale, sheen_roughness, transmission, thickness;
    AlphaMode alpha_mode;
    float alpha_cutoff;  ///< Below this alpha there is no surface, for any pass.
    bool unlit, double_sided, has_sheen;
    bool packs_occlusion;  ///< It is the red of the metallic-roughness texture, and is read with that.

    /// Of a rough volume that is traced, and laid out as the albedo table: the share of light that one microfacet sends
    /// on its way. Red and green are from outside, with `specular` at 0 and 1, and blue and alpha from inside.
    LevelsView glass_albedos;

    Sampler samplers[map_count];

    GRIDLIGHT_INLINE const Sampler& sampler(Map map) const { return samplers[static_cast<int>(map)]; }
    /// Whether its transmission bends light, where a film's does not.
    GRIDLIGHT_INLINE bool bounds_volume() const { return transmission > 0 && thickness > 0 && ior != 0; }
};

/// The arrays of a primitive's triangles, lines or points. Attributes that it lacks are null.
struct Geometry {
    const Triangle* indices;
    const Vec3* positions;
    const Vec3* normals;
    const Vec4* tangents;
    const Vec4* colors;
    const Vec2* uvs;             ///< The first set.
    const Vec2* const* uv_sets;  ///< Null if there is only that.
    bool has_corner_tangents;    ///< There are three for each triangle, and not one for each vertex.
    bool is_surface;             ///< Of triangles.
};

/// One geometry of one instance, with all that shading it needs.
struct alignas(16) Part {
    Geometry geometry;
    const DeviceMaterial* material;
    MapSet maps;  ///< Those that the material has and the geometry has UVs for.
    Mat3 to_world;
    DVec3 origin;
    Mat3 normal_to_world;  ///< Keeps directions, and not lengths.
    float handedness;      ///< -1 if the instance is mirrored, and else 1.
    float scale;           ///< The mean length of its axes.
    Vec3 middle;           ///< Of its box, in the mesh's space.
    DVec3 placed_middle;   ///< In the world.
    std::int32_t instance_id, material_id, first_triangle_id;
};

struct DeviceLight {
    DVec3 position;
    Vec3 intensity;
    Vec3 direction;  ///< Of unit length.
    bool is_directional;
    float per_squared_range;
    float cone_scale, cone_offset;  ///< From the cosine to the axis, to 0 at the outer cone and 1 at the inner.
};

/// Roughness k / roughness_steps is level k of an environment. The first is the map, and the last its irradiance.
/// After the first, the centres of the top and bottom rows are the poles.
constexpr int roughness_steps = 8;

struct EnvironmentView {
    LevelsView maps;  ///< None if the light is the same from all around.
    Vec3 color;       ///< Multiplies the maps.
    Mat3 from_world;
};

/// The side of the table that tells what share of light a lobe reflects. Columns go by the cosine of the view and rows
/// by roughness, with 0 and 1 at the centres of the outer texels. Red and green are the GGX lobe's shares for a
/// reflectance of 1 at normal and at grazing incidence, and blue is the sheen lobe's, up to 1. Alpha is the factor by
/// which that lobe exceeds 1, or else 1.
constexpr int albedo_table_side = 32;

struct SceneView {
    const Part* parts;
    const DeviceLight* lights;
    int light_count;
    EnvironmentView environment;
    LevelsView albedo_table;
};

}  // namespace gridlight::shade
