#include "shade/device_scene.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <utility>

#include "scene/geometry.h"
#include "shade/albedo_table.h"
#include "shade/device_material.h"

namespace gridlight::shade {
namespace {

/// For primitives that have no material: the first without vertex colours, and the second with them.
const Material stand_ins[] = {{.base_color = {0.6F, 0.6F, 0.6F, 1}}, {}};

template <class T>
void replace_contents(Buffer<T>& buffer, const std::vector<T>& items) {
    buffer.reserve(items.size());
    buffer.upload(items);
}

Placement placement_of(const Material& material, std::size_t piece, const DMat4& transform) {
    const bool transmits = material.transmission > 0 && !material.unlit,
               is_volume = transmits && material.thickness > 0;
    const bool is_masked = material.alpha_mode == AlphaMode::mask;
    return {.piece = piece,
            .transform = transform,
            .opacity = transmits || material.alpha_mode == AlphaMode::blend ? Opacity::see_through
                       : is_masked                                          ? Opacity::masked
                                                                            : Opacity::solid,
            .has_holes = material.alpha_mode != AlphaMode::opaque,
            .is_culled = !material.double_sided,
            .scatters = transmits && material.ior != 1 && (is_volume || material.roughness > 0),
            .transmits = transmits,
            .has_panes = transmits && !(is_volume && material.ior != 0),
            .emits = material.emissive != Vec3(0) && !material.unlit};
}

void place(Part& part, const DMat4& transform) {
    const glm::dmat3 axes(transform);
    const glm::dmat3 for_normals = normal_matrix(axes);
    const auto mean_length = [](const glm::dmat3& columns) {
        return (glm::length(columns[0]) + glm::length(columns[1]) + glm::length(columns[2])) / 3;
    };
    part.to_world = Mat3(transform);
    part.origin = DVec3(transform[3]);
    part.handedness = static_cast<float>(handedness_of(axes));
    part.normal_to_world = Mat3(for_normals / std::max(mean_length(for_normals), 1e-300));
    part.placed_middle = glm::dmat3(part.to_world) * DVec3(part.middle) + part.origin;
    part.scale = static_cast<float>(mean_length(axes));
}

Bounds placed(const Bounds& box, const DMat4& transform) {
    const DVec3 center(transform * glm::dvec4(box.center(), 1)), half = (box.high - box.low) / 2.0;
    DVec3 reach(0);
    for (int axis = 0; axis < 3; ++axis) reach += glm::abs(DVec3(transform[axis])) * half[axis];
    return {center - reach, center + reach};
}

}  // namespace

DeviceScene::DeviceScene(const Device& device, const Scene& scene, Use use)
    : use_(use),
      albedo_table_(make_albedo_table(device)),
      meshes_(device, {}),
      textures_(device),
      environment_(device, {}),
      materials_(device),
      lights_(device),
      device_parts_(device) {
    validate(scene);
    copy(scene, {});
}

void DeviceScene::update(const Scene& scene, const SceneChanges& changes,
                         const std::function<void(const SceneChanges&)>& follow) {
    validate(scene);
    if (!changes.meshes) meshes_.check_unchanged(scene.meshes);
    // After an update that failed half-way, nothing that is kept can be trusted.
    const SceneChanges applied = std::exchange(is_whole_, false) ? changes : SceneChanges{};
    copy(scene, applied);
    follow(applied);
    is_whole_ = true;
}

void DeviceScene::require_whole() const {
    if (!is_whole_) throw Error("the renderer has no scene, because its last update failed half-way: update it again");
}

void DeviceScene::copy(const Scene& scene, const SceneChanges& changes) {
    const Device& device = materials_.device();
    parts_.clear();
    placements_.clear();
    if (changes.meshes) meshes_ = DeviceMeshes(device, scene.meshes);
    if (changes.textures) textures_ = DeviceTextures(device);
    update_environment(scene, changes.environment_map);

    std::vector<DeviceLight> lights;
    lights.reserve(scene.lights.size());
    for (const Light& light : scene.lights) lights.push_back(to_device(light));
    replace_contents(lights_, lights);
    light_count_ = lights.size();

    std::vector<DeviceMaterial> materials;
    materials.reserve(scene.materials.size() + std::size(stand_ins));
    for (const Material& material : scene.materials) materials.push_back(to_device(material, scene, textures_));
    for (const Material& material : stand_ins) materials.push_back(to_device(material, scene, textures_));
    for (DeviceMaterial& material : materials) material.glass_albedos = glass_table_for(material);
    replace_contents(materials_, materials);

    list_parts(scene);
}

LevelsView DeviceScene::glass_table_for(const DeviceMaterial& material) {
    // Indices of refraction this close share a table, so there are never many.
    constexpr float steps_per_doubling = 256, most_ior = 8;
    if (use_ != Use::tracing || !material.bounds_volume() || material.roughness == 0) return {};
    const int step =
        std::max(static_cast<int>(std::lround(std::log2(std::min(material.ior, most_ior)) * steps_per_doubling)), 1);
    if (!glass_tables_.contains(step)) {
        glass_tables_.emplace(
            step, make_glass_table(materials_.device(), std::exp2(static_cast<float>(step) / steps_per_doubling)));
    }
    return glass_tables_.at(step).view();
}

void DeviceScene::update_environment(const Scene& scene, bool has_new_map) {
    const Device& device = materials_.device();
    const bool has_map = scene.environment && !scene.environment->map.empty();
    if (scene.uses_studio_light()) {
        if (!has_studio_) environment_ = DeviceEnvironment(device, Environment::studio());
    } else if (has_map && has_map_ && !has_new_map) {
        environment_.adjust(*scene.environment);
    } else {
        const Environment darkness{.color = Vec3(0)};
        environment_ = DeviceEnvironment(device, scene.environment ? *scene.environment : darkness);
    }
    has_studio_ = scene.uses_studio_light();
    has_map_ = has_map;
}

void DeviceScene::list_parts(const Scene& scene) {
    const auto material_count = static_cast<int>(scene.materials.size());
    std::vector<std::pair<Placement, Part>> listed;
    for (std::size_t index = 0; index < scene.instances.size(); ++index) {
        const Instance& instance = scene.instances[index];
        for (std::size_t number = meshes_.first_piece(instance.mesh); number < meshes_.first_piece(instance.mesh + 1);
             ++number) {
            const Piece& piece = meshes_.pieces()[number];
            const Primitive& primitive = scene.meshes[instance.mesh].primitives[piece.primitive];
            const bool has_own = primitive.material != -1;
            const int stand_in = primitive.colors.empty() ? 0 : 1;
            const Material& material = has_own ? scene.materials[primitive.material] : stand_ins[stand_in];
            listed.emplace_back(
                placement_of(material, number, instance.transform),
                Part{.geometry = meshes_.geometry_for(number, primitive, material),
                     .material = materials_.data() + (has_own ? primitive.material : material_count + stand_in),
                     .maps = maps_of(material, primitive),
                     .middle = piece.box.center(),
                     .instance_id = static_cast<std::int32_t>(index),
                     .material_id = has_own ? primitive.material : material_count,
                     .first_triangle_id = piece.first_triangle_id});
        }
    }
    device_parts_.reserve(listed.size());
    for (const Opacity opacity : {Opacity::see_through, Opacity::masked, Opacity::solid}) {
        for (const auto& [placement, part] : listed) {
            if (placement.opacity != opacity) continue;
            placements_.push_back(placement);
            parts_.push_back(part);
        }
    }
    instance_count_ = scene.instances.size();
    place_parts();
}

void DeviceScene::set_transforms(std::span<const DMat4> transforms, const std::function<void()>& follow) {
    require_whole();
    if (transforms.size() != instance_count_) {
        throw Error(fmt::format("{} transforms were given for {} instances", transforms.size(), instance_count_));
    }
    for (std::size_t index = 0; index < transforms.size(); ++index) {
        if (std::isfinite(glm::dot(Mat4(transforms[index]) * Vec4(1), Vec4(1)))) continue;
        throw Error(fmt::format("instance {}: its transform is not finite", index));
    }
    for (std::size_t index = 0; index < parts_.size(); ++index) {
        placements_[index].transform = transforms[parts_[index].instance_id];
    }
    is_whole_ = false;
    place_parts();
    follow();
    is_whole_ = true;
}

void DeviceScene::place_parts() {
    extent_ = {};
    rounding_ = 0;
    for (std::size_t index = 0; index < parts_.size(); ++index) {
        Placement& placement = placements_[index];
        place(parts_[index], placement.transform);
        const Bounds& box = placement.box = placed(meshes_.pieces()[placement.piece].box, placement.transform);
        extent_ = index == 0 ? box : Bounds{glm::min(extent_.low, box.low), glm::max(extent_.high, box.high)};
        const double magnitude = glm::length(box.center()) + glm::length(DVec3(placement.transform[3]));
        rounding_ = std::max(rounding_, 0x1p-21 * magnitude);
    }
    device_parts_.upload(parts_);
}

SceneView DeviceScene::view() const {
    return {device_parts_.data(), lights_.data(), static_cast<int>(light_count_), environment_.view(),
            albedo_table_.view()};
}

}  // namespace gridlight::shade
