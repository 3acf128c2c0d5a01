// Triangulates faces, merges their corners into vertices, and moves far-away coordinates into float's reach.
#include "io/mesh/mesh_builder.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/color_space.hpp>
#include <utility>

#include "io/failure.h"
#include "io/float_range.h"
#include "io/mesh/triangulate.h"

namespace gridlight::io {
namespace {

/// At this many times its own size from the origin, a model has lost four of float's 24 bits.
constexpr double far_in_extents = 16;

/// Bounds the search at the tip of a cone, which has a vertex for each face. A miss only repeats a vertex.
constexpr int most_vertices_compared = 16;

Vec3 unit_normal(std::span<const DVec3> outline) {
    const Vec3 normal(glm::normalize(area_normal(outline)));
    return is_direction(normal) ? normal : Vec3(0, 1, 0);
}

FaceStyle lit_if_possible(std::span<const Corner> corners, FaceStyle style) {
    style.has_normals &= std::ranges::all_of(corners, is_direction, &Corner::normal);
    return style;
}

}  // namespace

bool is_direction(const Vec3& normal) {
    const double length_squared = glm::dot(DVec3(normal), DVec3(normal));
    return length_squared > 0 && std::isfinite(length_squared);
}

DVec3 local_origin(std::span<const DVec3> positions) {
    const auto fits_float = [](const DVec3& position) { return with_float_digits(position) == position; };
    if (std::ranges::all_of(positions, fits_float)) return DVec3(0);
    DVec3 low = positions.front();
    DVec3 high = low;
    for (const DVec3& position : positions) {
        low = glm::min(low, position);
        high = glm::max(high, position);
    }
    const DVec3 center = (low + high) / 2.0;
    return glm::length(center) > far_in_extents * glm::distance(low, high) ? center : DVec3(0);
}

Mesh& add_placed_mesh(Scene& scene, const std::string& name, const DVec3& origin) {
    Instance instance{.name = name, .mesh = static_cast<int>(scene.meshes.size())};
    instance.transform[3] = glm::dvec4(origin, 1);
    scene.instances.push_back(instance);
    return scene.meshes.emplace_back(Mesh{.name = name});
}

Vec4 linear_color(Vec4 srgb) {
    return glm::convertSRGBToLinear(srgb);
}

MeshBuilder::MeshBuilder(Scene& scene, std::span<const DVec3> positions, std::string name)
    : scene_(scene), positions_(positions), origin_(local_origin(positions)), newest_at_position_(positions.size()) {
    begin_object(std::move(name));
}

void MeshBuilder::begin_object(std::string name) {
    object_name_ = std::move(name);
    mesh_by_group_.clear();
    select_group(object_name_);
}

void MeshBuilder::select_group(std::string_view name) {
    if (name.empty()) name = object_name_;
    if (name != group_name_ || mesh_by_group_.empty()) primitive_ = nullptr;
    group_name_ = name;
}

void MeshBuilder::add_face(std::span<const Corner> corners, const FaceStyle& style) {
    if (corners.size() < 3) fail("a face has {} corners, and needs at least 3", corners.size());
    Primitive& primitive = primitive_for(style);
    outline_.clear();
    for (const Corner& corner : corners) outline_.push_back(positions_[corner.position]);

    vertices_.clear();
    Vec3 face_normal(0);
    for (Corner corner : corners) {
        if (style.has_normals && !is_direction(corner.normal)) {
            if (face_normal == Vec3(0)) face_normal = unit_normal(outline_);
            corner.normal = face_normal;
        }
        vertices_.push_back(vertex_for(corner, primitive));
    }
    triangulate(outline_, triangles_);
    for (const Triangle& triangle : triangles_) {
        primitive.triangles.emplace_back(vertices_[triangle.x], vertices_[triangle.y], vertices_[triangle.z]);
    }
}

void MeshBuilder::add_polyline(std::span<const Corner> corners, const FaceStyle& style) {
    if (corners.size() < 2) fail("a line has {} vertices, and needs at least 2", corners.size());
    Primitive& primitive = primitive_for(lit_if_possible(corners, style));
    std::uint32_t from = vertex_for(corners.front(), primitive);
    for (const Corner& corner : corners.subspan(1)) {
        const std::uint32_t to = vertex_for(corner, primitive);
        primitive.lines.emplace_back(std::exchange(from, to), to);
    }
}

void MeshBuilder::add_points(std::span<const Corner> corners, const FaceStyle& style) {
    if (corners.empty()) fail("a point has no vertex");
    Primitive& primitive = primitive_for(lit_if_possible(corners, style));
    for (const Corner& corner : corners) primitive.points.push_back(vertex_for(corner, primitive));
}

Primitive& MeshBuilder::primitive_for(const FaceStyle& style) {
    if (primitive_ != nullptr && style == style_) return *primitive_;
    const auto [entry, is_new] = mesh_by_group_.try_emplace(group_name_, scene_.meshes.size());
    if (is_new) add_placed_mesh(scene_, group_name_, origin_);
    primitive_ = &scene_.meshes[entry->second].primitives.emplace_back(Primitive{.material = style.material});
    style_ = style;
    first_number_ += older_at_same_position_.size();
    older_at_same_position_.clear();
    return *primitive_;
}

std::uint32_t MeshBuilder::vertex_for(const Corner& corner, Primitive& primitive) {
    const auto equals_corner = [&](std::uint32_t vertex) {
        return (!style_.has_normals || primitive.normals[vertex] == corner.normal) &&
               (!style_.has_uvs || primitive.uv_sets[0][vertex] == corner.uv) &&
               (!style_.has_colors || primitive.colors[vertex] == corner.color);
    };
    std::uint32_t& newest = newest_at_position_[corner.position];
    std::uint32_t number = newest;
    for (int compared = 0; number >= first_number_ && compared < most_vertices_compared; ++compared) {
        const std::uint32_t vertex = number - first_number_;
        if (equals_corner(vertex)) return vertex;
        number = older_at_same_position_[vertex];
    }

    const auto vertex = static_cast<std::uint32_t>(primitive.positions.size());
    older_at_same_position_.push_back(std::exchange(newest, first_number_ + vertex));
    primitive.positions.emplace_back(positions_[corner.position] - origin_);
    if (style_.has_normals) primitive.normals.push_back(corner.normal);
    if (style_.has_uvs) {
        primitive.uv_sets.resize(1);
        primitive.uv_sets[0].push_back(corner.uv);
    }
    if (style_.has_colors) primitive.colors.push_back(corner.color);
    return vertex;
}

}  // namespace gridlight::io
