// Prepares meshes, and keeps their clusters in step with their vertices.
#include "gridlight/raster_mesh.h"

#include <cfloat>
#include <limits>
#include <string>
#include <vector>

#include "gridlight/for_each.h"
#include "raster/build_clusters.h"
#include "scene/checks.h"

namespace gridlight {
namespace {

using raster::Cluster;
using raster::cluster_vertices;

std::uint32_t checked_count(std::size_t count, const char* what) {
    if (count > std::numeric_limits<std::int32_t>::max()) {
        throw Error("a mesh has " + std::to_string(count) + " " + what + ", and the limit is 2^31 - 1");
    }
    return static_cast<std::uint32_t>(count);
}

template <class Position>
MeshView view_of(std::span<const Position> positions, std::span<const Triangle> triangles) {
    MeshView view;
    view.coordinates = reinterpret_cast<const float*>(positions.data());
    view.indices = triangles.data();
    view.components = Position::length();
    view.vertex_count = checked_count(positions.size(), "vertices");
    view.triangle_count = checked_count(triangles.size(), "triangles");
    return view;
}

template <class T>
std::vector<T> download(const Device& device, std::span<const T> items) {
    std::vector<T> copy(items.size());
    detail::copy_to_host(device, copy.data(), items.data(), items.size_bytes());
    return copy;
}

/// Clusters pay where they are mostly full and their triangles share vertices.
bool gains_from_clusters(const MeshView& mesh) {
    return mesh.triangle_count >= cluster_vertices && mesh.vertex_count / 2 < mesh.triangle_count;
}

struct GatherVertex {
    const Vec3* positions;
    const std::uint32_t* sources;
    Cluster* clusters;

    GRIDLIGHT_HD void operator()(Index at) const {
        const Vec3 position = positions[sources[at.x]];
        Cluster& cluster = clusters[at.x / cluster_vertices];
        const std::int64_t slot = at.x % cluster_vertices;
        cluster.x[slot] = position.x;
        cluster.y[slot] = position.y;
        cluster.z[slot] = position.z;
    }
};

struct BoundCluster {
    const Cluster* clusters;
    raster::ClusterBounds* bounds;

    GRIDLIGHT_HD void operator()(Index at) const {
        const Cluster& cluster = clusters[at.x];
        const auto position_of = [&](std::uint32_t slot) {
            return Vec3(cluster.x[slot], cluster.y[slot], cluster.z[slot]);
        };
        Vec3 low(FLT_MAX), high(-FLT_MAX);
        Vec3 poison(0);  // NaN once a coordinate is not finite.
        for (int slot = 0; slot < cluster_vertices; ++slot) {
            const Vec3 position = position_of(slot);
            poison += position * 0.0F;
            low = glm::min(low, position);
            high = glm::max(high, position);
        }
        constexpr int sampling_step = 7;
        Vec3 normal(0);
        for (int slot = 0; slot < raster::cluster_triangles; slot += sampling_step) {
            const raster::ClusterTriangle triangle = cluster.triangles[slot];
            const Vec3 first = position_of(triangle.slot(0));
            normal += glm::cross(position_of(triangle.slot(1)) - first, position_of(triangle.slot(2)) - first);
        }
        bounds[at.x] = {low / 2.0F + high / 2.0F, high / 2.0F - low / 2.0F + poison, normal};
    }
};

}  // namespace

MeshView::MeshView(std::span<const Vec3> positions, std::span<const Triangle> triangles)
    : MeshView(view_of(positions, triangles)) {}

MeshView::MeshView(std::span<const Vec4> positions, std::span<const Triangle> triangles)
    : MeshView(view_of(positions, triangles)) {}

PreparedMesh::PreparedMesh(const Device& device, std::span<const Vec3> positions, std::span<const Triangle> triangles)
    : view_(positions, triangles), clusters_(device), bounds_(device), sources_(device) {
    const std::vector<Triangle> host_triangles = download(device, triangles);
    check_indices(host_triangles, positions.size());
    if (!gains_from_clusters(view_)) return;

    const raster::Clustering clustering = raster::build_clusters(device, download(device, positions), host_triangles);
    clusters_ = Buffer<Cluster>(device, clustering.clusters);
    sources_ = Buffer<std::uint32_t>(device, clustering.sources);
    bounds_.reserve(clusters_.size());
    view_.cluster_count = static_cast<std::uint32_t>(clusters_.size());
    view_.clusters = clusters_.data();
    view_.cluster_bounds = bounds_.data();
    refresh();
}

void PreparedMesh::refresh() {
    const Device& device = clusters_.device();
    const auto* positions = reinterpret_cast<const Vec3*>(view_.coordinates);
    for_each(device, {std::ssize(sources_)}, GatherVertex{positions, sources_.data(), clusters_.data()});
    for_each(device, {std::ssize(clusters_)}, BoundCluster{clusters_.data(), bounds_.data()});
}

}  // namespace gridlight
