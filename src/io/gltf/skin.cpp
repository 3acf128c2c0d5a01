// Blends joint matrices in double precision, and carries positions, normals, tangents and winding through them.
#include "io/gltf/skin.h"

#include <cmath>

#include "io/gltf/accessor.h"
#include "io/gltf/placement.h"
#include "io/parallel.h"
#include "scene/geometry.h"

namespace gridlight::io::gltf {
namespace {

constexpr std::size_t vertices_per_job = 16384;

std::vector<DMat4> read_inverse_binds(Document& document, const Json& reference, std::size_t joint_count) {
    std::vector<DMat4> matrices(joint_count, DMat4(1));
    if (!reference) return matrices;
    const Accessor accessor = open_accessor(document, reference);
    check_shape(accessor, reference, std::max(accessor.count, joint_count), 16);
    for (std::size_t joint = 0; joint < joint_count; ++joint) {
        for (int n = 0; n < 16; ++n) matrices[joint][n / 4][n % 4] = accessor.component(joint, n);
    }
    return matrices;
}

/// Returns whether the matrix mirrors.
bool transform_vertex(Primitive& primitive, std::size_t vertex, const DMat4& matrix) {
    const glm::dmat3 linear(matrix);
    const double handedness = handedness_of(linear);
    primitive.positions[vertex] = matrix * glm::dvec4(primitive.positions[vertex], 1);
    if (!primitive.normals.empty()) {
        primitive.normals[vertex] = unit_or_zero(normal_matrix(linear) * DVec3(primitive.normals[vertex]));
    }
    if (!primitive.tangents.empty()) {
        Vec4& tangent = primitive.tangents[vertex];
        tangent = Vec4(unit_or_zero(linear * DVec3(tangent)), handedness * tangent.w);
    }
    return handedness < 0;
}

template <class MatrixOf>
void transform_vertices(Primitive& primitive, const MatrixOf& matrix_of) {
    const std::size_t count = primitive.positions.size();
    std::vector<std::uint8_t> is_mirrored(count);
    run_jobs((count + vertices_per_job - 1) / vertices_per_job, [&](std::size_t job) {
        const std::size_t end = std::min(count, (job + 1) * vertices_per_job);
        for (std::size_t vertex = job * vertices_per_job; vertex < end; ++vertex) {
            is_mirrored[vertex] = transform_vertex(primitive, vertex, matrix_of(vertex));
        }
    });
    for (Triangle& triangle : primitive.triangles) {
        const int mirrored_corners = is_mirrored[triangle.x] + is_mirrored[triangle.y] + is_mirrored[triangle.z];
        if (mirrored_corners >= 2) std::swap(triangle.y, triangle.z);
    }
}

}  // namespace

Skin::Skin(Document& document, const Json& json, std::span<const DMat4> world) {
    const Json joints = json["joints"];
    if (joints.size() == 0) json.fail("has no joints");
    const auto world_of = [&](std::size_t joint) { return world[joints.at(joint).index_into(document["nodes"])]; };
    joints_ = read_inverse_binds(document, json["inverseBindMatrices"], joints.size());
    for (std::size_t joint = 0; joint < joints_.size(); ++joint) joints_[joint] = world_of(joint) * joints_[joint];

    // Below this the joint is collapsed, to hide a part, and its scale says nothing.
    constexpr double least_scale = 1e-12;
    const double scale = std::cbrt(std::abs(glm::determinant(glm::dmat3(joints_.front()))));
    frame_ = Placement{.translation = world_of(0)[3], .scale = DVec3(scale > least_scale ? scale : 1)}.matrix();
    from_world_ = glm::inverse(frame_);
    for (DMat4& joint : joints_) joint = from_world_ * joint;
}

/// Weights are divided by their sum, which rounding leaves a little off 1. A vertex with none follows the first joint.
DMat4 Skin::blend(std::span<const Influences> sets, std::size_t vertex) const {
    DMat4 sum(0);
    double total = 0;
    for (const Influences& set : sets) {
        for (int slot = 0; slot < 4; ++slot) {
            const double weight = set.weights[vertex][slot];
            const double joint = set.joints[vertex][slot];
            if (weight <= 0) continue;
            const bool is_joint = joint >= 0 && joint < static_cast<double>(joints_.size());
            if (!is_joint) fail("joint {} is past its skin's {} joints", joint, joints_.size());
            sum += joints_[static_cast<std::size_t>(joint)] * weight;
            total += weight;
        }
    }
    return total == 0 ? joints_.front() : sum * (1 / total);
}

void Skin::deform(Primitive& primitive, std::span<const Influences> sets) const {
    transform_vertices(primitive, [&](std::size_t vertex) { return blend(sets, vertex); });
}

void Skin::place(Primitive& primitive, const DMat4& node_transform) const {
    transform_vertices(primitive, [matrix = from_world_ * node_transform](std::size_t /*vertex*/) { return matrix; });
}

}  // namespace gridlight::io::gltf
