// Checks accessors against their buffer views, and fills in sparse ones.
#include "io/gltf/accessor.h"

#include "io/limits.h"

namespace gridlight::io::gltf {
namespace {

constexpr std::size_t max_stride = 252;

Scalar component_type(const Json& code) {
    // clang-format off
    switch (code.whole()) {
        case 5120: return Scalar::int8;
        case 5121: return Scalar::uint8;
        case 5122: return Scalar::int16;
        case 5123: return Scalar::uint16;
        case 5125: return Scalar::uint32;
        case 5126: return Scalar::float32;
        default: code.fail("{} is not a component type", code.whole());
    }
    // clang-format on
}

int component_count(const Json& type) {
    const std::string_view name = type.text();
    if (name == "SCALAR") return 1;
    if (name == "VEC2") return 2;
    if (name == "VEC3") return 3;
    if (name == "VEC4") return 4;
    if (name == "MAT4") return 16;
    type.fail("{} is not a scalar, a vector or MAT4", quote(name));
}

/// `accessor`, pointed at the place that the `bufferView` and `byteOffset` of `owner` name.
Accessor locate(Document& document, const Json& owner, Accessor accessor) {
    const Json view = owner["bufferView"];
    const Json stride = document.follow(view, "bufferViews")["byteStride"];
    const std::size_t element_bytes = accessor.element_bytes();
    accessor.stride = stride.whole_or(0) == 0 ? element_bytes : stride.whole();
    if (accessor.stride < element_bytes || accessor.stride > max_stride) {
        stride.fail("{} is not from {} to {}", accessor.stride, element_bytes, max_stride);
    }
    const std::size_t length = accessor.count == 0 ? 0 : (accessor.count - 1) * accessor.stride + element_bytes;
    accessor.data = slice(document.view(view), owner, length).data();
    return accessor;
}

void copy_element(const Accessor& from, std::size_t index, std::string& packed, std::size_t packed_index) {
    const std::size_t size = from.element_bytes();
    std::copy_n(from.data + index * from.stride, size, packed.data() + packed_index * size);
}

void apply_sparse(Document& document, const Json& sparse, Accessor layout, std::string& packed) {
    const std::size_t count = layout.count;
    layout.count = sparse["count"].whole();
    const Accessor values = locate(document, sparse["values"], layout);
    const Json indices = sparse["indices"];
    const Accessor index_layout{.count = layout.count, .width = 1, .type = component_type(indices["componentType"])};
    std::size_t next_value = 0;
    for (const std::uint32_t index : read_indices(locate(document, indices, index_layout), indices)) {
        if (index >= count) indices.fail("index {} is past the accessor's {} elements", index, count);
        copy_element(values, next_value++, packed, index);
    }
}

/// The elements of an accessor that is sparse or has no view, one after the other.
std::string pack(Document& document, const Json& json, const Accessor& layout) {
    const Accessor base = json["bufferView"] ? locate(document, json, layout) : Accessor{};
    std::string packed(layout.count * layout.element_bytes(), '\0');
    for (std::size_t index = 0; index < base.count; ++index) copy_element(base, index, packed, index);
    if (const Json sparse = json["sparse"]) apply_sparse(document, sparse, layout, packed);
    return packed;
}

}  // namespace

Accessor open_accessor(Document& document, const Json& reference) {
    const Json json = document.follow(reference, "accessors");
    Accessor accessor{.count = json["count"].whole(),
                      .width = component_count(json["type"]),
                      .type = component_type(json["componentType"]),
                      .normalized = json["normalized"].flag_or(false)};
    const bool has_view = static_cast<bool>(json["bufferView"]);
    within(json.place(),
           [&] { check_limit(accessor.count, has_view ? max_elements : max_implicit_elements, "elements"); });
    if (has_view && !json["sparse"]) return locate(document, json, accessor);

    LazyBytes& storage = document.accessor_storage(reference.whole());
    accessor.data = storage.get([&] { return pack(document, json, accessor); }).data();
    accessor.stride = accessor.element_bytes();
    return accessor;
}

void check_shape(const Accessor& accessor, const Json& reference, std::size_t count, int width) {
    if (accessor.width != width) reference.fail("its elements have {} components, not {}", accessor.width, width);
    if (accessor.count != count) reference.fail("has {} elements, not {}", accessor.count, count);
}

std::vector<std::uint32_t> read_indices(const Accessor& accessor, const Json& reference) {
    check_shape(accessor, reference, accessor.count, 1);
    return visit(accessor.type, [&](auto zero) -> std::vector<std::uint32_t> {
        using Stored = decltype(zero);
        if constexpr (std::is_unsigned_v<Stored>) {
            std::vector<std::uint32_t> indices(accessor.count);
            for (std::size_t index = 0; index < indices.size(); ++index) {
                indices[index] = load<Stored>(accessor.data + index * accessor.stride);
            }
            return indices;
        } else {
            reference.fail("its values are not unsigned integers");
        }
    });
}

}  // namespace gridlight::io::gltf
