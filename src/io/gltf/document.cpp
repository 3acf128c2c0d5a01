// Opens the GLB container, and finds the bytes of buffers and buffer views.
#include "io/gltf/document.h"

#include "io/bytes.h"
#include "io/gltf/extensions.h"
#include "io/gltf/meshopt.h"
#include "io/gltf/uri.h"

namespace gridlight::io::gltf {
namespace {

struct GlbHeader {
    std::uint32_t magic, version, length;
};

struct ChunkHeader {
    std::uint32_t length, type;
};

constexpr std::string_view glb_magic = "glTF";
constexpr std::uint32_t json_chunk = 0x4E4F534A;
constexpr std::uint32_t binary_chunk = 0x004E4942;

std::string_view take(std::string_view& bytes, std::size_t length, std::string_view what) {
    if (length > bytes.size()) fail("{}: the file is cut off after {} of {} bytes", what, bytes.size(), length);
    const std::string_view taken = bytes.substr(0, length);
    bytes.remove_prefix(length);
    return taken;
}

std::string_view glb_chunks(std::string_view file) {
    std::string_view rest = file;
    const auto header = load<GlbHeader>(take(rest, sizeof(GlbHeader), "GLB header"));
    if (header.version != 2) fail("GLB header: version {} is not 2", header.version);
    std::string_view content = take(file, header.length, "GLB");
    take(content, sizeof(GlbHeader), "GLB header");
    return content;
}

}  // namespace

std::string_view slice(std::string_view bytes, const Json& owner, std::size_t length) {
    const std::size_t offset = owner["byteOffset"].whole_or(0);
    if (offset + length > bytes.size()) {
        owner.fail("bytes {} to {} are past the {} that are there", offset, offset + length, bytes.size());
    }
    return bytes.substr(offset, length);
}

Document::Document(SceneSource& source)
    : source_(source),
      chunks_(split(source.bytes())),
      root_(Json::parse(chunks_.json)),
      buffers_(root_["buffers"].size()),
      views_(root_["bufferViews"].size()),
      accessors_(root_["accessors"].size()) {}

Document::Chunks Document::split(std::string_view file) {
    if (!file.starts_with(glb_magic)) return {.json = file};
    Chunks chunks;
    for (std::string_view rest = glb_chunks(file); !rest.empty();) {
        const auto header = load<ChunkHeader>(take(rest, sizeof(ChunkHeader), "GLB chunk header"));
        const std::string_view data = take(rest, header.length, "GLB chunk");
        if (header.type == json_chunk) chunks.json = data;
        if (header.type == binary_chunk) chunks.binary = data;
    }
    if (chunks.json.empty()) fail("GLB: there is no JSON chunk");
    return chunks;
}

Json Document::follow(const Json& reference, std::string_view array) const {
    const Json elements = root_[array];
    return elements.at(reference.index_into(elements));
}

std::string_view Document::buffer(const Json& reference) {
    const Json buffer = follow(reference, "buffers");
    const Json uri = buffer["uri"];
    const std::size_t index = reference.whole();
    const auto read = [&] {
        const std::string_view text = uri.text();
        const std::string place = is_data_uri(text) ? uri.place() : uri.place() + ": " + quote(text);
        return within(place, [&] { return read_uri(source_, text); });
    };
    const std::string_view bytes = !uri && index == 0 && chunks_.binary ? *chunks_.binary : buffers_[index].get(read);
    const std::size_t length = buffer["byteLength"].whole();
    if (bytes.size() < length) {
        buffer.fail("{} is cut off after {} of {} bytes", quote(uri.text_or("BIN")), bytes.size(), length);
    }
    return bytes.substr(0, length);
}

std::string_view Document::buffer_range(const Json& range) {
    return slice(buffer(range["buffer"]), range, range["byteLength"].whole());
}

std::string_view Document::view(const Json& reference) {
    const Json view = follow(reference, "bufferViews");
    const Json compressed = view.extension(meshopt_extension);
    if (!compressed) return buffer_range(view);
    return views_[reference.whole()].get([&] { return decode_meshopt(compressed, buffer_range(compressed)); });
}

}  // namespace gridlight::io::gltf
