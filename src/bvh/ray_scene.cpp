// Checks the arguments of a RayScene's calls, and keeps its trees in step.
#include "gridlight/ray_scene.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "bvh/instances.h"
#include "bvh/queries.h"

namespace gridlight {
namespace {

void check_count(std::size_t answers, std::size_t questions, const char* what) {
    if (answers != questions)
        throw Error(fmt::format("there is room for {} answers to {} {}", answers, questions, what));
}

void check_rays(std::span<const Ray> rays) {
    if (reinterpret_cast<std::uintptr_t>(rays.data()) % alignof(Ray) == 0) return;
    throw Error(fmt::format("rays have to begin at an address that is a multiple of {}", alignof(Ray)));
}

bvh::Stencil stencil_of(const RayMesh& mesh) {
    const auto& [uvs, alpha, size, cutoff] = mesh.mask;
    if (alpha.empty()) return {};
    if (size.width < 1 || size.height < 1 || std::ssize(alpha) != size.area()) {
        throw Error(fmt::format("its mask has {} texels for a size of {}x{}", alpha.size(), size.width, size.height));
    }
    if (uvs.size() != mesh.positions.size()) {
        throw Error(fmt::format("its mask has {} UVs for {} positions", uvs.size(), mesh.positions.size()));
    }
    return {mesh.triangles.data(), uvs.data(), alpha.data(), size, cutoff};
}

}  // namespace

struct RayScene::State {
    State(const Device& device, TreeQuality wanted)
        : quality(wanted), shop(device), top(device), instance_stencils(device) {}

    /// `change(built)` makes the mesh's tree.
    template <class Change>
    void set_mesh(const RayMesh& mesh, int index, const Change& change) {
        if (static_cast<std::size_t>(index) >= meshes.size())
            throw Error(fmt::format("there is no mesh {} among {}", index, meshes.size()));
        try {
            const bvh::Stencil stencil = stencil_of(mesh);
            change(meshes[index]);
            stencils[index] = stencil;
        } catch (const Error& error) {
            throw Error(fmt::format("mesh {}: {}", index, error.what()));
        }
    }

    void build(const RayMesh& mesh, int index) {
        set_mesh(mesh, index, [&](bvh::BuiltMesh& built) { bvh::build_mesh(shop, mesh, quality, built); });
    }

    void place_instances() {
        is_placed = false;
        view = top.build(shop, meshes, instances, quality);
        has_holes = std::ranges::any_of(stencils, [](const bvh::Stencil& stencil) { return stencil.alpha != nullptr; });
        if (has_holes) {
            std::vector<bvh::Stencil> of_instances(instances.size());
            std::ranges::transform(instances, of_instances.begin(),
                                   [&](const RayInstance& instance) { return stencils[instance.mesh]; });
            instance_stencils.reserve(of_instances.size());
            instance_stencils.upload(of_instances);
        }
        is_placed = true;
    }

    bvh::Queries queries() const {
        if (!is_placed || !std::ranges::all_of(meshes, &bvh::BuiltMesh::is_whole)) {
            throw Error("the scene cannot be queried, because a change failed half-way: repeat that change");
        }
        return {shop.device(), view, has_holes ? instance_stencils.data() : nullptr};
    }

    TreeQuality quality;
    bvh::Workshop shop;
    std::vector<bvh::BuiltMesh> meshes;
    std::vector<bvh::Stencil> stencils;
    std::vector<RayInstance> instances;
    bvh::InstanceTree top;
    Buffer<bvh::Stencil> instance_stencils;
    bvh::TreeView view{};
    bool has_holes = false, is_placed = false;
};

RayScene::RayScene(const Device& device, const RayMesh& mesh, TreeQuality quality)
    : RayScene(device, {&mesh, 1}, std::vector<RayInstance>(1), quality) {}

RayScene::RayScene(const Device& device, std::span<const RayMesh> meshes, std::span<const RayInstance> instances,
                   TreeQuality quality)
    : state_(std::make_unique<State>(device, quality)) {
    bvh::check_instances(instances, meshes.size());
    state_->stencils.resize(meshes.size());
    for (const RayMesh& mesh : meshes) {
        state_->meshes.emplace_back(device);
        state_->build(mesh, static_cast<int>(state_->meshes.size() - 1));
    }
    set_instances(instances);
    state_->shop = bvh::Workshop(device);
}

RayScene::RayScene(RayScene&&) noexcept = default;
RayScene& RayScene::operator=(RayScene&&) noexcept = default;
RayScene::~RayScene() = default;

void RayScene::refit(const RayMesh& mesh, int index) {
    state_->set_mesh(mesh, index, [&](bvh::BuiltMesh& built) { bvh::refit_mesh(state_->shop, mesh, built); });
    state_->place_instances();
}

void RayScene::rebuild(const RayMesh& mesh, int index) {
    state_->build(mesh, index);
    state_->place_instances();
}

void RayScene::set_instances(std::span<const RayInstance> instances) {
    bvh::check_instances(instances, state_->meshes.size());
    state_->instances.assign(instances.begin(), instances.end());
    state_->place_instances();
}

void RayScene::closest_hits(std::span<const Ray> rays, std::span<RayHit> hits) const {
    check_rays(rays);
    check_count(hits.size(), rays.size(), "rays");
    state_->queries().closest_hits(rays, hits.data());
}

void RayScene::any_hits(std::span<const Ray> rays, std::span<std::uint8_t> is_hit) const {
    check_rays(rays);
    check_count(is_hit.size(), rays.size(), "rays");
    state_->queries().any_hits(rays, is_hit.data());
}

HitLists RayScene::all_hits(std::span<const Ray> rays) const {
    check_rays(rays);
    return state_->queries().all_hits(rays);
}

void RayScene::closest_points(std::span<const Vec3> points, std::span<ClosestPoint> closest, float max_distance) const {
    check_count(closest.size(), points.size(), "points");
    if (!(max_distance >= 0)) throw Error(fmt::format("a greatest distance of {} is not 0 or more", max_distance));
    state_->queries().closest_points(points, closest.data(), max_distance);
}

const Device& RayScene::device() const {
    return state_->shop.device();
}

std::size_t RayScene::bytes() const {
    std::size_t bytes = state_->top.bytes();
    for (const bvh::BuiltMesh& mesh : state_->meshes) {
        bytes += mesh.wide.nodes.size() * sizeof(bvh::Node) + mesh.triangles.size() * sizeof(bvh::StoredTriangle);
    }
    return bytes;
}

const bvh::TreeView& RayScene::view() const {
    return state_->queries().tree;
}

}  // namespace gridlight
