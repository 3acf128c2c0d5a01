// Checks that a scene is consistent, so that no later stage has to.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "gridlight/error.h"
#include "gridlight/scene.h"
#include "scene/checks.h"

namespace gridlight {
namespace {

/// The numbers that a field may hold, both ends included. NaN is in no range.
struct Range {
    float low, high;
    std::string_view words;

    template <class Number>
    bool holds(Number number) const {
        return static_cast<int>(number >= low) & static_cast<int>(number <= high);  // No branch, so that it vectorises.
    }
};

constexpr float largest = std::numeric_limits<float>::max();
constexpr float least = std::numeric_limits<float>::denorm_min();
constexpr Range finite{-largest, largest, "finite"};
constexpr Range fraction{0, 1, "from 0 to 1"};
constexpr Range from_zero{0, largest, "finite and from 0 up"};
constexpr Range positive{least, largest, "finite and above 0"};
constexpr Range reach{least, std::numeric_limits<float>::infinity(), "above 0"};
constexpr Range refractive{1, largest, "0, or finite and from 1 up"};
constexpr Range cone{least, std::numbers::pi_v<float>, "above 0 and at most pi"};

/// In the order of `texture_bindings`.
constexpr auto binding_names = std::to_array<std::string_view>(
    {"base_color", "metallic_roughness", "normal", "occlusion", "emissive", "specular", "specular_color", "clearcoat",
     "clearcoat_roughness", "clearcoat_normal", "sheen_color", "sheen_roughness", "transmission", "thickness"});
static_assert(binding_names.size() == std::size(texture_bindings));

/// The numbers of consecutive scalars, vectors or matrices.
template <class Value>
auto numbers_of(const Value* values, std::size_t count = 1) {
    if constexpr (std::is_arithmetic_v<Value>) {
        return std::span(values, count);
    } else {
        using Number = typename Value::value_type;
        return std::span(reinterpret_cast<const Number*>(values), count * (sizeof(Value) / sizeof(Number)));
    }
}

template <class Number>
bool all_within(std::span<const Number> numbers, const Range& range) {
    int is_within = 1;
    for (const Number number : numbers) is_within &= static_cast<int>(range.holds(number));
    return is_within != 0;
}

template <class Value>
void check_field(std::string_view name, const Value& value, const Range& range) {
    const auto numbers = numbers_of(&value);
    if (all_within(numbers, range)) return;
    std::string shown = fmt::format("{}", fmt::join(numbers, ", "));
    if (numbers.size() > 1) shown = '(' + shown + ')';
    throw Error(fmt::format("{} is not {}: {}", name, range.words, shown));
}

/// One fast pass over all values, and a search only if that fails. `owner` is what has one value each.
template <class Value>
void check_each(std::string_view name, std::string_view owner, const std::vector<Value>& values, const Range& range) {
    const auto is_bad = [&](const Value& value) { return !all_within(numbers_of(&value), range); };
    if (all_within(numbers_of(values.data(), values.size()), range)) return;
    const auto bad = std::ranges::find_if(values, is_bad);
    check_field(fmt::format("the {} of {} {}", name, owner, bad - values.begin()), *bad, range);
}

/// Runs `check`, and puts what `place` returns in front of its Error.
template <class Place, class Check>
void check_within(const Place& place, const Check& check) try {
    check();
} catch (const Error& error) {
    throw Error(fmt::format("{}: {}", place(), error.what()));
}

void check_reference(std::string_view kind, int index, std::size_t count) {
    if (index < 0 || static_cast<std::size_t>(index) >= count) {
        throw Error(fmt::format("{} {} is not among the scene's {}", kind, index, count));
    }
}

void check_vertex_indices(std::span<const std::uint32_t> indices, std::size_t vertex_count) {
    std::uint32_t highest = 0;
    for (const std::uint32_t index : indices) highest = std::max(highest, index);
    if (!indices.empty() && highest >= vertex_count) {
        throw Error(fmt::format("index {} is past its {} vertices", highest, vertex_count));
    }
}

void check_texel_count(Size size, std::size_t count) {
    if (size.width < 1 || size.height < 1 || static_cast<std::size_t>(size.area()) != count) {
        throw Error(fmt::format("{} texels for a size of {}x{}", count, size.width, size.height));
    }
}

template <class Value>
void check_attribute(std::string_view name, const std::vector<Value>& values, std::size_t vertex_count) {
    if (!values.empty() && values.size() != vertex_count) {
        throw Error(fmt::format("{} {}s for {} vertices", values.size(), name, vertex_count));
    }
    check_each(name, "vertex", values, finite);
}

void check(const Scene& scene, const Primitive& primitive) {
    const std::size_t vertex_count = primitive.positions.size();
    check_attribute("position", primitive.positions, vertex_count);
    check_attribute("normal", primitive.normals, vertex_count);
    check_attribute("tangent", primitive.tangents, vertex_count);
    for (const std::vector<Vec2>& uvs : primitive.uv_sets) check_attribute("UV", uvs, vertex_count);
    check_attribute("colour", primitive.colors, vertex_count);
    check_indices(primitive.triangles, vertex_count);
    check_within(
        [] { return "lines"; },
        [&] { check_vertex_indices(numbers_of(primitive.lines.data(), primitive.lines.size()), vertex_count); });
    check_within([] { return "points"; }, [&] { check_vertex_indices(primitive.points, vertex_count); });
    if (primitive.material != -1) check_reference("material", primitive.material, scene.materials.size());
}

void check(const Scene& scene, const Mesh& mesh) {
    for (const Primitive& primitive : mesh.primitives) check(scene, primitive);
}

void check(const Scene& scene, const Instance& instance) {
    check_reference("mesh", instance.mesh, scene.meshes.size());
    check_field("its transform", instance.transform, finite);
}

void check(const Scene& scene, const TextureBinding& binding) {
    if (binding.texture != -1) check_reference("texture", binding.texture, scene.textures.size());
    if (binding.uv_set < 0) throw Error(fmt::format("uv_set is negative: {}", binding.uv_set));
    check_field("transform", binding.transform, finite);
}

void check(const Scene& scene, const Material& material) {
    check_field("base_color", material.base_color, fraction);
    check_field("metallic", material.metallic, fraction);
    check_field("roughness", material.roughness, fraction);
    check_field("normal_scale", material.normal_scale, finite);
    check_field("occlusion_strength", material.occlusion_strength, fraction);
    check_field("emissive", material.emissive, from_zero);
    check_field("alpha_cutoff", material.alpha_cutoff, from_zero);
    if (material.ior != 0) check_field("ior", material.ior, refractive);
    check_field("specular", material.specular, fraction);
    check_field("specular_color", material.specular_color, from_zero);
    check_field("clearcoat", material.clearcoat, fraction);
    check_field("clearcoat_roughness", material.clearcoat_roughness, fraction);
    check_field("clearcoat_normal_scale", material.clearcoat_normal_scale, finite);
    check_field("sheen_color", material.sheen_color, fraction);
    check_field("sheen_roughness", material.sheen_roughness, fraction);
    check_field("transmission", material.transmission, fraction);
    check_field("thickness", material.thickness, from_zero);
    check_field("attenuation_color", material.attenuation_color, fraction);
    check_field("attenuation_distance", material.attenuation_distance, reach);
    for (std::size_t index = 0; index < binding_names.size(); ++index) {
        check_within([&] { return fmt::format("{}_texture", binding_names[index]); },
                     [&] { check(scene, material.*texture_bindings[index]); });
    }
}

void check(const Scene& /*scene*/, const Texture& texture) {
    check_texel_count(texture.size, texture.texels.size());
}

void check(const Scene& /*scene*/, const Light& light) {
    check_field("intensity", light.intensity, from_zero);
    check_field("position", light.position, finite);
    check_field("direction", light.direction, finite);
    check_field("range", light.range, reach);
    if (light.kind != Light::Kind::point && light.direction == Vec3(0)) throw Error("direction is zero");
    if (light.kind != Light::Kind::spot) return;
    check_field("inner_cone", light.inner_cone, from_zero);
    check_field("outer_cone", light.outer_cone, cone);
    if (light.inner_cone > light.outer_cone) {
        throw Error(fmt::format("inner_cone {} is wider than outer_cone {}", light.inner_cone, light.outer_cone));
    }
}

void check(const Scene& /*scene*/, const Camera& camera) {
    check_field("pose", camera.pose, finite);
    check_field("aspect", camera.aspect, from_zero);
    if (camera.kind == Camera::Kind::perspective) half_fov_tangent(camera.fov);
    if (camera.kind == Camera::Kind::orthographic) check_field("height", camera.height, positive);
    if (!(camera.near < camera.far)) throw Error(fmt::format("near {} is not before far {}", camera.near, camera.far));
}

void check(const Environment& environment) {
    check_field("color", environment.color, from_zero);
    check_field("rotation", environment.rotation, finite);
    if (!environment.map.empty() || environment.size != Size{}) {
        check_texel_count(environment.size, environment.map.size());
    }
    check_each("radiance", "texel", environment.map, from_zero);
}

template <class Item>
void check_all(const Scene& scene, std::string_view kind, const std::vector<Item>& items) {
    for (std::size_t index = 0; index < items.size(); ++index) {
        const std::string& name = items[index].name;
        const auto label = [&] {
            return name.empty() ? fmt::format("{} {}", kind, index) : fmt::format("{} \"{}\"", kind, name);
        };
        check_within(label, [&] { check(scene, items[index]); });
    }
}

}  // namespace

void check_indices(std::span<const Triangle> triangles, std::size_t vertex_count) {
    check_vertex_indices(numbers_of(triangles.data(), triangles.size()), vertex_count);
}

void validate(const Scene& scene) {
    check_all(scene, "mesh", scene.meshes);
    check_all(scene, "instance", scene.instances);
    check_all(scene, "material", scene.materials);
    check_all(scene, "texture", scene.textures);
    check_all(scene, "light", scene.lights);
    check_all(scene, "camera", scene.cameras);
    if (scene.environment) check_within([] { return "environment"; }, [&] { check(*scene.environment); });
}

}  // namespace gridlight
