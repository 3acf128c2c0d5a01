#include "shade/device_meshes.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/common.hpp>
#include <limits>

#include "scene/tangents.h"

namespace gridlight::shade {
namespace {

/// Lays arrays end to end in one allocation. Without memory to write to, it only measures them.
struct Packer {
    const Device& device;
    std::byte* memory = nullptr;
    std::size_t used = 0;

    template <class T>
    const T* add(const std::vector<T>& items) {
        const std::size_t offset = used, bytes = items.size() * sizeof(T);  // NOLINT(bugprone-sizeof-expression)
        used += (bytes + lane_load_bytes - 1) / lane_load_bytes * lane_load_bytes;
        if (memory == nullptr || items.empty()) return nullptr;
        detail::copy_to_device(device, memory + offset, static_cast<const void*>(items.data()), bytes);
        return reinterpret_cast<const T*>(memory + offset);
    }
};

Bounds box_around(const std::vector<Vec3>& positions) {
    Vec3 low = positions.front(), high = low;
    for (const Vec3& position : positions) {
        low = glm::min(low, position);
        high = glm::max(high, position);
    }
    return {low, high};
}

Geometry pack_attributes(const Primitive& primitive, Packer& packer) {
    std::vector<const Vec2*> uv_sets;
    uv_sets.reserve(primitive.uv_sets.size());
    for (const std::vector<Vec2>& uvs : primitive.uv_sets) uv_sets.push_back(packer.add(uvs));
    return {.positions = packer.add(primitive.positions),
            .normals = packer.add(primitive.normals),
            .tangents = primitive.normals.empty() ? nullptr : packer.add(primitive.tangents),
            .colors = packer.add(primitive.colors),
            .uvs = uv_sets.empty() ? nullptr : uv_sets.front(),
            .uv_sets = uv_sets.size() > 1 ? packer.add(uv_sets) : nullptr};
}

void pack_mesh(const Mesh& mesh, Packer& packer, std::vector<Piece>& pieces) {
    std::int64_t first_triangle = 0;
    for (std::size_t index = 0; index < mesh.primitives.size(); ++index) {
        const Primitive& primitive = mesh.primitives[index];
        Geometry geometry = pack_attributes(primitive, packer);
        const auto add = [&](const std::vector<Triangle>& indices, Topology topology) {
            geometry.indices = packer.add(indices);
            geometry.is_surface = topology == Topology::triangles;
            if (geometry.indices == nullptr) return;
            pieces.push_back({geometry,
                              {geometry.positions, primitive.positions.size()},
                              {geometry.indices, indices.size()},
                              topology,
                              index,
                              static_cast<std::int32_t>(first_triangle),
                              box_around(primitive.positions)});
        };
        std::vector<Triangle> lines(primitive.lines.size()), points(primitive.points.size());
        std::ranges::transform(primitive.lines, lines.begin(), [](Line ends) { return Triangle(ends, ends.y); });
        std::ranges::transform(primitive.points, points.begin(), [](std::uint32_t vertex) { return Triangle(vertex); });
        add(primitive.triangles, Topology::triangles);
        add(lines, Topology::lines);
        add(points, Topology::points);
        first_triangle += std::ssize(primitive.triangles);
    }
    if (first_triangle > std::numeric_limits<std::int32_t>::max()) {
        throw Error(fmt::format("mesh \"{}\" has {} triangles, and the limit is 2^31 - 1", mesh.name, first_triangle));
    }
}

std::vector<std::size_t> counts_of(const std::vector<Mesh>& meshes) {
    std::vector<std::size_t> counts;
    for (const Mesh& mesh : meshes) {
        counts.push_back(mesh.primitives.size());
        for (const Primitive& primitive : mesh.primitives) {
            counts.insert(counts.end(), {primitive.positions.size(), primitive.triangles.size(), primitive.lines.size(),
                                         primitive.points.size(), primitive.normals.size(), primitive.tangents.size(),
                                         primitive.colors.size(), primitive.uv_sets.size()});
            for (const std::vector<Vec2>& uvs : primitive.uv_sets) counts.push_back(uvs.size());
        }
    }
    return counts;
}

}  // namespace

DeviceMeshes::DeviceMeshes(const Device& device, const std::vector<Mesh>& meshes)
    : arrays_(device), first_pieces_{0}, counts_(counts_of(meshes)) {
    Packer measuring{device};
    for (const Mesh& mesh : meshes) pack_mesh(mesh, measuring, pieces_);
    arrays_.reserve(measuring.used + lane_load_bytes);
    Packer packer{device, arrays_.data()};
    for (const Mesh& mesh : meshes) {
        pack_mesh(mesh, packer, pieces_);
        first_pieces_.push_back(pieces_.size());
    }
}

void DeviceMeshes::check_unchanged(const std::vector<Mesh>& meshes) const {
    if (counts_of(meshes) != counts_) throw Error("the meshes have changed, but the update says that they have not");
}

Geometry DeviceMeshes::geometry_for(std::size_t piece, const Primitive& primitive, const Material& material) {
    Geometry geometry = pieces_[piece].geometry;
    const auto is_mapped = [&](const TextureBinding& map) {
        return map.texture != -1 && primitive.has_uv_set(map.uv_set);
    };
    const TextureBinding& map =
        is_mapped(material.normal_texture) ? material.normal_texture : material.clearcoat_normal_texture;
    if (!is_mapped(map)) geometry.tangents = nullptr;
    if (!is_mapped(map) || geometry.tangents != nullptr || !geometry.is_surface) return geometry;

    constexpr std::size_t most_triangles = std::numeric_limits<std::int32_t>::max() / 3;
    if (primitive.triangles.size() > most_triangles) {
        throw Error(fmt::format("a primitive of over {} triangles needs tangents for its normal map", most_triangles));
    }
    auto made = tangents_.find(piece);
    if (made == tangents_.end() || made->second.uv_set != map.uv_set ||
        made->second.transform != glm::mat2(map.transform)) {
        MadeTangents tangents{
            map.uv_set, glm::mat2(map.transform), {arrays_.device(), corner_tangents(primitive, map)}};
        made = tangents_.insert_or_assign(piece, std::move(tangents)).first;
    }
    geometry.tangents = made->second.values.data();
    geometry.has_corner_tangents = true;
    return geometry;
}

}  // namespace gridlight::shade
