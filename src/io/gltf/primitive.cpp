// Reads one glTF primitive, with its morph targets and its skin applied.
#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numeric>
#include <optional>
#include <set>

#include "io/float_range.h"
#include "io/gltf/accessor.h"
#include "io/gltf/draco.h"
#include "io/gltf/extensions.h"
#include "io/gltf/parts.h"
#include "io/gltf/topology.h"

namespace gridlight::io::gltf {
namespace {

std::vector<std::uint32_t> sequence(std::size_t count) {
    std::vector<std::uint32_t> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0U);
    return numbers;
}

/// Returns the vertices to keep, and makes `indices` count among them. They never outnumber the indices, so a
/// primitive costs no more than its own size, however large the accessor that it shares with others.
std::vector<std::uint32_t> select_vertices(std::vector<std::uint32_t>& indices, std::size_t vertex_count) {
    for (const std::uint32_t index : indices) {
        if (index >= vertex_count) fail("index {} is past its {} vertices", index, vertex_count);
    }
    if (vertex_count <= indices.size()) return sequence(vertex_count);
    std::vector<std::uint32_t> used = indices;
    std::sort(used.begin(), used.end());
    used.erase(std::unique(used.begin(), used.end()), used.end());
    for (std::uint32_t& index : indices) index = std::lower_bound(used.begin(), used.end(), index) - used.begin();
    return used;
}

/// Set 0 is always wanted, for the `uv` pass.
std::set<int> wanted_uv_sets(const Material& material) {
    std::set<int> sets{0};
    for (const auto binding : texture_bindings) sets.insert((material.*binding).uv_set);
    return sets;
}

/// Reads one primitive, whose data lies in accessors, in a Draco mesh, or partly in each.
class PrimitiveReader {
public:
    PrimitiveReader(Document& document, const Json& json, const MeshVariant& variant)
        : document_(document), json_(json), variant_(variant) {
        if (const Json extension = json.extension(draco_extension)) draco_.emplace(document, extension);
    }

    Primitive read(std::span<const Material> materials) {
        Primitive primitive{.material = static_cast<int>(material_of(document_, json_))};
        const Accessor positions = open_attribute("POSITION");
        vertex_count_ = positions.count;
        std::vector<std::uint32_t> indices = read_corners();
        kept_vertices_ = select_vertices(indices, vertex_count_);
        assemble(draco_ ? Mode::triangles : mode_of(json_), std::move(indices), primitive);

        primitive.positions = morph("POSITION", gather<Vec3>(positions, "POSITION"));
        primitive.normals = read_morphed<Vec3>("NORMAL");
        if (!primitive.normals.empty()) primitive.tangents = read_tangents();
        for (const int set : wanted_uv_sets(materials[primitive.material])) {
            std::vector<Vec2> uvs = read_morphed<Vec2>(fmt::format("TEXCOORD_{}", set));
            if (uvs.empty()) continue;
            primitive.uv_sets.resize(set + 1);
            primitive.uv_sets[set] = std::move(uvs);
        }
        primitive.colors = read_morphed<Vec4>("COLOR_0");
        for (Vec4& color : primitive.colors) color = glm::clamp(color, 0.0F, 1.0F);

        if (variant_.skin && has_joints(json_)) {
            variant_.skin->deform(primitive, read_influences());
        } else if (variant_.skin) {
            variant_.skin->place(primitive, variant_.node_transform);
        }
        return primitive;
    }

private:
    std::vector<std::uint32_t> read_corners() {
        if (draco_) return draco_->indices();
        const Json indices = json_["indices"];
        return indices ? read_indices(open_accessor(document_, indices), indices) : sequence(vertex_count_);
    }

    Accessor open_attribute(std::string_view name) {
        const Json reference = json_["attributes"][name];
        const Json draco_id = json_.extension(draco_extension)["attributes"][name];
        if (!draco_ || !draco_id) return open_accessor(document_, reference);
        return draco_->attribute(draco_id, document_.follow(reference, "accessors")["normalized"].flag_or(false));
    }

    template <class Vector>
    std::vector<Vector> gather(const Accessor& accessor, std::string_view name) const {
        const bool is_rgb = name == "COLOR_0" && accessor.width == 3;
        check_shape(accessor, json_["attributes"][name], vertex_count_, is_rgb ? 3 : Vector::length());
        std::vector<Vector> values(kept_vertices_.size());
        for (std::size_t n = 0; n < values.size(); ++n) values[n] = Vector(accessor.element(kept_vertices_[n], 1));
        return values;
    }

    /// Adds each target's weighted differences. Those of a tangent or a colour may lack the fourth component.
    template <class Vector>
    std::vector<Vector> morph(std::string_view name, std::vector<Vector> values) const {
        const Json targets = json_["targets"];
        const std::vector<double>& weights = variant_.weights;
        if (weights.empty() || targets.size() == 0) return values;
        if (weights.size() != targets.size()) targets.fail("{} weights for {} targets", weights.size(), targets.size());
        for (std::size_t target = 0; target < weights.size(); ++target) {
            const Json reference = targets.at(target)[name];
            const float weight = clamped(weights[target], -unbounded, unbounded);
            if (!reference || weight == 0) continue;
            const Accessor differences = open_accessor(document_, reference);
            const bool lacks_fourth = Vector::length() == 4 && differences.width == 3;
            check_shape(differences, reference, vertex_count_, lacks_fourth ? 3 : Vector::length());
            for (std::size_t n = 0; n < values.size(); ++n) {
                values[n] += weight * Vector(differences.element(kept_vertices_[n]));
            }
        }
        return values;
    }

    /// Empty if the primitive lacks the attribute.
    template <class Vector>
    std::vector<Vector> read_morphed(std::string_view name) {
        if (!json_["attributes"][name]) return {};
        return morph(name, gather<Vector>(open_attribute(name), name));
    }

    /// Exporters write NaN or zero where UVs are degenerate. The renderer can make tangents itself, so that is no
    /// error.
    std::vector<Vec4> read_tangents() {
        std::vector<Vec4> tangents = read_morphed<Vec4>("TANGENT");
        for (Vec4& tangent : tangents) {
            if (!std::isfinite(tangent.x + tangent.y + tangent.z) || Vec3(tangent) == Vec3(0)) {
                document_.source().warn("tangents that are not finite, or are zero, are made anew", json_.place());
                return {};
            }
            tangent.w = tangent.w < 0 ? -1 : 1;
        }
        return tangents;
    }

    std::vector<Influences> read_influences() {
        std::vector<Influences> sets;
        while (true) {
            const std::string joints = fmt::format("JOINTS_{}", sets.size());
            const std::string weights = fmt::format("WEIGHTS_{}", sets.size());
            if (!json_["attributes"][joints]) return sets;
            sets.push_back(
                {gather<Vec4>(open_attribute(joints), joints), gather<Vec4>(open_attribute(weights), weights)});
        }
    }

    Document& document_;
    const Json& json_;
    const MeshVariant& variant_;
    std::optional<DracoMesh> draco_;
    std::size_t vertex_count_ = 0;
    std::vector<std::uint32_t> kept_vertices_;
};

}  // namespace

Primitive read_primitive(Document& document, const Json& json, const MeshVariant& variant,
                         std::span<const Material> materials) {
    return PrimitiveReader(document, json, variant).read(materials);
}

}  // namespace gridlight::io::gltf
