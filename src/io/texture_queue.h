// Collects the images that a scene's materials use, to decode each once and all at the same time.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "gridlight/scene.h"
#include "io/scene_source.h"

namespace gridlight::io {

/// Each request returns the number to put in a TextureBinding until decode_into() settles it. Requests with the same
/// `key` share one texture. Their functions run later, on any thread.
class TextureQueue {
public:
    /// Makes a texture of two others, of which one may be empty because it was not asked for or cannot be read.
    using Derivation = std::function<Texture(const Texture& first, const Texture& second)>;

    explicit TextureQueue(SceneSource& source) : source_(source) {}

    int request(const std::string& key, const std::string& name, std::function<Texture()> decode);
    /// For an image file that the scene names.
    int request_file(const std::string& reference);
    /// For a texture that is made of the results of one or two of the requests above; -1 stands for none.
    int request_derived(const std::string& key, int first, int second, Derivation derive);

    /// Gives the scene the textures that its materials name, and points the materials at them. An image that fails is
    /// a warning, and its materials go without it.
    void decode_into(Scene& scene);

private:
    struct Request {
        std::string name;
        std::function<Texture()> make;
        bool is_derived = false;
        Texture result;  ///< Empty until it is made, and if that fails.
    };

    void make_all(bool derived);

    SceneSource& source_;
    std::vector<Request> requests_;
    std::map<std::string, int> request_by_key_;
};

}  // namespace gridlight::io
