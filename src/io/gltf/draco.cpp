// Presents a decoded Draco mesh as glTF accessors.
#include "io/gltf/draco.h"

#include <draco/compression/decode.h>

#include <stdexcept>

namespace gridlight::io::gltf {
namespace {

Scalar component_type(const draco::PointAttribute& attribute, const Json& id) {
    // clang-format off
    switch (attribute.data_type()) {
        case draco::DT_INT8:    return Scalar::int8;
        case draco::DT_UINT8:   return Scalar::uint8;
        case draco::DT_INT16:   return Scalar::int16;
        case draco::DT_UINT16:  return Scalar::uint16;
        case draco::DT_UINT32:  return Scalar::uint32;
        case draco::DT_FLOAT32: return Scalar::float32;
        default: id.fail("Draco's data type {} is not one of glTF's", static_cast<int>(attribute.data_type()));
    }
    // clang-format on
}

}  // namespace

DracoMesh::DracoMesh(Document& document, const Json& extension) try {
    const std::string_view bytes = document.view(extension["bufferView"]);
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) extension.fail("the compressed data is damaged: {}", decoded.status().error_msg_string());
    mesh_ = std::move(decoded).value();
} catch (const std::length_error&) {
    extension.fail("the compressed data is damaged: it states an impossible size");
}

DracoMesh::~DracoMesh() = default;

std::vector<std::uint32_t> DracoMesh::indices() const {
    std::vector<std::uint32_t> indices;
    indices.reserve(std::size_t{3} * mesh_->num_faces());
    for (draco::FaceIndex face(0); face < mesh_->num_faces(); ++face) {
        for (const draco::PointIndex& point : mesh_->face(face)) indices.push_back(point.value());
    }
    return indices;
}

Accessor DracoMesh::attribute(const Json& id, bool normalized) {
    const draco::PointAttribute* attribute = mesh_->GetAttributeByUniqueId(id.whole());
    if (attribute == nullptr) id.fail("the compressed data has no attribute {}", id.whole());
    Accessor accessor{.count = mesh_->num_points(),
                      .width = attribute->num_components(),
                      .type = component_type(*attribute, id),
                      .normalized = normalized};
    accessor.stride = accessor.element_bytes();

    std::string& bytes = unpacked_attributes_.emplace_back(accessor.count * accessor.stride, '\0');
    for (draco::PointIndex point(0); point < mesh_->num_points(); ++point) {
        const draco::AttributeValueIndex value = attribute->mapped_index(point);
        if (value.value() >= attribute->size()) id.fail("point {} has no value", point.value());
        std::memcpy(&bytes[point.value() * accessor.stride], attribute->GetAddress(value), accessor.stride);
    }
    accessor.data = bytes.data();
    return accessor;
}

}  // namespace gridlight::io::gltf
