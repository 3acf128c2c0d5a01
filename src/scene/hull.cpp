// Finds the vertices that a scene draws.
#include "scene/hull.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cstdint>

#include "gridlight/error.h"

namespace gridlight {
namespace {

/// Past this many placed vertices, a mesh with several instances is measured by the corners of its box.
constexpr std::size_t most_measured_vertices = std::size_t{1} << 22;

constexpr std::size_t indices_per_task = 1 << 16;

/// Sets `is_used` at each index of the elements. Returns the highest index that is past it, or -1.
template <class Element>
std::int64_t mark_used(const std::vector<Element>& elements, std::span<std::uint8_t> is_used) {
    const std::span indices(reinterpret_cast<const std::uint32_t*>(elements.data()),
                            std::as_bytes(std::span(elements)).size() / sizeof(std::uint32_t));
    const auto mark = [=](const tbb::blocked_range<std::size_t>& range, std::int64_t stray) {
        for (const std::uint32_t index : indices.subspan(range.begin(), range.size())) {
            if (index >= is_used.size()) {
                stray = std::max<std::int64_t>(stray, index);
            } else if (const std::atomic_ref flag(is_used[index]); flag.load(std::memory_order_relaxed) == 0) {
                flag.store(1, std::memory_order_relaxed);  // Only once, so that cores can share the cache line.
            }
        }
        return stray;
    };
    return tbb::parallel_reduce(tbb::blocked_range<std::size_t>(0, indices.size(), indices_per_task), std::int64_t{-1},
                                mark, std::ranges::max);
}

std::vector<std::size_t> count_instances(const Scene& scene) {
    std::vector<std::size_t> counts(scene.meshes.size());
    for (std::size_t index = 0; index < scene.instances.size(); ++index) {
        const int mesh = scene.instances[index].mesh;
        if (mesh < 0 || mesh >= std::ssize(counts)) {
            throw Error(fmt::format("instance {}: mesh {} is not among the scene's {}", index, mesh, counts.size()));
        }
        ++counts[mesh];
    }
    return counts;
}

}  // namespace

Hull::Hull(const Scene& scene) : instances_(scene.instances), meshes_(scene.meshes.size()) {
    const std::vector<std::size_t> instance_counts = count_instances(scene);
    for (std::size_t mesh = 0; mesh < meshes_.size(); ++mesh) {
        if (instance_counts[mesh] == 0) continue;
        std::vector<Points>& parts = meshes_[mesh];
        std::size_t placed = 0;
        try {
            for (const Primitive& primitive : scene.meshes[mesh].primitives) {
                placed += parts.emplace_back(drawn_points(primitive)).size() * instance_counts[mesh];
            }
        } catch (const Error& error) {
            const std::string& name = scene.meshes[mesh].name;
            throw Error(
                fmt::format("mesh {}: {}", name.empty() ? std::to_string(mesh) : '"' + name + '"', error.what()));
        }
        if (instance_counts[mesh] > 1 && placed > most_measured_vertices) parts = {corners_around(parts)};
    }
}

Hull::Points Hull::drawn_points(const Primitive& primitive) {
    std::vector<std::uint8_t> is_used(primitive.positions.size());
    const std::int64_t stray = std::max({mark_used(primitive.triangles, is_used), mark_used(primitive.lines, is_used),
                                         mark_used(primitive.points, is_used)});
    if (stray >= 0) throw Error(fmt::format("index {} is past its {} vertices", stray, is_used.size()));
    if (std::ranges::find(is_used, 0) == is_used.end()) return primitive.positions;
    std::vector<Vec3>& used = copies_.emplace_back();
    used.reserve(std::ranges::count(is_used, 1));
    for (std::size_t index = 0; index < is_used.size(); ++index) {
        if (is_used[index] != 0) used.push_back(primitive.positions[index]);
    }
    return used;
}

Hull::Points Hull::corners_around(Parts parts) {
    const auto [low, high] = join_all(parts, 1, [](Points points) {
        return join_all(points, points_per_task, [](DVec3 point) { return Bounds{point, point}; });
    });
    std::vector<Vec3>& corners = copies_.emplace_back(8);
    for (int corner = 0; corner < 8; ++corner) {
        corners[corner] = glm::mix(low, high, glm::bvec3(corner & 1, corner & 2, corner & 4));
    }
    return corners;
}

Bounds Hull::box() const {
    return box_of([](DVec3 point) { return point; });
}

Bounds bounds(const Scene& scene) {
    return Hull(scene).box();
}

}  // namespace gridlight
