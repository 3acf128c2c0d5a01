// A glTF file's JSON, and the binary data behind it.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/json.h"
#include "io/scene_source.h"

namespace gridlight::io::gltf {

/// Bytes that the first thread to ask for them makes, and all others share.
class LazyBytes {
public:
    template <class Make>
    std::string_view get(const Make& make) {
        const std::lock_guard lock(mutex_);
        if (!bytes_) bytes_ = make();
        return *bytes_;
    }

private:
    std::mutex mutex_;
    std::optional<std::string> bytes_;
};

/// Buffers are read and views are decompressed on first use, so that what is not drawn costs nothing.
/// Any thread may call any member.
class Document {
public:
    explicit Document(SceneSource& source);

    SceneSource& source() const { return source_; }
    Json operator[](std::string_view key) const { return root_[key]; }
    /// The element of a top-level array, such as "accessors", whose index `reference` holds.
    Json follow(const Json& reference, std::string_view array) const;

    /// The bytes of the buffer view whose index `reference` holds.
    std::string_view view(const Json& reference);
    /// Where an accessor that is not simply a part of a view keeps its elements.
    LazyBytes& accessor_storage(std::size_t accessor) { return accessors_[accessor]; }

private:
    struct Chunks {
        std::string_view json;
        std::optional<std::string_view> binary;
    };

    static Chunks split(std::string_view file);
    std::string_view buffer(const Json& reference);
    std::string_view buffer_range(const Json& range);

    SceneSource& source_;
    Chunks chunks_;
    Json root_;
    std::vector<LazyBytes> buffers_;
    std::vector<LazyBytes> views_;
    std::vector<LazyBytes> accessors_;
};

/// The `length` bytes at `owner`'s `byteOffset`. Throws in `owner`'s name unless they lie within `bytes`.
std::string_view slice(std::string_view bytes, const Json& owner, std::size_t length);

}  // namespace gridlight::io::gltf
