#include "bvh/instances.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include "bvh/walk.h"

namespace gridlight::bvh {
namespace {

/// A bound on how much a map can lengthen a vector, by Gershgorin's circles. It is exact for rotations and scales.
double most_scale(const glm::dmat3& axes) {
    const glm::dmat3 products = glm::transpose(axes) * axes;
    double most = 0;
    for (int column = 0; column < 3; ++column) most = std::max(most, glm::dot(glm::abs(products[column]), DVec3(1)));
    return std::sqrt(most);
}

/// It is exact unless the map shears.
DVec3 least_scales(const glm::dmat3& axes) {
    const DVec3 lengths(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    return lengths /
           most_scale(glm::inverse(glm::dmat3(axes[0] / lengths.x, axes[1] / lengths.y, axes[2] / lengths.z)));
}

/// With room for the rounding of rays in the mesh's space. Empty if the mesh is, or if it lies out of range.
Box box_in_world(const Box& box, const DMat4& transform) {
    if (box.is_empty()) return box;
    const DVec3 low(box.low), high(box.high);
    const DVec3 half = (high - low) / 2.0 + glm::max(glm::abs(low), glm::abs(high)) * 0x1p-20;
    const DVec3 center(transform * glm::dvec4((low + high) / 2.0, 1));
    DVec3 reach = glm::abs(center) * 0x1p-22;
    for (int axis = 0; axis < 3; ++axis) reach += glm::abs(DVec3(transform[axis])) * half[axis];
    const auto in_range = [](DVec3 corner) {
        return Vec3(glm::clamp(corner, -2.0 * max_ray_coordinate, 2.0 * max_ray_coordinate));
    };
    return {in_range(center - reach), in_range(center + reach)};
}

int depth_of(const WideTree& wide) {
    return static_cast<int>(wide.level_ends.size());
}

}  // namespace

void check_instances(std::span<const RayInstance> instances, std::size_t mesh_count) {
    if (instances.size() > max_ray_triangles) {
        throw Error(fmt::format("{} instances are past the limit of {}", instances.size(), max_ray_triangles));
    }
    const auto is_finite = [](const DMat4& matrix) {
        return std::isfinite(glm::dot(matrix * glm::dvec4(1), glm::dvec4(1)));
    };
    for (std::size_t index = 0; index < instances.size(); ++index) {
        const auto& [mesh, transform] = instances[index];
        const auto require = [&](bool holds, std::string_view fault) {
            if (!holds) throw Error(fmt::format("instance {}: {}", index, fault));
        };
        if (static_cast<std::size_t>(mesh) >= mesh_count)
            require(false, fmt::format("there is no mesh {} among {}", mesh, mesh_count));
        require(is_finite(transform), "its transform is not finite");
        require(glm::transpose(transform)[3] == glm::dvec4(0, 0, 0, 1),
                "its transform's last row is not 0 0 0 1: is it transposed?");
        require(is_finite(DMat4(glm::inverse(glm::dmat3(transform)))), "its transform has no inverse");
    }
}

TreeView InstanceTree::build(Workshop& shop, std::span<const BuiltMesh> meshes, std::span<const RayInstance> instances,
                             TreeQuality quality) {
    // The deepest node's siblings are never on the stack, and an empty group stands for the root's.
    const auto stack_for = [](const WideTree& wide) { return std::max(depth_of(wide) - 1, 1); };
    if (instances.size() == 1 && instances[0].transform == DMat4(1)) {
        const BuiltMesh& mesh = meshes[instances[0].mesh];
        return {mesh.view(), nullptr, tickets_.data(), stack_for(mesh.wide)};
    }
    std::vector<Box> boxes;
    boxes.reserve(instances.size());
    int deepest = 0;
    for (const auto& [mesh, transform] : instances) {
        boxes.push_back(box_in_world(meshes[mesh].bounds, transform));
        deepest = std::max(deepest, stack_for(meshes[mesh].wide));
    }
    std::vector<PlacedMesh> placed;
    placed.reserve(instances.size());
    for (const std::int32_t index : build_over_boxes(shop, boxes, quality, wide_)) {
        const auto& [mesh, transform] = instances[index];
        const glm::dmat3 to_world(transform), from_world = glm::inverse(to_world);
        placed.push_back(
            {meshes[mesh].view(), from_world, DVec3(transform[3]), index, least_scales(to_world), to_world});
    }
    placed_.reserve(std::max<std::size_t>(placed.size(), 1));
    placed_.upload(placed);
    return {{wide_.nodes.data(), nullptr},
            placed_.data(),
            tickets_.data(),
            stack_for(wide_) + entries_for_instance + deepest};
}

}  // namespace gridlight::bvh
