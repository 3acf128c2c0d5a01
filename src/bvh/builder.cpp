#include "bvh/builder.h"

#include <fmt/core.h>

#include <cmath>

namespace gridlight::bvh {
namespace {

/// A GPU tests triangles with fewer lanes than it tests boxes.
constexpr float triangle_cost = 1.2F;

constexpr double most_bytes_per_triangle = 80;
/// For each triangle. On most meshes it keeps within those bytes.
constexpr double most_added_parts = 0.27;

struct Recipe {
    TreeQuality quality;
    float item_cost;
    int leaf_size;
};

/// About the scratch memory that a build takes for each reference.
std::size_t scratch_bytes(TreeQuality quality) {
    return quality == TreeQuality::best ? 340 : 190;
}

BinaryTree take_binary_tree(Arena& arena, const References& references, const Recipe& recipe) {
    const std::size_t count = references.count;
    return {.leaf_count = references.count,
            .ruler = Ruler::for_all_in(references.bounds),
            .item_cost = recipe.item_cost,
            .leaf_size = recipe.leaf_size,
            .nodes = arena.take<Bounded>(2 * count),
            .parents = arena.take<std::int32_t>(2 * count),
            .root = arena.take<std::int32_t>(1),
            .ranks = arena.take<std::uint8_t>(count),
            .meetings = arena.take<std::uint64_t>(count),
            .plans = arena.take<CollapsePlan>(count)};
}

/// Returns the items, in the tree's order.
const std::int32_t* build(Workshop& shop, const References& references, const Recipe& recipe, WideTree& wide) {
    const Device& device = shop.device();
    auto* items = shop.arena.take<std::int32_t>(references.count);
    if (references.count == 0) {
        wide.nodes.reserve(1);
        shop.arena.write(wide.nodes.data(), Node{.cell = 1, .per_cell = 1});
        wide.level_ends = {1};
        wide.item_count = 0;
        return items;
    }
    const BinaryTree tree = take_binary_tree(shop.arena, references, recipe);
    const bool is_best = recipe.quality == TreeQuality::best, reinserts = is_best && tree.leaf_count > width;
    if (is_best || !order_along_curve(shop, references, tree)) order_by_area(shop, references, tree);
    link(device, tree, !reinserts);
    if (reinserts) reinsert(shop, tree);
    if (collapse(shop, tree, wide, items)) return items;

    // A wide tree is no deeper than its binary one.
    rank_evenly(device, tree);
    link(device, tree, true);
    collapse(shop, tree, wide, items);
    return items;
}

}  // namespace

void build_mesh(Workshop& shop, const RayMesh& mesh, TreeQuality quality, BuiltMesh& built) {
    if (mesh.triangles.size() > max_ray_triangles) {
        throw Error(fmt::format("{} triangles are past the limit of {}", mesh.triangles.size(), max_ray_triangles));
    }
    const Arena::Scope scope(shop.arena);
    shop.arena.expect(mesh.triangles.size() * scratch_bytes(quality));
    const References whole = refer_to_triangles(shop, mesh);
    built.is_whole = false;
    built.triangle_count = mesh.triangles.size();
    built.bounds = whole.bounds;
    double most_added = quality == TreeQuality::best ? most_added_parts * whole.count : 0;
    while (!built.is_whole) {
        const Arena::Scope attempt(shop.arena);
        const References parts =
            most_added >= 1 ? split_large_triangles(shop, mesh, whole, std::llround(most_added)) : whole;
        const std::int32_t* items = build(shop, parts, {quality, triangle_cost, max_leaf_size}, built.wide);
        const auto bytes = static_cast<double>(built.wide.level_ends.back() * sizeof(Node) +
                                               built.wide.item_count * sizeof(StoredTriangle));
        const double fitting_share = most_bytes_per_triangle * whole.count / bytes;
        if (parts.count > whole.count && fitting_share < 1) {
            // Again, with only half as many added parts as would fit.
            most_added = (fitting_share * parts.count - whole.count) / 2;
            built.wide.nodes = Buffer<Node>(shop.device());
            continue;
        }
        built.triangles.reserve(built.wide.item_count);
        store_triangles(shop.device(), mesh, items, {built.triangles.data(), built.wide.item_count});
        built.is_whole = true;
    }
}

void refit_mesh(Workshop& shop, const RayMesh& mesh, BuiltMesh& built) {
    if (!built.is_whole) throw Error("its last build failed half-way: rebuild it");
    if (mesh.triangles.size() != built.triangle_count) {
        throw Error(fmt::format("a refit has {} triangles, and the tree was built for {}: rebuild it",
                                mesh.triangles.size(), built.triangle_count));
    }
    const Arena::Scope scope(shop.arena);
    shop.arena.expect(built.wide.level_ends.back() * 2 * sizeof(Box));
    check_indices(shop, mesh);
    store_triangles(shop.device(), mesh, nullptr, {built.triangles.data(), built.wide.item_count});
    built.bounds = shop.arena.read(refit(shop, built.wide, built.triangles.data()));
}

std::vector<std::int32_t> build_over_boxes(Workshop& shop, std::span<const Box> boxes, TreeQuality quality,
                                           WideTree& wide) {
    const Arena::Scope scope(shop.arena);
    shop.arena.expect(boxes.size() * scratch_bytes(quality));
    References references{shop.arena.take<Bounded>(boxes.size()), static_cast<std::int32_t>(boxes.size()),
                          Box::empty()};
    std::vector<Bounded> on_host;
    on_host.reserve(boxes.size());
    for (const Box& box : boxes) {
        on_host.push_back(Bounded::leaf(box, std::ssize(on_host)));
        references.bounds = merged(references.bounds, box);
    }
    detail::copy_to_device(shop.device(), references.items, on_host.data(), on_host.size() * sizeof(Bounded));

    std::vector<std::int32_t> order(boxes.size());
    const std::int32_t* items = build(shop, references, {quality, 1, 1}, wide);
    detail::copy_to_host(shop.device(), order.data(), items, order.size() * sizeof(std::int32_t));
    return order;
}

}  // namespace gridlight::bvh
