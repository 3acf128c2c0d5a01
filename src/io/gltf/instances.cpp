// Makes instances of the nodes that have a mesh, and finds which of them can share one once it is deformed.
#include <algorithm>
#include <map>
#include <tuple>

#include "io/gltf/accessor.h"
#include "io/gltf/extensions.h"
#include "io/gltf/parts.h"
#include "io/gltf/placement.h"
#include "io/limits.h"

namespace gridlight::io::gltf {
namespace {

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
        for (std::size_t index = 0; index < copies.size(); ++index) copies[index].*part = Vector(values.element(index));
    };
    if (attributes) {
        read("TRANSLATION", &Placement::translation);
        read("ROTATION", &Placement::rotation);
        read("SCALE", &Placement::scale);
    }
    if (copies.empty()) copies.emplace_back();
    return copies;
}

/// The animation's, or else the node's, or else the mesh's.
std::vector<double> morph_weights(const Json& node, const Json& mesh, const NodePose& pose) {
    std::vector<double> weights = pose.weights ? *pose.weights : (node["weights"] ? node : mesh)["weights"].numbers();
    if (std::ranges::all_of(weights, [](double weight) { return weight == 0; })) weights.clear();
    return weights;
}

class InstanceReader {
public:
    InstanceReader(Document& document, const Hierarchy& nodes) : document_(document), nodes_(nodes) {}

    PlacedMeshes read() {
        for (const std::size_t index : nodes_.drawn) add_node(index);
        PlacedMeshes placed{.instances = std::move(instances_)};
        std::vector<int> rank(variants_.size());
        for (const auto& [key, found] : variant_by_key_) {
            rank[found] = static_cast<int>(placed.variants.size());
            placed.variants.push_back(std::move(variants_[found]));
        }
        for (Instance& instance : placed.instances) instance.mesh = rank[instance.mesh];
        return placed;
    }

private:
    static constexpr std::size_t none = -1;
    /// The mesh, the skin, the morph weights, and the node if its transform becomes part of the mesh.
    using Key = std::tuple<std::size_t, std::size_t, std::vector<double>, std::size_t>;

    void add_node(std::size_t index) {
        const Json node = document_["nodes"].at(index);
        if (!node["mesh"]) return;
        const std::string name(node["name"].text_or(""));
        const int variant = variant_for(node, index);
        const Skin* skin = variants_[variant].skin.get();
        const std::vector<Placement> copies = read_copies(document_, node);
        within(node.place(), [&] { check_limit(instances_.size() + copies.size(), max_instances, "instances"); });
        for (const Placement& copy : copies) {
            const DMat4 transform = skin ? copy.matrix() * skin->frame() : nodes_.world[index] * copy.matrix();
            instances_.push_back({name, variant, transform});
        }
    }

    int variant_for(const Json& node, std::size_t index) {
        const Json mesh = document_.follow(node["mesh"], "meshes");
        MeshVariant variant{.mesh = node["mesh"].whole(),
                            .weights = morph_weights(node, mesh, pose_of(nodes_.pose, index)),
                            .node_transform = nodes_.world[index]};
        std::size_t skin = none;
        std::size_t baked_node = none;
        const std::vector<Json> primitives = node["skin"] ? mesh["primitives"].elements() : std::vector<Json>();
        if (std::ranges::any_of(primitives, has_joints)) {
            skin = node["skin"].index_into(document_["skins"]);
            std::shared_ptr<const Skin>& shared = skins_[skin];
            if (!shared) shared = std::make_shared<Skin>(document_, document_["skins"].at(skin), nodes_.world);
            variant.skin = shared;
            if (!std::ranges::all_of(primitives, has_joints)) baked_node = index;
        }
        const auto [entry, is_new] = variant_by_key_.try_emplace({variant.mesh, skin, variant.weights, baked_node},
                                                                 static_cast<int>(variants_.size()));
        if (is_new) variants_.push_back(std::move(variant));
        return entry->second;
    }

    Document& document_;
    const Hierarchy& nodes_;
    std::vector<Instance> instances_;
    std::vector<MeshVariant> variants_;  ///< In the order of their first use.
    std::map<Key, int> variant_by_key_;
    std::map<std::size_t, std::shared_ptr<const Skin>> skins_;
};

}  // namespace

PlacedMeshes read_instances(Document& document, const Hierarchy& nodes) {
    return InstanceReader(document, nodes).read();
}

}  // namespace gridlight::io::gltf
