// Triangle meshes in device memory, as the rasteriser takes them.
#pragma once

#include <cstdint>
#include <span>

#include "gridlight/buffer.h"
#include "gridlight/math.h"

namespace gridlight {

namespace raster {
struct Cluster;
struct ClusterBounds;
}  // namespace raster

/// What the index triples of a mesh stand for. Lines and points are one pixel wide, and are never culled.
enum class Topology : std::uint8_t {
    triangles,
    lines,   ///< (a, b, b) is the line from a to b.
    points,  ///< (a, a, a) is the point a.
};

/// Points to a mesh in device memory. Each draw reads it afresh, so vertices and indices may change at every frame.
/// A triangle with an index past the vertices, or a position that is not finite, is not drawn.
struct MeshView {
    MeshView() = default;
    MeshView(std::span<const Vec3> positions, std::span<const Triangle> triangles);
    /// Homogeneous positions, such as those of clip space.
    MeshView(std::span<const Vec4> positions, std::span<const Triangle> triangles);

    const float* coordinates = nullptr;
    const Triangle* indices = nullptr;
    std::uint16_t components = 3;  ///< Coordinates for each vertex.
    Topology topology = Topology::triangles;
    std::uint32_t vertex_count = 0;
    std::uint32_t triangle_count = 0;

    // Set by PreparedMesh, which takes only triangles.
    std::uint32_t cluster_count = 0;
    const raster::Cluster* clusters = nullptr;
    const raster::ClusterBounds* cluster_bounds = nullptr;
};

/// A mesh regrouped into clusters of neighbouring triangles. It draws faster, and to the same bits.
/// It points to the arrays that it was made from, which have to outlive it and keep their indices.
class PreparedMesh {
public:
    /// Both spans are device memory. This waits for the device and works on the CPU's threads.
    /// Throws if an index is past the vertices.
    PreparedMesh(const Device& device, std::span<const Vec3> positions, std::span<const Triangle> triangles);

    /// Call this after the positions have changed. It is queued like a draw, and costs about as much.
    void refresh();

    const MeshView& view() const { return view_; }

private:
    MeshView view_;
    Buffer<raster::Cluster> clusters_;
    Buffer<raster::ClusterBounds> bounds_;
    Buffer<std::uint32_t> sources_;  ///< For each vertex of each cluster, its index in the mesh.
};

}  // namespace gridlight
