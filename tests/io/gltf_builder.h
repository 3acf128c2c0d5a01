// Builds small glTF files for tests.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/bytes.h"
#include "io/loading.h"

namespace gridlight::test {

/// Starts as a scene of one node, with one mesh, whose one primitive is unit_triangle() in accessor 0.
class GltfBuilder {
public:
    GltfBuilder();

    /// Puts the JSON text `value` at a JSON pointer such as "/nodes/0/name".
    GltfBuilder& set(const std::string& pointer, const std::string& value);
    /// The same, for a pointer that starts at the first primitive.
    GltfBuilder& set_in_primitive(const std::string& pointer, const std::string& value);

    /// Each returns the index of what it adds, as JSON text.
    std::string add_view(std::string_view bytes);
    template <class Component>
    std::string add_accessor(std::string_view type, const std::vector<Component>& components) {
        constexpr int code = std::is_same_v<Component, float>
                                 ? 5126
                                 : 5120 + 2 * std::countr_zero(sizeof(Component)) + std::is_unsigned_v<Component>;
        return add_accessor(type, code, components.size(), io::bytes_of(components));
    }

    const std::string& buffer() const { return buffer_; }
    std::string json() const;
    std::string glb() const;

private:
    std::string add_accessor(std::string_view type, int code, std::size_t component_count, std::string_view bytes);

    std::vector<std::pair<std::string, std::string>> settings_;
    std::string buffer_;
    int view_count_ = 0;
    int accessor_count_ = 0;
};

class Gltf : public Loading {
protected:
    Gltf() : Loading("scene.glb") {}

    /// The error of the file as it is built so far, with one more setting.
    std::string error_with(const std::string& pointer, const std::string& value) {
        return error_of(GltfBuilder(file).set(pointer, value).glb());
    }

    GltfBuilder file;
};

}  // namespace gridlight::test
