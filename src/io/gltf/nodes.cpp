// Flattens glTF's node hierarchy into instances. Transforms are composed in double precision and rounded once.
#include <glm/gtc/quaternion.hpp>

#include "io/gltf/accessor.h"
#include "io/gltf/parts.h"
#include "io/limits.h"

namespace gridlight::io::gltf {
namespace {

constexpr std::size_t no_parent = -1;

/// A scaling, then a rotation, then a translation.
struct Placement {
    DVec3 translation{0};
    glm::dvec4 rotation{0, 0, 0, 1};  ///< A quaternion as glTF orders it: x, y, z, w.
    DVec3 scale{1};

    DMat4 matrix() const {
        DMat4 result = glm::mat4_cast(glm::normalize(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z)));
        for (int axis = 0; axis < 3; ++axis) result[axis] *= scale[axis];
        result[3] = glm::dvec4(translation, 1);
        return result;
    }
};

DMat4 local_transform(const Json& node) {
    if (const Json matrix = node["matrix"]) return matrix.numbers_or(DMat4(1));
    const Placement rest;
    return Placement{node["translation"].numbers_or(rest.translation), node["rotation"].numbers_or(rest.rotation),
                     node["scale"].numbers_or(rest.scale)}
        .matrix();
}

/// The placements of a node's copies, relative to the node.
std::vector<Placement> read_copies(Document& document, const Json& node) {
    const Json attributes = node.extension(instancing_extension)["attributes"];
    std::vector<Placement> copies;
    const auto read = [&]<class Vector>(std::string_view name, Vector Placement::* part) {
        const Json reference = attributes[name];
        if (!reference) return;
        const Accessor values = open_accessor(document, reference);
        within(reference.place(), [&] { check_limit(values.count, max_instances, "instances"); });
        if (copies.empty()) copies.resize(values.count);
        check_shape(values, reference, copies.size(), Vector::length());
        for (std::size_t index = 0; index < copies.size(); ++index) copies[index].*part = Vector(values[index]);
    };
    if (attributes) {
        read("TRANSLATION", &Placement::translation);
        read("ROTATION", &Placement::rotation);
        read("SCALE", &Placement::scale);
    }
    if (copies.empty()) copies.emplace_back();
    return copies;
}

void add_instances(Document& document, std::size_t index, const DMat4& world, std::vector<Instance>& instances) {
    const Json node = document["nodes"].at(index);
    if (!node["mesh"]) return;
    const std::string name(node["name"].text_or(""));
    const int mesh = static_cast<int>(node["mesh"].index_into(document["meshes"]));
    if (node["skin"]) document.source().warn("skins are not applied", label("node", name, index));
    const std::vector<Placement> copies = read_copies(document, node);
    within(node.place(), [&] { check_limit(instances.size() + copies.size(), max_instances, "instances"); });
    for (const Placement& copy : copies) instances.push_back({name, mesh, Mat4(world * copy.matrix())});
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

/// The roots of the default scene, or else of the first; in a file without scenes, every root.
std::vector<std::size_t> find_roots(const Document& document, const std::vector<std::size_t>& parents) {
    std::vector<std::size_t> roots;
    const Json scene = document["scene"] ? document.follow(document["scene"], "scenes") : document["scenes"].at(0);
    if (!scene) {
        for (std::size_t node = 0; node < parents.size(); ++node) {
            if (parents[node] == no_parent) roots.push_back(node);
        }
    }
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

}  // namespace

std::vector<Instance> read_instances(Document& document) {
    const Json nodes = document["nodes"];
    const std::vector<std::size_t> parents = find_parents(nodes);
    check_for_cycles(nodes, parents);

    std::vector<std::size_t> pending = find_roots(document, parents);
    std::reverse(pending.begin(), pending.end());
    std::vector<DMat4> world(parents.size());
    std::vector<Instance> instances;
    while (!pending.empty()) {
        const std::size_t index = pending.back();
        pending.pop_back();
        const Json node = nodes.at(index);
        world[index] = (parents[index] == no_parent ? DMat4(1) : world[parents[index]]) * local_transform(node);
        add_instances(document, index, world[index], instances);
        const Json children = node["children"];
        for (std::size_t child = children.size(); child-- > 0;) pending.push_back(children.at(child).whole());
    }
    return instances;
}

}  // namespace gridlight::io::gltf
