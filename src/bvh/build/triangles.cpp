// The first and the last step of a build: from a mesh to references, and from items to stored triangles.
#include <string>

#include "bvh/build/steps.h"
#include "gridlight/for_each.h"

namespace gridlight::bvh {
namespace {

struct Survey {
    SharedBox bounds;
    std::uint32_t first_faulty;  ///< Inverted, so that 0 is none.
};

GRIDLIGHT_INLINE void note_fault(const MeshArrays& mesh, std::int64_t triangle, std::uint32_t& first_faulty) {
    if (!mesh.has_vertices(mesh.triangles[triangle])) atomic_max(first_faulty, ~static_cast<std::uint32_t>(triangle));
}

void refuse_fault(const Arena& arena, const RayMesh& mesh, std::uint32_t first_faulty) {
    if (first_faulty == 0) return;
    const Triangle indices = arena.read(&mesh.triangles[~first_faulty]);
    throw Error("triangle " + std::to_string(~first_faulty) + ": index " +
                std::to_string(std::max({indices.x, indices.y, indices.z})) + " is past its " +
                std::to_string(mesh.positions.size()) + " vertices");
}

struct SurveyTile {
    MeshArrays mesh;
    Bounded* references;
    Survey* whole;

    GRIDLIGHT_HD void operator()(const Tile& tile, Survey& part) const {
        tile.once([&] { part = {}; });
        tile.each([&](Index at) {
            const Box box = mesh.corners(at.x).box();
            references[at.x] = Bounded::leaf(box, at.x);
            part.bounds.add(box);
            note_fault(mesh, at.x, whole->first_faulty);
        });
        tile.once([&] { whole->bounds.add(part.bounds.box()); });
    }
};

struct StoreTriangle {
    MeshArrays mesh;
    const std::int32_t* items;
    StoredTriangle* stored;

    GRIDLIGHT_HD void operator()(Index at) const {
        const std::int32_t triangle = items != nullptr ? items[at.x] : stored[at.x].rows[0].triangle;
        const auto [a, b, c] = mesh.corners(triangle);
        stored[at.x] = {{{a.x, b.x, c.x, triangle}, {a.y, b.y, c.y, triangle}, {a.z, b.z, c.z, triangle}}};
    }
};

}  // namespace

References refer_to_triangles(Workshop& shop, const RayMesh& mesh) {
    constexpr Shape tile{2048};
    const auto count = static_cast<std::int32_t>(mesh.triangles.size());
    auto* references = shop.arena.take<Bounded>(count);
    Survey* found = shop.arena.take_one(Survey{});
    for_each_tile<Survey>(shop.device(), {count}, tile, SurveyTile{MeshArrays(mesh), references, found});
    const Survey survey = shop.arena.read(found);
    refuse_fault(shop.arena, mesh, survey.first_faulty);
    return {references, count, survey.bounds.box()};
}

void check_indices(Workshop& shop, const RayMesh& mesh) {
    const MeshArrays arrays(mesh);
    std::uint32_t* first_faulty = shop.arena.take_one(0U);
    for_each(shop.device(), {std::ssize(mesh.triangles)},
             GRIDLIGHT_BODY(at, { note_fault(arrays, at.x, *first_faulty); }));
    refuse_fault(shop.arena, mesh, shop.arena.read(first_faulty));
}

void store_triangles(const Device& device, const RayMesh& mesh, const std::int32_t* items,
                     std::span<StoredTriangle> stored) {
    for_each(device, {std::ssize(stored)}, StoreTriangle{MeshArrays(mesh), items, stored.data()});
}

}  // namespace gridlight::bvh
