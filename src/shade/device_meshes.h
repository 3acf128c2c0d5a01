// A scene's meshes on a device.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "gridlight/raster_mesh.h"
#include "gridlight/scene.h"
#include "shade/scene_view.h"

namespace gridlight::shade {

/// The triangles, the lines or the points of one primitive.
struct Piece {
    Geometry geometry;
    std::span<const Vec3> positions;
    std::span<const Triangle> indices;
    Topology topology;
    std::size_t primitive;           ///< In its mesh.
    std::int32_t first_triangle_id;  ///< Likewise.
    Bounds box;                      ///< Around the primitive's positions.
};

class DeviceMeshes {
public:
    DeviceMeshes(const Device& device, const std::vector<Mesh>& meshes);

    const std::vector<Piece>& pieces() const { return pieces_; }
    /// The numbers of a mesh's pieces are from this one up to that of the next mesh.
    std::size_t first_piece(std::size_t mesh) const { return first_pieces_[mesh]; }

    /// Throws unless the meshes have the primitives that these were made from, in number and in size.
    void check_unchanged(const std::vector<Mesh>& meshes) const;

    /// A piece's geometry, with tangents made if the material has a normal map and the primitive has none.
    Geometry geometry_for(std::size_t piece, const Primitive& primitive, const Material& material);

private:
    struct MadeTangents {
        int uv_set;
        glm::mat2 transform;
        Buffer<Vec4> values;
    };

    Buffer<std::byte> arrays_;
    std::vector<Piece> pieces_;
    std::vector<std::size_t> first_pieces_, counts_;
    std::map<std::size_t, MadeTangents> tangents_;
};

}  // namespace gridlight::shade
