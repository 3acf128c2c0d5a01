// Checks that a scene is consistent, so that no later stage has to.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string_view>

#include "gridlight/error.h"
#include "gridlight/scene.h"
#include "scene/checks.h"

namespace gridlight {
namespace {

std::string label(std::string_view kind, const std::string& name, std::size_t index) {
    return name.empty() ? fmt::format("{} {}", kind, index) : fmt::format("{} \"{}\"", kind, name);
}

template <int Length>
bool is_finite(const glm::vec<Length, float>& vector) {
    for (int axis = 0; axis < Length; ++axis) {
        if (!std::isfinite(vector[axis])) return false;
    }
    return true;
}

template <int Columns, int Rows>
bool is_finite(const glm::mat<Columns, Rows, float>& matrix) {
    for (int column = 0; column < Columns; ++column) {
        if (!is_finite(matrix[column])) return false;
    }
    return true;
}

void check_reference(std::string_view kind, int index, std::size_t count) {
    if (index < 0 || static_cast<std::size_t>(index) >= count) {
        throw Error(fmt::format("{} {} is not among the scene's {}", kind, index, count));
    }
}

template <class Value>
void check_attribute(std::string_view name, const std::vector<Value>& values, std::size_t vertex_count) {
    if (!values.empty() && values.size() != vertex_count) {
        throw Error(fmt::format("{} {}s for {} vertices", values.size(), name, vertex_count));
    }
    const auto bad = std::ranges::find_if(values, [](const Value& value) { return !is_finite(value); });
    if (bad != values.end()) throw Error(fmt::format("the {} of vertex {} is not finite", name, bad - values.begin()));
}

void check(const Scene& scene, const Primitive& primitive) {
    const std::size_t vertex_count = primitive.positions.size();
    check_attribute("position", primitive.positions, vertex_count);
    check_attribute("normal", primitive.normals, vertex_count);
    for (const std::vector<Vec2>& uvs : primitive.uv_sets) check_attribute("UV", uvs, vertex_count);
    check_attribute("colour", primitive.colors, vertex_count);
    check_indices(primitive.triangles, vertex_count);
    if (primitive.material != -1) check_reference("material", primitive.material, scene.materials.size());
}

void check(const Scene& scene, const Mesh& mesh) {
    for (const Primitive& primitive : mesh.primitives) check(scene, primitive);
}

void check(const Scene& scene, const Instance& instance) {
    check_reference("mesh", instance.mesh, scene.meshes.size());
    if (!is_finite(instance.transform)) throw Error("its transform is not finite");
}

void check(const Scene& scene, const Material& material) {
    const TextureBinding& binding = material.base_color_texture;
    if (binding.texture != -1) check_reference("texture", binding.texture, scene.textures.size());
    if (!is_finite(binding.transform)) throw Error("its texture transform is not finite");
    if (!is_finite(material.base_color)) throw Error("its base colour is not finite");
}

void check(const Scene& /*scene*/, const Texture& texture) {
    const auto [width, height] = texture.size;
    if (width < 1 || height < 1 || texture.size.area() != std::ssize(texture.texels)) {
        throw Error(fmt::format("{} texels for a size of {}x{}", texture.texels.size(), width, height));
    }
}

template <class Item>
void check_all(const Scene& scene, std::string_view kind, const std::vector<Item>& items) {
    for (std::size_t index = 0; index < items.size(); ++index) {
        try {
            check(scene, items[index]);
        } catch (const Error& error) {
            throw Error(fmt::format("{}: {}", label(kind, items[index].name, index), error.what()));
        }
    }
}

}  // namespace

void check_indices(std::span<const Triangle> triangles, std::size_t vertex_count) {
    for (const Triangle& triangle : triangles) {
        const unsigned highest = std::max({triangle.x, triangle.y, triangle.z});
        if (highest >= vertex_count)
            throw Error(fmt::format("index {} is past its {} vertices", highest, vertex_count));
    }
}

void validate(const Scene& scene) {
    check_all(scene, "mesh", scene.meshes);
    check_all(scene, "instance", scene.instances);
    check_all(scene, "material", scene.materials);
    check_all(scene, "texture", scene.textures);
}

}  // namespace gridlight
