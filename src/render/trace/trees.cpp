#include "render/trace/trees.h"

#include <algorithm>
#include <glm/matrix.hpp>
#include <map>
#include <numeric>
#include <string>

#include "grid/ranges.h"
#include "gridlight/for_each.h"

namespace gridlight::trace {
namespace {

using shade::Piece;
using shade::Placement;

/// Corners are rounded once, from doubles, so those that triangles share stay the same.
struct CopyTriangle {
    const shade::Part* parts;
    int part_count;
    const std::int32_t* first_triangles;
    DVec3 center;
    Vec3* positions;
    Triangle* triangles;
    std::int32_t* copied_parts;

    GRIDLIGHT_HD void operator()(Index at) const {
        const int index = range_of(first_triangles, part_count, static_cast<std::int32_t>(at.x));
        const shade::Part& part = parts[index];
        const Triangle corners = part.geometry.indices[at.x - first_triangles[index]];
        for (int corner = 0; corner < 3; ++corner) {
            const DVec3 local = part.geometry.positions[corners[corner]];
            positions[3 * at.x + corner] = glm::dmat3(part.to_world) * local + (part.origin - center);
        }
        triangles[at.x] = Triangle(0, 1, 2) + static_cast<unsigned>(3 * at.x);
        copied_parts[at.x] = index;
    }
};

/// Whether rays keep their digits when they are taken into the mesh's space.
bool can_be_instanced(const Placement& placement) {
    constexpr double least_volume = 1e-3;
    const glm::dmat3 axes(placement.transform);
    const double longest = std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
    return std::abs(glm::determinant(axes / longest)) > least_volume;
}

/// The pieces that are stored once, each with its number among the meshes. Mesh 0 is the copies.
std::map<std::size_t, int> choose_instanced(const shade::DeviceScene& scene, std::int64_t most_copied) {
    const std::vector<Piece>& pieces = scene.meshes().pieces();
    std::vector<std::int64_t> added(pieces.size());
    for (const Placement& placement : scene.placements()) {
        const Piece& piece = pieces[placement.piece];
        if (piece.geometry.is_surface && can_be_instanced(placement))
            added[placement.piece] += std::ssize(piece.indices);
    }
    for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
        added[piece] = std::max<std::int64_t>(added[piece] - std::ssize(pieces[piece].indices), 0);
    }
    std::vector<std::size_t> order(pieces.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(),
              [&](std::size_t a, std::size_t b) { return std::pair(added[a], a) > std::pair(added[b], b); });

    std::map<std::size_t, int> chosen;
    std::int64_t copied = std::reduce(added.begin(), added.end());
    for (const std::size_t piece : order) {
        if (copied <= std::max<std::int64_t>(most_copied, 0)) break;
        copied -= added[piece];
        chosen.emplace(piece, static_cast<int>(chosen.size()) + 1);
    }
    return chosen;
}

/// With the axes rounded as shading has them.
DMat4 recentred(const DMat4& transform, const DVec3& center) {
    DMat4 moved{glm::dmat3(Mat3(transform))};
    moved[3] = glm::dvec4(DVec3(transform[3]) - center, 1);
    return moved;
}

}  // namespace

Trees::Trees(const Device& device, const shade::DeviceScene& scene, const DVec3& center,
             std::int64_t most_copied_triangles)
    : copied_parts_(device), first_triangles_(device), instanced_parts_(device) {
    const std::map<std::size_t, int> instanced = choose_instanced(scene, most_copied_triangles);
    std::vector<RayMesh> meshes(1 + instanced.size());
    std::vector<RayInstance> instances(1);
    std::vector<std::int32_t> first_triangles, instanced_parts{-1};
    std::size_t count = 0;
    for (const Placement& placement : scene.placements()) {
        const Piece& piece = scene.meshes().pieces()[placement.piece];
        first_triangles.push_back(static_cast<std::int32_t>(count));
        if (const auto mesh = instanced.find(placement.piece); mesh != instanced.end() && can_be_instanced(placement)) {
            meshes[mesh->second] = {piece.positions, piece.indices};
            instances.push_back({mesh->second, recentred(placement.transform, center)});
            instanced_parts.push_back(static_cast<std::int32_t>(first_triangles.size() - 1));
        } else {
            count += piece.geometry.is_surface ? piece.indices.size() : 0;
        }
    }
    if (count > max_ray_triangles) {
        throw Error("the scene has " + std::to_string(count) +
                    " triangles that cannot be instanced, and the limit is " + std::to_string(max_ray_triangles));
    }
    first_triangles_ = Buffer<std::int32_t>(device, first_triangles);
    instanced_parts_ = Buffer<std::int32_t>(device, instanced_parts);
    copied_parts_.reserve(count);
    Buffer<Vec3> positions(device, 3 * count);
    Buffer<Triangle> triangles(device, count);
    for_each(device, {static_cast<std::int64_t>(count)},
             CopyTriangle{scene.view().parts, static_cast<int>(first_triangles.size()), first_triangles_.data(), center,
                          positions.data(), triangles.data(), copied_parts_.data()});
    meshes[0] = {positions, triangles};
    rays_ = std::make_unique<RayScene>(device, meshes, instances);
}

}  // namespace gridlight::trace
