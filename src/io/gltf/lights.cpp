// Reads the lights of KHR_lights_punctual. A node places and aims one, and its scale changes nothing else.
#include <glm/geometric.hpp>
#include <numbers>

#include "io/float_range.h"
#include "io/gltf/extensions.h"
#include "io/gltf/parts.h"

namespace gridlight::io::gltf {
namespace {

Light::Kind read_kind(const Json& type) {
    const std::string_view name = type.text();
    if (name == "directional") return Light::Kind::directional;
    if (name == "point") return Light::Kind::point;
    if (name == "spot") return Light::Kind::spot;
    type.fail("{} is not a kind of light", quote(name));
}

Light read_light(const Json& json) {
    Light light{.kind = read_kind(json["type"]),
                .intensity = clamped(json["color"].numbers_or(DVec3(1))) *
                             clamped(json["intensity"].number_or(1), 0, unbounded)};
    if (light.kind != Light::Kind::directional) light.range = reach_or_infinity(json["range"].number_or(0));
    if (light.kind == Light::Kind::spot) {
        constexpr double narrowest = 1e-3;
        constexpr double widest = std::numbers::pi / 2;
        light.outer_cone = clamped(json["spot"]["outerConeAngle"].number_or(std::numbers::pi / 4), narrowest, widest);
        light.inner_cone = clamped(json["spot"]["innerConeAngle"].number_or(0), 0, light.outer_cone);
    }
    return light;
}

}  // namespace

std::vector<Light> read_lights(const Document& document, const Hierarchy& nodes) {
    const auto light_of = [](const Json& node) { return node.extension(lights_extension)["light"]; };
    std::vector<Light> lights;
    for (const auto& [index, json, name, world] :
         find_attachments(document, nodes, document["extensions"][lights_extension]["lights"], light_of)) {
        Light light = read_light(json);
        light.name = name;
        light.position = world[3];
        const DVec3 direction = -DVec3(world[2]);
        if (direction != DVec3(0)) {
            light.direction = glm::normalize(direction);
        } else if (light.kind != Light::Kind::point) {
            document.source().warn("lights that are scaled to nothing are left out", label("light", name, index));
            continue;
        }
        lights.push_back(light);
    }
    return lights;
}

}  // namespace gridlight::io::gltf
