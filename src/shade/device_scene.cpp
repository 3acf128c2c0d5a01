#include "shade/device_scene.h"

#include <algorithm>

#include "gridlight/for_each.h"

namespace gridlight::shade {
namespace {

constexpr float default_grey = 0.7F;

/// Each texel is the mean, in linear light, of the finer ones around its centre.
struct ReduceTexel {
    MipLevel finer, coarser;
    const SrgbTables* srgb;

    GRIDLIGHT_HD void operator()(Index at) const {
        const Vec2 uv = (Vec2(at.x, at.y) + 0.5F) / Vec2(coarser.size.width, coarser.size.height);
        coarser.texels[at.y * coarser.size.width + at.x] =
            srgb->encode(sample_level(finer, uv, Wrap::clamp, Wrap::clamp, *srgb));
    }
};

std::vector<Size> mip_sizes(Size full) {
    std::vector<Size> sizes{full};
    while (sizes.back().area() > 1)
        sizes.push_back({std::max(sizes.back().width / 2, 1), std::max(sizes.back().height / 2, 1)});
    return sizes;
}

/// The cofactors of a transform's linear part, at a scale that keeps them in range. Unlike the inverse, they exist for
/// an instance that is flattened too.
Mat3 normal_matrix(const Mat4& transform) {
    const glm::dmat3 axes(transform);
    const glm::dmat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                               glm::cross(axes[0], axes[1]));
    const double scale = glm::length(cofactors[0]) + glm::length(cofactors[1]) + glm::length(cofactors[2]);
    return Mat3(scale > 0 ? cofactors / scale : cofactors);
}

/// Lays arrays end to end in one allocation. Without memory to write to, it only measures them.
struct Packer {
    const Device& device;
    std::byte* memory = nullptr;
    std::size_t used = 0;

    template <class T>
    const T* add(const std::vector<T>& items) {
        const std::size_t offset = std::exchange(used, used + items.size() * sizeof(T));
        if (memory == nullptr || items.empty()) return nullptr;
        detail::copy_to_device(device, memory + offset, items.data(), used - offset);
        return reinterpret_cast<const T*>(memory + offset);
    }
};

}  // namespace

std::vector<Sampler> DeviceScene::upload_textures(const Scene& scene) {
    const Device& device = texels_.device();
    std::vector<MipLevel> levels;
    std::size_t texel_count = 0;
    for (const Texture& texture : scene.textures) {
        for (const Size size : mip_sizes(texture.size)) {
            levels.push_back({nullptr, size});
            texel_count += size.area();
        }
    }
    texels_.reserve(texel_count);
    Rgba8* next = texels_.data();
    for (MipLevel& level : levels) level.texels = std::exchange(next, next + level.size.area());
    levels_ = Buffer<MipLevel>(device, levels);

    std::vector<Sampler> samplers;
    std::size_t index = 0;
    for (const Texture& texture : scene.textures) {
        const std::size_t first = index;
        detail::copy_to_device(device, levels[first].texels, texture.texels.data(),
                               texture.texels.size() * sizeof(Rgba8));
        for (; levels[index].size.area() > 1; ++index) {
            const MipLevel& coarser = levels[index + 1];
            for_each(device, {coarser.size.width, coarser.size.height}, ReduceTexel{levels[index], coarser, srgb()});
        }
        samplers.push_back({levels_.data() + first, static_cast<int>(++index - first)});
    }
    return samplers;
}

std::vector<Part> DeviceScene::upload_primitives(const Scene& scene) {
    std::vector<Part> parts;
    const auto pack = [&](std::byte* memory) {
        Packer packer{arrays_.device(), memory};
        parts.clear();
        geometries_.clear();
        for (const Mesh& mesh : scene.meshes) {
            for (const Primitive& primitive : mesh.primitives) {
                parts.push_back({packer.add(primitive.positions), packer.add(primitive.normals),
                                 primitive.has_uv_set(0) ? packer.add(primitive.uv_sets[0]) : nullptr, packer.add(primitive.colors)});
                geometries_.push_back({{parts.back().positions, primitive.positions.size()},
                                       {packer.add(primitive.triangles), primitive.triangles.size()}});
            }
        }
        return packer.used;
    };
    arrays_.reserve(pack(nullptr));
    pack(arrays_.data());
    return parts;
}

DeviceScene::DeviceScene(const Device& device, const Scene& scene)
    : srgb_(device, std::vector<SrgbTables>(1)), texels_(device), levels_(device), arrays_(device), parts_(device) {
    const std::vector<Sampler> samplers = upload_textures(scene);
    const std::vector<Part> primitives = upload_primitives(scene);
    std::vector<std::size_t> first_geometry{0};
    for (const Mesh& mesh : scene.meshes) first_geometry.push_back(first_geometry.back() + mesh.primitives.size());

    const Material plain{.base_color = Vec4(Vec3(default_grey), 1)};
    std::vector<Part> parts;
    for (std::size_t index = 0; index < scene.instances.size(); ++index) {
        const Instance& instance = scene.instances[index];
        std::size_t geometry = first_geometry[instance.mesh], first_triangle = 0;
        for (const Primitive& primitive : scene.meshes[instance.mesh].primitives) {
            const Material& material = primitive.material >= 0 ? scene.materials[primitive.material] : plain;
            Part part = primitives[geometry];
            part.normal_to_world = normal_matrix(instance.transform);
            // Without a material, vertex colours are the colour.
            part.base_color = primitive.material < 0 && part.colors != nullptr ? Vec4(1) : material.base_color;
            if (const TextureBinding& binding = material.base_color_texture; binding.texture >= 0) {
                const Sampler& texture = samplers[binding.texture];
                part.base_color_texture = {texture.levels, texture.level_count, binding.wrap_u, binding.wrap_v,
                                           binding.transform};
            }
            part.instance = static_cast<std::int32_t>(index);
            part.first_triangle =
                static_cast<std::int32_t>(std::exchange(first_triangle, first_triangle + primitive.triangles.size()));
            parts.push_back(part);
            placements_.push_back({geometry++, instance.transform, material.double_sided});
        }
    }
    parts_ = Buffer<Part>(device, parts);
}

}  // namespace gridlight::shade
