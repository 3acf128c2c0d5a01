// Decodes a scene's images in parallel, and drops those that fail.
#include "io/texture_queue.h"

#include "io/decode_image.h"
#include "io/failure.h"
#include "io/parallel.h"

namespace gridlight::io {

int TextureQueue::request(const std::string& key, const std::string& name, std::function<Texture()> decode) {
    const auto [entry, is_new] = request_by_key_.try_emplace(key, static_cast<int>(requests_.size()));
    if (is_new) requests_.push_back({name, std::move(decode)});
    return entry->second;
}

int TextureQueue::request_file(const std::string& reference) {
    return request(reference, reference, [this, reference] { return decode_image(source_.read(reference)); });
}

void TextureQueue::decode_into(Scene& scene) {
    std::vector<Texture> decoded(requests_.size());
    run_jobs(requests_.size(), [&](std::size_t index) {
        const auto& [name, decode] = requests_[index];
        try {
            decoded[index] = decode();
            decoded[index].name = name;
        } catch (const Error& error) {
            source_.warn(fmt::format("texture {} is left out", quote(name)), error.what());
        }
    });

    std::vector<int> texture_of_request(requests_.size(), -1);
    for (std::size_t index = 0; index < decoded.size(); ++index) {
        if (decoded[index].texels.empty()) continue;
        texture_of_request[index] = static_cast<int>(scene.textures.size());
        scene.textures.push_back(std::move(decoded[index]));
    }
    for (Material& material : scene.materials) {
        int& texture = material.base_color_texture.texture;
        if (texture != -1) texture = texture_of_request[texture];
    }
}

}  // namespace gridlight::io
