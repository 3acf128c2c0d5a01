// Short ways for tests to draw a mesh and look at the outcome.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "gridlight/rasterizer.h"
#include "gridlight/scene.h"

namespace gridlight::test {

/// A mesh's copy on a device.
struct Uploaded {
    Uploaded(const Device& device, const Primitive& mesh)
        : positions(device, mesh.positions), triangles(device, mesh.triangles) {}

    MeshView view() const { return {positions, triangles}; }
    MeshView prepared() { return clusters.emplace(positions.device(), positions, triangles).view(); }

    Buffer<Vec3> positions;
    Buffer<Triangle> triangles;
    std::optional<PreparedMesh> clusters;
};

inline std::vector<Hit> draw(const DrawList& list) {
    // Poisoned, so that a sample that is never cleared shows.
    Buffer<Hit> hits(list.device(), std::vector<Hit>(list.sample_count(), {~std::uint64_t{0} >> 2}));
    Rasterizer(list.device()).draw(list, hits);
    return hits.download();
}

inline std::vector<Hit> draw(const Device& device, const Primitive& mesh, Size size,
                             const Projection& projection = Projection::pixel_space(), Cull cull = Cull::none) {
    const Uploaded uploaded(device, mesh);
    return draw(DrawList(device, size, {{.mesh = uploaded.view(), .cull = cull}}, {{projection}}));
}

inline std::int64_t count_covered(const std::vector<Hit>& hits) {
    return std::ranges::count_if(hits, [](Hit hit) { return hit.id() != Hit::no_id; });
}

/// For EXPECT_EQ, which would print two whole images.
inline std::int64_t count_different(const std::vector<Hit>& one, const std::vector<Hit>& other) {
    std::int64_t count = std::abs(std::ssize(one) - std::ssize(other));
    for (std::size_t index = 0; index < std::min(one.size(), other.size()); ++index)
        count += one[index] != other[index];
    return count;
}

/// All that resolve() gives, in host memory.
struct Resolved {
    explicit Resolved(const DrawList& list) {
        const Device& device = list.device();
        const Buffer<Hit> hits(device, draw(list));
        Buffer<std::int32_t> instances(device, hits.size()), triangles(device, hits.size());
        Buffer<float> depths(device, hits.size());
        Buffer<Vec2> weights(device, hits.size());
        resolve(list, hits, {instances, triangles, depths, weights});
        instance = instances.download();
        triangle = triangles.download();
        depth = depths.download();
        barycentrics = weights.download();
    }

    std::vector<std::int32_t> instance, triangle;
    std::vector<float> depth;
    std::vector<Vec2> barycentrics;
};

}  // namespace gridlight::test
