// Groups a mesh's triangles into clusters, on the CPU.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gridlight/device.h"
#include "raster/cluster.h"

namespace gridlight::raster {

struct Clustering {
    std::vector<Cluster> clusters;       ///< Without their positions. In the order of their first triangles.
    std::vector<std::uint32_t> sources;  ///< For each vertex slot of each cluster, the mesh's vertex.
};

/// The spans are host memory, and every index is in range.
Clustering build_clusters(const Device& device, std::span<const Vec3> positions, std::span<const Triangle> triangles);

}  // namespace gridlight::raster
