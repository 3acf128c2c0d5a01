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

    /// A component of an element, with normalisation undone.
    float component(std::size_t index, int axis) const {
        return visit(type, [&](auto zero) { return component_as<decltype(zero)>(index, axis); });
    }

    /// An element of at most four components. Those that it lacks are `filler`.
    Vec4 element(std::size_t index, float filler = 0) const {
        return visit(type, [&](auto zero) {
            Vec4 value(filler);
            for (int axis = 0; axis < width; ++axis) value[axis] = component_as<decltype(zero)>(index, axis);
            return value;
        });
    }

private:
    template <class Stored>
    float component_as(std::size_t index, int axis) const {
        const auto value = static_cast<float>(load<Stored>(data + index * stride + axis * sizeof(Stored)));
        return normalized ? std::max(value / static_cast<float>(full_scale(type)), -1.0F) : value;
    }
};

/// Opens the accessor whose index `reference` holds. It stays valid as long as the document.
Accessor open_accessor(Document& document, const Json& reference);

/// Throws in the name of `reference` unless the accessor has `count` elements of `width` components.
void check_shape(const Accessor& accessor, const Json& reference, std::size_t count, int width);

/// The values of an accessor of unsigned scalars. Throws in the name of `reference` if it is of another kind.
std::vector<std::uint32_t> read_indices(const Accessor& accessor, const Json& reference);

}  // namespace gridlight::io::gltf
