// Mikkelsen's construction (2008), which glTF prescribes. Corners that agree in position, normal, UV and handedness
// share a tangent: the mean of their triangles', each laid into the plane of the normal and weighted by its angle.
#include "scene/tangents.h"

#include <meshoptimizer.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "scene/geometry.h"

namespace gridlight {
namespace {

/// Writes a triangle's share in the tangents of its three corners. Without a handedness, w is 0.
void weigh_corners(const Primitive& primitive, const TextureBinding& binding, Triangle corners, Vec4* shares) {
    const auto position = [&](int corner) { return DVec3(primitive.positions[corners[corner % 3]]); };
    const auto uv = [&](int corner) { return glm::dvec2(primitive.uv_sets[binding.uv_set][corners[corner]]); };
    const DVec3 first = position(1) - position(0), second = position(2) - position(0);
    const glm::dmat2 steps = glm::dmat2(binding.transform) * glm::dmat2(uv(1) - uv(0), uv(2) - uv(0));
    const double turn = glm::sign(glm::determinant(steps));
    const DVec3 along_u = (first * steps[1].y - second * steps[0].y) * turn, face = glm::cross(first, second);

    for (int corner = 0; corner < 3; ++corner) {
        const DVec3 normal = unit_or_zero(primitive.normals.empty() ? face : DVec3(primitive.normals[corners[corner]]));
        const auto laid_flat = [&](DVec3 vector) { return unit_or_zero(vector - normal * glm::dot(normal, vector)); };
        const double cosine = glm::dot(laid_flat(position(corner + 1) - position(corner)),
                                       laid_flat(position(corner + 2) - position(corner)));
        const double angle = std::acos(std::clamp(static_cast<float>(cosine), -1.0F, 1.0F));
        // V grows towards the bottom of the picture, and the bitangent points to its top.
        shares[corner] = Vec4(laid_flat(along_u) * angle, glm::dot(normal, face) < 0 ? turn : -turn);
    }
}

/// For each vertex, a number that it shares with those that have the same position, normal and UV.
std::vector<unsigned> weld(const Primitive& primitive, int uv_set) {
    const meshopt_Stream streams[] = {{primitive.positions.data(), sizeof(Vec3), sizeof(Vec3)},
                                      {primitive.normals.data(), sizeof(Vec3), sizeof(Vec3)},
                                      {primitive.uv_sets[uv_set].data(), sizeof(Vec2), sizeof(Vec2)}};
    std::vector<unsigned> welded(primitive.positions.size());
    meshopt_generateVertexRemapMulti(welded.data(), &primitive.triangles.data()->x, 3 * primitive.triangles.size(),
                                     welded.size(), streams, std::size(streams));
    return welded;
}

}  // namespace

std::vector<Vec4> corner_tangents(const Primitive& primitive, const TextureBinding& binding) {
    std::vector<Vec4> tangents(3 * primitive.triangles.size());
    tbb::parallel_for(std::size_t{0}, primitive.triangles.size(), [&](std::size_t index) {
        weigh_corners(primitive, binding, primitive.triangles[index], &tangents[3 * index]);
    });
    if (primitive.normals.empty()) return tangents;

    const std::vector<unsigned> welded = weld(primitive, binding.uv_set);
    std::vector<std::array<Vec3, 2>> sums(welded.size(), {Vec3(0), Vec3(0)});
    const auto sums_at = [&](std::size_t corner) -> std::array<Vec3, 2>& {
        return sums[welded[primitive.triangles[corner / 3][static_cast<int>(corner % 3)]]];
    };
    for (std::size_t corner = 0; corner < tangents.size(); ++corner) {
        sums_at(corner)[tangents[corner].w > 0 ? 1 : 0] += Vec3(tangents[corner]);
    }
    tbb::parallel_for(std::size_t{0}, tangents.size(), [&](std::size_t corner) {
        const auto& [left, right] = sums_at(corner);
        const bool is_right = tangents[corner].w == 0 ? right != Vec3(0) : tangents[corner].w > 0;
        tangents[corner] = Vec4(unit_or_zero(is_right ? right : left), is_right ? 1 : -1);
    });
    return tangents;
}

}  // namespace gridlight
