// What a PolygonSet holds.
#pragma once

#include "gridlight/relate.h"
#include "polygon/layout.h"

namespace gridlight {

struct PolygonSet::State {
    PolygonOptions options;
    Buffer<std::byte> memory;
    std::span<const polygon::Prepared> polygons;  ///< In that memory, like all that they point to.
};

}  // namespace gridlight
