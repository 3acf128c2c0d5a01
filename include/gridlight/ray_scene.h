// Batches of ray and distance queries on triangles.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>

#include "gridlight/buffer.h"
#include "gridlight/ray.h"

namespace gridlight {

namespace bvh {
struct TreeView;
}

/// Holes in a mesh: rays pass where the texel under their hit is below the cutoff. Row 0 is at v = 0, and the picture
/// repeats. Queries read its device memory and the mesh's triangles, so those have to outlive them.
struct AlphaMask {
    std::span<const Vec2> uvs;            ///< One for each position.
    std::span<const std::uint8_t> alpha;  ///< Row-major. Empty for a mesh without holes.
    Size size;
    std::uint8_t cutoff = 128;
};

/// Triangles in device memory. A scene copies them. One with a coordinate that is not finite, or is past
/// max_ray_coordinate, is never found.
struct RayMesh {
    std::span<const Vec3> positions;
    std::span<const Triangle> triangles;
    AlphaMask mask;
};

constexpr float max_ray_coordinate = 1e30F;
constexpr std::size_t max_ray_triangles = std::size_t{1} << 29;

struct RayInstance {
    int mesh = 0;
    DMat4 transform{1.0};  ///< From the mesh to the world. It has to be affine, and to have an inverse.
};

enum class TreeQuality {
    fast,  ///< For triangles that change at every frame.
    best,  ///< Takes several times as long to build, and gives the same answers sooner.
};

/// The hits of ray i are those from offsets[i] up to offsets[i + 1], in the order of t.
struct HitLists {
    Buffer<std::int64_t> offsets;
    Buffer<RayHit> hits;
};

/// Trees over meshes and their instances. Triangles are two-sided. Of equally near ones, that of the lowest instance
/// and then of the lowest number is found. Answers have the same bits on every device, and with either quality.
///
/// The spans of a query are device memory. Use a scene from one thread at a time; on a GPU, all its work is queued
/// on the stream of the device that it was made with.
class RayScene {
public:
    /// One mesh, as instance 0. Throws if an index is past the positions.
    RayScene(const Device& device, const RayMesh& mesh, TreeQuality quality = TreeQuality::best);
    RayScene(const Device& device, std::span<const RayMesh> meshes, std::span<const RayInstance> instances,
             TreeQuality quality = TreeQuality::best);
    RayScene(RayScene&&) noexcept;
    RayScene& operator=(RayScene&&) noexcept;
    ~RayScene();

    /// Takes a mesh with as many triangles as before, and moves the boxes of its tree. Answers stay exact, but come
    /// more slowly the further the triangles are from their first neighbours.
    void refit(const RayMesh& mesh, int index = 0);
    /// Takes any mesh, and builds its tree anew. The builder's memory is kept for the next time.
    void rebuild(const RayMesh& mesh, int index = 0);
    /// Replaces all instances, from host memory.
    void set_instances(std::span<const RayInstance> instances);

    /// These two neither allocate nor wait, so they can be captured in a CUDA graph.
    void closest_hits(std::span<const Ray> rays, std::span<RayHit> hits) const;
    /// 1 for a ray that hits anything, and else 0.
    void any_hits(std::span<const Ray> rays, std::span<std::uint8_t> is_hit) const;
    /// A ray through an edge or a vertex has one hit there, however many triangles of the instance meet in it.
    HitLists all_hits(std::span<const Ray> rays) const;
    /// Masks do not count here.
    void closest_points(std::span<const Vec3> points, std::span<ClosestPoint> closest,
                        float max_distance = std::numeric_limits<float>::infinity()) const;

    const Device& device() const;
    /// The device memory that queries read, the copy of the triangles included.
    std::size_t bytes() const;

    /// For the library's own kernels.
    const bvh::TreeView& view() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace gridlight
