// Checks each precondition that meshoptimizer's decoders only assert, and calls them.
#include "io/gltf/meshopt.h"

#include <meshoptimizer.h>

#include "io/bytes.h"

namespace gridlight::io::gltf {
namespace {

constexpr std::size_t max_stride = 256;

/// The densest code that the format has is two bits for sixteen bytes.
constexpr std::size_t max_expansion = 64;

using Decoder = int (*)(void* out, std::size_t count, std::size_t stride, const unsigned char* in, std::size_t size);
using Filter = void (*)(void* data, std::size_t count, std::size_t stride);

Decoder decoder_for(const Json& mode, std::size_t count, std::size_t stride) {
    const std::string_view name = mode.text();
    const bool is_index = stride == 2 || stride == 4;
    if (name == "ATTRIBUTES" && stride % 4 == 0) return meshopt_decodeVertexBuffer;
    if (name == "TRIANGLES" && is_index && count % 3 == 0) return meshopt_decodeIndexBuffer;
    if (name == "INDICES" && is_index) return meshopt_decodeIndexSequence;
    mode.fail("{} is not a mode for {} elements of {} bytes", quote(name), count, stride);
}

Filter filter_for(const Json& filter, std::size_t stride) {
    const std::string_view name = filter.text_or("NONE");
    if (name == "NONE") return nullptr;
    if (name == "OCTAHEDRAL" && (stride == 4 || stride == 8)) return meshopt_decodeFilterOct;
    if (name == "QUATERNION" && stride == 8) return meshopt_decodeFilterQuat;
    if (name == "EXPONENTIAL" && stride % 4 == 0) return meshopt_decodeFilterExp;
    filter.fail("{} is not a filter for elements of {} bytes", quote(name), stride);
}

}  // namespace

std::string decode_meshopt(const Json& extension, std::string_view compressed) {
    const std::size_t count = extension["count"].whole();
    const std::size_t stride = extension["byteStride"].whole();
    if (stride == 0 || stride > max_stride) extension["byteStride"].fail("{} is not from 1 to {}", stride, max_stride);
    if (count * stride > compressed.size() * max_expansion) {
        extension.fail("{} bytes cannot hold {} elements of {} bytes", compressed.size(), count, stride);
    }
    const Decoder decode = decoder_for(extension["mode"], count, stride);
    const Filter unfilter = filter_for(extension["filter"], stride);

    std::string bytes(count * stride, '\0');
    if (decode(bytes.data(), count, stride, unsigned_data(compressed), compressed.size()) != 0) {
        extension.fail("the compressed data is damaged");
    }
    if (unfilter != nullptr) unfilter(bytes.data(), count, stride);
    return bytes;
}

}  // namespace gridlight::io::gltf
