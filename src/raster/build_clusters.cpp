// A mesh is cut in space into parts that threads can work on. Within a part, each cluster grows from a seed until it is
// full, always at the vertex that keeps it most compact. Compact clusters hold more triangles and are hidden more
// often.
#include "raster/build_clusters.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

#include "gridlight/detail/dispatch.h"

namespace gridlight::raster {
namespace {

/// Large enough that few clusters are cut short by a part's border.
constexpr std::size_t most_part_triangles = 1 << 16;
/// Seeds are ordered in space down to this many, so that a cluster that runs out of neighbours goes on close by.
constexpr std::size_t most_unordered_seeds = 32;

struct Member {
    Vec3 place;
    std::uint32_t triangle;
};
using Part = std::span<Member>;

/// The triangles of one cluster, in the mesh's order.
using Group = std::vector<std::uint32_t>;

/// Positions only guide the grouping, so any that arithmetic would choke on can stand at the origin.
Vec3 tamed(Vec3 position) {
    constexpr float farthest = 1e15F;
    return glm::all(glm::lessThan(glm::abs(position), Vec3(farthest))) ? position : Vec3(0);
}

template <class Body>
void in_parallel(const Device& device, std::size_t count, const Body& body) {
    detail::split_among_threads(device, static_cast<std::int64_t>(count), [&](std::int64_t begin, std::int64_t end) {
        for (std::int64_t index = begin; index < end; ++index) body(index);
    });
}

/// Divides a part at the median of its longest axis.
std::pair<Part, Part> halve(Part part) {
    Vec3 low = part.front().place, high = low;
    for (const Member& member : part) {
        low = glm::min(low, member.place);
        high = glm::max(high, member.place);
    }
    const Vec3 size = high - low;
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    std::ranges::nth_element(part, part.begin() + std::ssize(part) / 2, {},
                             [axis](const Member& member) { return member.place[axis]; });
    return {part.first(part.size() / 2), part.subspan(part.size() / 2)};
}

std::vector<Part> split(const Device& device, Part whole, std::size_t most_triangles) {
    std::vector<Part> parts{whole};
    while (parts.back().size() > most_triangles) {
        std::vector<Part> halves(2 * parts.size());
        in_parallel(device, parts.size(), [&](std::size_t index) {
            std::tie(halves[2 * index], halves[2 * index + 1]) = halve(parts[index]);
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

/// Grows the clusters of one part, whose triangles and vertices it numbers from 0.
class Grower {
public:
    Grower(Part part, std::span<const Vec3> positions, std::span<const Triangle> triangles)
        : part_(part), corners_(part.size()), is_taken_(part.size()), neighbours_(3 * part.size()) {
        std::vector<Triangle> global(part.size());
        std::ranges::transform(part, global.begin(), [&](const Member& member) { return triangles[member.triangle]; });
        vertices_.resize(renumber(global, corners_));
        for (std::size_t index = 0; index < 3 * part.size(); ++index) {
            Vertex& vertex = vertices_[corners_[index / 3][index % 3]];
            vertex.position = tamed(positions[global[index / 3][index % 3]]);
            ++vertex.untaken;
        }
        std::uint32_t* next = neighbours_.data();
        for (Vertex& vertex : vertices_) vertex.begin = vertex.end = std::exchange(next, next + vertex.untaken);
        for (std::uint32_t index = 0; index < 3 * part.size(); ++index)
            *vertices_[corners_[index / 3][index % 3]].end++ = index / 3;
    }

    std::vector<Group> grow_all() {
        while (find_seed()) {
            groups_.emplace_back();
            open_.clear();
            vertex_count_ = 0;
            position_sum_ = Vec3(0);
            while (!open_.empty() || (find_seed() && take(seed_))) {
                if (open_.empty()) continue;
                const Vertex& vertex = close_best_vertex();
                std::for_each(vertex.begin, vertex.end, [&](std::uint32_t triangle) { take(triangle); });
            }
            std::ranges::sort(groups_.back());
        }
        return std::move(groups_);
    }

private:
    struct Vertex {
        Vec3 position;
        std::uint32_t untaken = 0;   ///< Of its triangles.
        std::size_t group = 0;       ///< The last one that it joined, counted from 1.
        std::uint32_t *begin, *end;  ///< Its triangles.
    };

    bool find_seed() {
        while (seed_ < part_.size() && is_taken_[seed_]) ++seed_;
        return seed_ < part_.size();
    }

    /// Adds a triangle to the cluster, if it is free and fits.
    bool take(std::uint32_t triangle) {
        if (is_taken_[triangle] || groups_.back().size() == cluster_triangles) return false;
        const Triangle corners = corners_[triangle];
        Vertex* const vertices[] = {&vertices_[corners.x], &vertices_[corners.y], &vertices_[corners.z]};
        const auto is_new = [&](const Vertex* vertex) { return vertex->group != groups_.size(); };
        if (vertex_count_ + std::ranges::count_if(vertices, is_new) > cluster_vertices) return false;
        for (Vertex* vertex : vertices) {
            --vertex->untaken;
            if (!is_new(vertex)) continue;
            vertex->group = groups_.size();
            position_sum_ += vertex->position;
            ++vertex_count_;
            open_.push_back(vertex);
        }
        is_taken_[triangle] = true;
        groups_.back().push_back(part_[triangle].triangle);
        return true;
    }

    /// Prefers a vertex near the cluster's middle, and one with few triangles left, which would otherwise be stranded.
    const Vertex& close_best_vertex() {
        const Vec3 middle = position_sum_ / static_cast<float>(vertex_count_);
        const auto cost = [&](const Vertex* vertex) {
            return glm::distance(vertex->position, middle) * static_cast<float>(2 + vertex->untaken);
        };
        const auto best = std::ranges::min_element(open_, {}, cost);
        const Vertex* vertex = std::exchange(*best, open_.back());
        open_.pop_back();
        return *vertex;
    }

    Part part_;
    std::vector<Triangle> corners_;
    std::vector<bool> is_taken_;
    std::vector<std::uint32_t> neighbours_;
    std::vector<Vertex> vertices_;
    std::vector<Group> groups_;
    std::uint32_t seed_ = 0;

    // The growing cluster, which is the last group.
    std::vector<const Vertex*> open_;  ///< Its vertices whose triangles have not been tried yet.
    int vertex_count_ = 0;
    Vec3 position_sum_{0};
};

void fill(const Group& members, std::span<const Triangle> triangles, Cluster& cluster,
          std::span<std::uint32_t> sources) {
    Triangle global[cluster_triangles], slots[cluster_triangles];
    std::ranges::transform(members, global, [&](std::uint32_t triangle) { return triangles[triangle]; });
    renumber({global, members.size()}, slots);
    std::ranges::fill(sources, global[0].x);
    for (std::uint32_t index = 0; index < members.size(); ++index) {
        const Triangle slot = slots[index];
        for (int corner = 0; corner < 3; ++corner) sources[slot[corner]] = global[index][corner];
        cluster.triangles[index] = {slot.x | slot.y << 8 | slot.z << 16, members[index]};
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

    const std::vector<Part> parts = split(device, members, most_part_triangles);
    std::vector<std::vector<Group>> by_part(parts.size());
    in_parallel(device, parts.size(), [&](std::size_t index) {
        split(device, parts[index], most_unordered_seeds);
        by_part[index] = Grower(parts[index], positions, triangles).grow_all();
    });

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
