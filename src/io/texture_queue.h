// Collects the images that a scene's materials use, to decode each once and all at the same time.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "gridlight/scene.h"
#include "io/scene_source.h"

namespace gridlight::io {

class TextureQueue {
public:
    explicit TextureQueue(SceneSource& source) : source_(source) {}

    /// Returns the number to put in a TextureBinding until decode_into() settles it. Requests with the same `key`
    /// share one texture. `decode` runs later, on any thread.
    int request(const std::string& key, const std::string& name, std::function<Texture()> decode);
    /// The same for an image file that the scene names.
    int request_file(const std::string& reference);

    /// Fills the scene's textures and points its materials at them. An image that fails is a warning, and its
    /// materials go without it.
    void decode_into(Scene& scene);

private:
    struct Request {
        std::string name;
        std::function<Texture()> decode;
    };

    SceneSource& source_;
    std::vector<Request> requests_;
    std::map<std::string, int> request_by_key_;
};

}  // namespace gridlight::io
