// Assembles the JSON and the GLB container of a test's glTF file.
#include "io/gltf_builder.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace gridlight::test {
namespace {

std::string padded(std::string bytes, char filler) {
    return bytes.append(-bytes.size() % 4, filler);
}

std::string word(std::size_t value) {
    return std::string(io::bytes_of(std::array{static_cast<std::uint32_t>(value)}));
}

}  // namespace

GltfBuilder::GltfBuilder() {
    set("", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}]})");
    set_in_primitive("/attributes/POSITION", add_accessor<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0}));
}

GltfBuilder& GltfBuilder::set(const std::string& pointer, const std::string& value) {
    settings_.emplace_back(pointer, value);
    return *this;
}

GltfBuilder& GltfBuilder::set_in_primitive(const std::string& pointer, const std::string& value) {
    return set("/meshes/0/primitives/0" + pointer, value);
}

std::string GltfBuilder::add_view(std::string_view bytes) {
    set(fmt::format("/bufferViews/{}", view_count_),
        fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}}})", buffer_.size(), bytes.size()));
    buffer_ += padded(std::string(bytes), '\0');
    set("/buffers/0/byteLength", std::to_string(buffer_.size()));
    return std::to_string(view_count_++);
}

std::string GltfBuilder::add_accessor(std::string_view type, int code, std::size_t component_count,
                                      std::string_view bytes) {
    const int width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
    set(fmt::format("/accessors/{}", accessor_count_),
        fmt::format(R"({{"bufferView": {}, "type": "{}", "componentType": {}, "count": {}}})", add_view(bytes), type,
                    code, component_count / width));
    return std::to_string(accessor_count_++);
}

std::string GltfBuilder::json() const {
    nlohmann::json root;
    for (const auto& [pointer, value] : settings_) {
        root[nlohmann::json::json_pointer(pointer)] = nlohmann::json::parse(value);
    }
    return root.dump();
}

std::string GltfBuilder::glb() const {
    const std::string text = padded(json(), ' ');
    const std::string chunks = word(text.size()) + "JSON" + text + word(buffer_.size()) + "BIN" + '\0' + buffer_;
    constexpr std::size_t header_bytes = 12;
    return "glTF" + word(2) + word(header_bytes + chunks.size()) + chunks;
}

}  // namespace gridlight::test
