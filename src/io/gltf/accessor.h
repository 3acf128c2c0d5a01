// glTF's typed arrays, read in place whatever their layout.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "gridlight/math.h"
#include "io/bytes.h"
#include "io/gltf/document.h"

namespace gridlight::io::gltf {

/// A view of `count` elements with `width` components each, all of which are known to lie in memory.
struct Accessor {
    const char* data = nullptr;
    std::size_t count = 0;
    std::size_t stride = 0;
    int width = 0;
    Scalar type = Scalar::float32;
    bool normalized = false;

    std::size_t element_bytes() const { return width * size_of(type); }

    /// An element, with normalisation undone. Components that it lacks are 1, like the alpha of an RGB colour.
    Vec4 operator[](std::size_t index) const {
        return visit(type, [&](auto zero) {
            using Stored = decltype(zero);
            Vec4 value(1.0F);
            for (int axis = 0; axis < width; ++axis) {
                value[axis] = static_cast<float>(load<Stored>(data + index * stride + axis * sizeof(Stored)));
                if (normalized) value[axis] = std::max(value[axis] / static_cast<float>(full_scale(type)), -1.0F);
            }
            return value;
        });
    }
};

/// Opens the accessor whose index `reference` holds. It stays valid as long as the document.
Accessor open_accessor(Document& document, const Json& reference);

/// Throws in the name of `reference` unless the accessor has `count` elements of `width` components.
void check_shape(const Accessor& accessor, const Json& reference, std::size_t count, int width);

/// The values of an accessor of unsigned scalars. Throws in the name of `reference` if it is of another kind.
std::vector<std::uint32_t> read_indices(const Accessor& accessor, const Json& reference);

}  // namespace gridlight::io::gltf
