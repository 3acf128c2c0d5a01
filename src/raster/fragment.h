// From a hit back to its triangle, and to the point on it that the sample sees.
#pragma once

#include <cfloat>

#include "gridlight/launch.h"
#include "raster/target.h"
#include "raster/vertex.h"

namespace gridlight::scalar {
#include "raster/fragment-inl.h"
}

namespace gridlight::raster {

GRIDLIGHT_INLINE Location locate_triangle(const DrawTables& tables, int view, std::uint32_t id) {
    return tables.locate_in(tables.views[view], &Counts::triangles, id);
}

/// Where a draw samples a pixel, in sub-pixels from the image's corner.
GRIDLIGHT_INLINE scalar::Float2 sample_position(const Draw& draw, int x, int y) {
    return {static_cast<float>(x * subpixels + draw.sample.x), static_cast<float>(y * subpixels + draw.sample.y)};
}

/// Where a sample's values lie in the images of all views.
GRIDLIGHT_INLINE std::int64_t offset_of(Index at, Size size) {
    return (at.z * size.height + at.y) * size.width + at.x;
}

/// One index for each sample of each view.
inline Extent extent_of(const DrawTables& tables) {
    return {tables.size.width, tables.size.height, tables.view_count};
}

}  // namespace gridlight::raster
