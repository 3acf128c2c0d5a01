// A mesh is cut in space into parts that threads can work on, and meshoptimizer finds the clusters of each part.
#include "raster/build_clusters.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <iterator>

#include "gridlight/detail/dispatch.h"

namespace gridlight::raster {
namespace {

/// Large enough that few clusters are cut short by a part's border.
constexpr std::size_t most_part_triangles = 1 << 16;

struct Member {
    Vec3 place;
    std::uint32_t triangle;
};
using Part = std::span<Member>;

/// The triangles of one cluster, in the mesh's order.
using Group = std::vector<std::uint32_t>;

/// Positions only guide the grouping, so any that arithmetic would choke on can stand at the origin.
Vec3 tamed(Vec3 position) {
    constexpr float farthest = 1e9F;
    return glm::all(glm::lessThan(glm::abs(position), Vec3(farthest))) ? position : Vec3(0);
}

template <class Body>
void in_parallel(const Device& device, std::size_t count, const Body& body) {
    detail::split_among_threads(device, static_cast<std::int64_t>(count), [&](std::int64_t begin, std::int64_t end) {
        for (std::int64_t index = begin; index < end; ++index) body(index);
    });
}

/// Moves the half of a part that is lower along its longest axis to the front.
void halve(Part part) {
    Vec3 low = part.front().place, high = low;
    for (const Member& member : part) {
        low = glm::min(low, member.place);
        high = glm::max(high, member.place);
    }
    const Vec3 size = high - low;
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    std::ranges::nth_element(part, part.begin() + std::ssize(part) / 2, {},
                             [axis](const Member& member) { return member.place[axis]; });
}

std::vector<Part> split(const Device& device, Part whole) {
    std::vector<Part> parts{whole};
    while (parts.back().size() > most_part_triangles) {
        std::vector<Part> halves(2 * parts.size());
        in_parallel(device, parts.size(), [&](std::size_t index) {
            const Part part = parts[index];
            halve(part);
            halves[2 * index] = part.first(part.size() / 2);
            halves[2 * index + 1] = part.subspan(part.size() / 2);
        });
        parts = std::move(halves);
    }
    return parts;
}

/// Numbers the distinct values of `indices` in the order of their first use, and returns how many there are.
std::size_t renumber(std::span<const Triangle> indices, std::span<Triangle> numbers) {
    return meshopt_generateVertexRemap(&numbers.front().x, nullptr, 3 * indices.size(), indices.data(),
                                       3 * indices.size(), sizeof(std::uint32_t));
}

std::vector<Group> group(Part part, std::span<const Vec3> positions, std::span<const Triangle> triangles) {
    std::ranges::sort(part, {}, &Member::triangle);
    std::vector<Triangle> global(part.size()), local(part.size());
    std::ranges::transform(part, global.begin(), [&](const Member& member) { return triangles[member.triangle]; });
    std::vector<Vec3> points(renumber(global, local));
    for (std::size_t index = 0; index < part.size(); ++index) {
        for (int corner = 0; corner < 3; ++corner)
            points[local[index][corner]] = tamed(positions[global[index][corner]]);
    }

    const std::size_t most = meshopt_buildMeshletsBound(3 * local.size(), cluster_vertices, cluster_triangles);
    std::vector<meshopt_Meshlet> meshlets(most);
    std::vector<std::uint32_t> vertices(most * cluster_vertices);
    std::vector<std::uint8_t> slots(most * cluster_triangles * 3);
    meshlets.resize(meshopt_buildMeshlets(meshlets.data(), vertices.data(), slots.data(), &local.front().x,
                                          3 * local.size(), &points.front().x, points.size(), sizeof(Vec3),
                                          cluster_vertices, cluster_triangles, 0));

    // Meshlets name vertices and not triangles, so each triangle is found again by its vertices. Of two with the same
    // ones, either may stand for the other.
    const auto key_of = [](Triangle triangle) {
        std::sort(&triangle.x, &triangle.x + 3);
        return std::uint64_t{triangle.x} << 42 | std::uint64_t{triangle.y} << 21 | triangle.z;
    };
    static_assert(3 * most_part_triangles < 1 << 21);
    std::vector<std::pair<std::uint64_t, std::uint32_t>> by_triangle, by_meshlet;
    for (std::uint32_t index = 0; index < local.size(); ++index) by_triangle.emplace_back(key_of(local[index]), index);
    for (std::uint32_t index = 0; index < meshlets.size(); ++index) {
        const std::uint32_t* vertex = &vertices[meshlets[index].vertex_offset];
        const std::uint8_t* slot = &slots[meshlets[index].triangle_offset];
        for (unsigned left = meshlets[index].triangle_count; left > 0; --left, slot += 3) {
            by_meshlet.emplace_back(key_of({vertex[slot[0]], vertex[slot[1]], vertex[slot[2]]}), index);
        }
    }
    std::ranges::sort(by_triangle);
    std::ranges::sort(by_meshlet);
    std::vector<Group> groups(meshlets.size());
    for (std::size_t index = 0; index < part.size(); ++index) {
        groups[by_meshlet[index].second].push_back(part[by_triangle[index].second].triangle);
    }
    for (Group& members : groups) std::ranges::sort(members);
    return groups;
}

void fill(const Group& members, std::span<const Triangle> triangles, Cluster& cluster,
          std::span<std::uint32_t> sources) {
    Triangle global[cluster_triangles], slots[cluster_triangles];
    std::ranges::transform(members, global, [&](std::uint32_t triangle) { return triangles[triangle]; });
    renumber({global, members.size()}, slots);
    std::ranges::fill(sources, global[0].x);
    for (std::uint32_t index = 0; index < members.size(); ++index) {
        const Triangle slot = slots[index];
        for (int corner = 0; corner < 3; ++corner) sources[slot[corner]] = global[index][corner];
        cluster.corners[index] = {slot.x | slot.y << 8 | slot.z << 16 | index << 24};
        cluster.triangles[index] = members[index];
    }
}

}  // namespace

Clustering build_clusters(const Device& device, std::span<const Vec3> positions, std::span<const Triangle> triangles) {
    std::vector<Member> members;
    members.reserve(triangles.size());
    for (std::uint32_t index = 0; index < triangles.size(); ++index) {
        const Triangle triangle = triangles[index];
        // One that repeats a vertex has no area, wherever its vertices move.
        if (triangle.x != triangle.y && triangle.y != triangle.z && triangle.z != triangle.x) {
            members.push_back({tamed(positions[triangle.x]), index});
        }
    }
    if (members.empty()) return {};

    const std::vector<Part> parts = split(device, members);
    std::vector<std::vector<Group>> by_part(parts.size());
    in_parallel(device, parts.size(),
                [&](std::size_t index) { by_part[index] = group(parts[index], positions, triangles); });

    // In the mesh's order, surfaces that lie behind one another are seldom drawn at once, so one can hide the other.
    std::vector<Group> groups;
    for (std::vector<Group>& found : by_part) std::ranges::move(found, std::back_inserter(groups));
    std::ranges::sort(groups, {}, [](const Group& found) { return found.front(); });

    Clustering result{std::vector<Cluster>(groups.size()),
                      std::vector<std::uint32_t>(groups.size() * cluster_vertices)};
    in_parallel(device, groups.size(), [&](std::size_t index) {
        fill(groups[index], triangles, result.clusters[index],
             std::span(result.sources).subspan(index * cluster_vertices, cluster_vertices));
    });
    return result;
}

}  // namespace gridlight::raster
