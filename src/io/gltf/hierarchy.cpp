// Checks glTF's node hierarchy, and composes its transforms in double precision.
#include "io/gltf/hierarchy.h"

#include "io/gltf/placement.h"

namespace gridlight::io::gltf {
namespace {

constexpr std::size_t no_parent = -1;

DMat4 local_transform(const Json& node, const NodePose& pose) {
    if (const Json matrix = node["matrix"]) return matrix.numbers_or(DMat4(1));
    const Placement rest;
    return Placement{pose.translation.value_or(node["translation"].numbers_or(rest.translation)),
                     pose.rotation.value_or(node["rotation"].numbers_or(rest.rotation)),
                     pose.scale.value_or(node["scale"].numbers_or(rest.scale))}
        .matrix();
}

std::vector<std::size_t> find_parents(const Json& nodes) {
    std::vector<std::size_t> parents(nodes.size(), no_parent);
    for (std::size_t index = 0; index < parents.size(); ++index) {
        for (const Json& child : nodes.at(index)["children"].elements()) {
            std::size_t& parent = parents[child.index_into(nodes)];
            if (parent != no_parent) child.fail("node {} is already a child of node {}", child.whole(), parent);
            parent = index;
        }
    }
    return parents;
}

/// Climbs from each node until it meets an earlier climb, which takes linear time in all.
void check_for_cycles(const Json& nodes, const std::vector<std::size_t>& parents) {
    constexpr std::size_t nobody = -1;
    std::vector<std::size_t> climber(parents.size(), nobody);
    for (std::size_t start = 0; start < parents.size(); ++start) {
        std::size_t node = start;
        for (; node != no_parent && climber[node] == nobody; node = parents[node]) climber[node] = start;
        if (node != no_parent && climber[node] == start) nodes.at(node).fail("is its own ancestor");
    }
}

std::vector<std::size_t> all_roots(const std::vector<std::size_t>& parents) {
    std::vector<std::size_t> roots;
    for (std::size_t node = 0; node < parents.size(); ++node) {
        if (parents[node] == no_parent) roots.push_back(node);
    }
    return roots;
}

/// The roots of the default scene, or else of the first; in a file without scenes, every root.
std::vector<std::size_t> drawn_roots(const Document& document, const std::vector<std::size_t>& parents) {
    const Json scene = document["scene"] ? document.follow(document["scene"], "scenes") : document["scenes"].at(0);
    if (!scene) return all_roots(parents);
    std::vector<std::size_t> roots;
    std::vector<bool> is_listed(parents.size());
    for (const Json& root : scene["nodes"].elements()) {
        const std::size_t node = root.index_into(document["nodes"]);
        if (parents[node] != no_parent) root.fail("node {} is not a root, but a child of node {}", node, parents[node]);
        if (is_listed[node]) root.fail("node {} is listed twice", node);
        is_listed[node] = true;
        roots.push_back(node);
    }
    return roots;
}

std::vector<std::size_t> depth_first(const Json& nodes, const std::vector<std::size_t>& roots) {
    std::vector<std::size_t> order;
    for (std::vector<std::size_t> pending(roots.rbegin(), roots.rend()); !pending.empty();) {
        order.push_back(pending.back());
        pending.pop_back();
        const Json children = nodes.at(order.back())["children"];
        for (std::size_t child = children.size(); child-- > 0;) pending.push_back(children.at(child).whole());
    }
    return order;
}

}  // namespace

Hierarchy read_hierarchy(const Document& document, Pose pose) {
    const Json nodes = document["nodes"];
    const std::vector<std::size_t> parents = find_parents(nodes);
    check_for_cycles(nodes, parents);
    std::vector<DMat4> world(parents.size());
    for (const std::size_t index : depth_first(nodes, all_roots(parents))) {
        const DMat4 local = local_transform(nodes.at(index), pose_of(pose, index));
        world[index] = parents[index] == no_parent ? local : world[parents[index]] * local;
    }
    return {depth_first(nodes, drawn_roots(document, parents)), std::move(world), std::move(pose)};
}

std::vector<Attachment> find_attachments(const Document& document, const Hierarchy& nodes, const Json& array,
                                         Json (*reference_of)(const Json& node)) {
    std::vector<Attachment> attachments;
    for (const std::size_t index : nodes.drawn) {
        const Json node = document["nodes"].at(index);
        const Json reference = reference_of(node);
        if (!reference) continue;
        const Json json = array.at(reference.index_into(array));
        const std::string_view name = json["name"].text_or("");
        attachments.push_back(
            {reference.whole(), json, name.empty() ? node["name"].text_or("") : name, nodes.world[index]});
    }
    return attachments;
}

}  // namespace gridlight::io::gltf
