// Maps Phong materials onto physically based ones. Exporters use `illum` loosely, so a mirror or glass needs more
// evidence than that number; docs/formats.md lists the rules.
#include "io/mesh/mtl_material.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "io/failure.h"
#include "io/float_range.h"
#include "io/mesh/mtl_textures.h"

namespace gridlight::io::mtl {
namespace {

/// A diffuse colour up to this is one that the author meant to switch off.
constexpr double darkest_diffuse = 0.1;
/// Exporters write this Ks for the reflectance of an ordinary non-metal.
constexpr double ordinary_specular = 0.5;

double peak(const DVec3& color) {
    return std::max({color.r, color.g, color.b});
}

/// The colour at full brightness. Black gives white.
Vec3 hue(const DVec3& color) {
    return peak(color) > 0 ? clamped(color / peak(color)) : Vec3(1);
}

bool has_illum(const Definition& definition, std::initializer_list<double> models) {
    return std::ranges::find(models, definition.number("illum", 2)) != models.end();
}

/// Exporters write black, or nothing, for a colour that comes from its map alone.
DVec3 color_with_map(const Definition& definition, std::string_view color, std::string_view map, double fallback) {
    if (definition.has(map) && peak(definition.color(color, 0)) <= 0) return DVec3(1);
    return definition.color(color, fallback);
}

/// Exporters disagree on which end of `d` and `Tr` is clear, and none means an invisible surface.
float opacity(const Definition& definition) {
    const float alpha = clamped(definition.number("d", 1 - definition.number("Tr", 0)));
    return alpha == 0 ? 1 : alpha;
}

/// Blender's `illum` says only whether a material has some metalness or some alpha.
bool is_plain(const Definition& definition) {
    return !definition.is_from_blender && !definition.has("map_Kd") && !definition.has("map_d");
}

bool is_mirror(const Definition& definition) {
    const double reflected = peak(definition.color("Ks", 0));
    return has_illum(definition, {3, 5, 8}) && is_plain(definition) && !definition.has("Pm") &&
           !definition.has("map_Pm") && reflected > 0 && reflected >= peak(definition.color("Kd", 0));
}

bool is_glass(const Definition& definition) {
    if (!is_plain(definition) || definition.number("Ni", 1) <= 1 || definition.number("Pm", 0) > 0) return false;
    const bool lets_light_through = opacity(definition) < 1 || peak(definition.color("Kd", 0)) <= darkest_diffuse;
    return has_illum(definition, {6, 7}) || (has_illum(definition, {4, 9}) && lets_light_through);
}

/// A Blinn-Phong exponent n matches a microfacet width of sqrt(2 / (n + 2)) (Walter et al., 2007), which is the square
/// of the roughness.
double roughness_of_exponent(double exponent) {
    return std::pow(2 / (std::max(exponent, 0.0) + 2), 0.25);
}

/// Blender states it as the ambient colour where it does not write `Pm`.
double metalness(const Definition& definition) {
    const bool is_in_ambient = definition.is_from_blender && has_illum(definition, {3, 6});
    return definition.number("Pm", is_in_ambient ? definition.number("Ka", 0) : 0);
}

Material mirror(const Definition& definition) {
    return {.base_color = Vec4(clamped(definition.color("Ks", 0)), opacity(definition)), .metallic = 1, .roughness = 0};
}

/// Files disagree on whether `Tf` is what passes or what is stopped, so only its hue counts.
Material glass(const Definition& definition) {
    const DVec3 diffuse = definition.color("Kd", 0);
    const Vec3 tint = hue(definition.color("Tf", 1)) * (peak(diffuse) > darkest_diffuse ? hue(diffuse) : Vec3(1));
    return {.base_color = Vec4(tint, 1),
            .roughness = 0,
            .ior = clamped(definition.number("Ni", 1), 1, unbounded),
            .transmission = 1};
}

/// The highlight is never stronger than an ordinary non-metal's, which leaves the diffuse colour its share.
Material surface(const Definition& definition) {
    const bool states_roughness = definition.has("Pr") || definition.has("map_Pr");
    const DVec3 highlight = color_with_map(definition, "Ks", "map_Ks", states_roughness ? ordinary_specular : 0);
    Material material{.base_color = Vec4(clamped(color_with_map(definition, "Kd", "map_Kd", 1)), opacity(definition)),
                      .metallic = clamped(metalness(definition)),
                      .specular = clamped(peak(highlight) / ordinary_specular),
                      .specular_color = hue(highlight)};
    if (definition.has("Ns")) material.roughness = clamped(roughness_of_exponent(definition.number("Ns", 0)));
    if (definition.is_from_blender && peak(definition.color("Tf", 0)) > 0) {
        material.transmission = clamped(peak(definition.color("Tf", 0)));
        material.ior = clamped(definition.number("Ni", material.ior), 1, unbounded);
    }
    return material;
}

void warn_of_the_rest(const Definition& definition, SceneSource& source) {
    const auto warn = [&](std::string_view what) { source.warn("MTL statements are not applied", quote(what)); };
    std::ranges::for_each(definition.left_out, warn);
    if (definition.number("aniso", 0) != 0) warn("aniso");
    if (definition.number("d", 1) <= 0) warn("d 0");
    if (definition.has("norm") && definition.has("bump")) warn("bump");
}

}  // namespace

Material make_material(const Definition& definition, TextureQueue& textures, SceneSource& source) {
    Material material = is_glass(definition)    ? glass(definition)
                        : is_mirror(definition) ? mirror(definition)
                                                : surface(definition);
    material.name = definition.name;
    material.roughness = clamped(definition.number("Pr", material.roughness));
    material.emissive = clamped(color_with_map(definition, "Ke", "map_Ke", 0), 0, unbounded);
    material.sheen_color = clamped(color_with_map(definition, "Ps", "map_Ps", 0));
    if (material.sheen_color != Vec3(0)) material.sheen_roughness = material.roughness;
    material.clearcoat = clamped(color_with_map(definition, "Pc", "map_Pc", 0).x);
    material.clearcoat_roughness = clamped(definition.number("Pcr", 0));
    if (material.base_color.a < 1 || definition.has("map_d")) material.alpha_mode = AlphaMode::blend;
    bind_maps(definition, textures, material);
    warn_of_the_rest(definition, source);
    return material;
}

// The mean chord of a convex body is 4 x volume / area (Cauchy). Each primitive's volume is summed from one of its own
// vertices, so a flat pane has none and stays a film.
void measure_glass(Scene& scene) {
    struct Body {
        double volume = 0;
        double area = 0;
    };
    std::vector<Body> bodies(scene.materials.size());
    for (const Mesh& mesh : scene.meshes) {
        for (const Primitive& primitive : mesh.primitives) {
            if (primitive.material == -1 || scene.materials[primitive.material].transmission == 0) continue;
            double volume = 0;
            for (const Triangle& triangle : primitive.triangles) {
                const DVec3 corner = primitive.positions[triangle.x];
                const DVec3 normal = glm::cross(DVec3(primitive.positions[triangle.y]) - corner,
                                                DVec3(primitive.positions[triangle.z]) - corner);
                volume += glm::dot(corner - DVec3(primitive.positions.front()), normal) / 6;
                bodies[primitive.material].area += glm::length(normal) / 2;
            }
            bodies[primitive.material].volume += std::abs(volume);
        }
    }
    constexpr double rounding = 1e-4;  // Of the body's size: what printed coordinates leave of a tilted pane.
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        const auto [volume, area] = bodies[index];
        const double chord = area > 0 ? 4 * volume / area : 0;
        if (chord > rounding * std::sqrt(area)) scene.materials[index].thickness = clamped(chord, 0, unbounded);
    }
}

}  // namespace gridlight::io::mtl
