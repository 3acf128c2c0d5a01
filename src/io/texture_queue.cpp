// Decodes a scene's images in parallel, and drops those that fail.
#include "io/texture_queue.h"

#include <utility>

#include "io/decode_image.h"
#include "io/failure.h"
#include "io/parallel.h"

namespace gridlight::io {
namespace {

/// Emission and metalness are mostly stated as 1 and left to a map, so without it the whole surface would have them.
void go_without(TextureBinding Material::* binding, Material& material) {
    material.*binding = {};
    if (binding == &Material::emissive_texture) material.emissive = Vec3(0);
    if (binding == &Material::metallic_roughness_texture) material.metallic = 0;
}

}  // namespace

int TextureQueue::request(const std::string& key, const std::string& name, std::function<Texture()> decode) {
    const auto [entry, is_new] = request_by_key_.try_emplace(key, static_cast<int>(requests_.size()));
    if (is_new) requests_.push_back({name, std::move(decode)});
    return entry->second;
}

int TextureQueue::request_file(const std::string& reference) {
    return request("file " + reference, reference, [this, reference] { return decode_image(source_.read(reference)); });
}

int TextureQueue::request_derived(const std::string& key, int first, int second, Derivation derive) {
    if (first == -1 && second == -1) return -1;
    auto make = [this, first, second, derive = std::move(derive)] {
        const Texture none;
        const Texture& a = first == -1 ? none : requests_[first].result;
        const Texture& b = second == -1 ? none : requests_[second].result;
        return a.texels.empty() && b.texels.empty() ? Texture{} : derive(a, b);
    };
    const std::string name = requests_[first == -1 ? second : first].name;
    const int index = request(fmt::format("{} of {} and {}", key, first, second), name, std::move(make));
    requests_[index].is_derived = true;
    return index;
}

void TextureQueue::make_all(bool derived) {
    run_jobs(requests_.size(), [&](std::size_t index) {
        Request& job = requests_[index];
        if (job.is_derived != derived) return;
        try {
            job.result = job.make();
            job.result.name = job.name;
        } catch (const Error& error) {
            source_.warn(fmt::format("texture {} is left out", quote(job.name)), error.what());
        }
    });
}

void TextureQueue::decode_into(Scene& scene) {
    make_all(/*derived=*/false);
    make_all(/*derived=*/true);

    std::vector<int> texture_of_request(requests_.size(), -1);
    for (Material& material : scene.materials) {
        for (const auto binding : texture_bindings) {
            int& texture = (material.*binding).texture;
            if (texture == -1) continue;
            Texture& result = requests_[texture].result;
            if (!result.texels.empty()) {
                texture_of_request[texture] = static_cast<int>(scene.textures.size());
                scene.textures.push_back(std::exchange(result, {}));
            }
            texture = texture_of_request[texture];
            if (texture == -1) go_without(binding, material);
        }
    }
}

}  // namespace gridlight::io
