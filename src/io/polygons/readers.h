// The readers of the plain formats. Each takes a file's bytes; errors name the place and the value, but not the file.
#pragma once

#include <string_view>

#include "gridlight/polygon_files.h"

namespace gridlight::io {

/// Of collections within collections, which are read by recursion.
inline constexpr int max_collection_depth = 32;

/// How save_placement begins a file. That is a picture in the pixels of its page, which would pass for a drawing.
inline constexpr std::string_view placement_start = R"(<svg class="gridlight-placement")";

/// From a file without curves or a direction of y.
struct PlainPolygon {
    Polygon polygon;
    std::optional<LengthUnit> unit;
};

Polygon read_wkt(std::string_view bytes);
Polygon read_geojson(std::string_view bytes);
PlainPolygon read_vertex_table(std::string_view bytes, const WarningHandler& warn);

OffsetList read_offset_array(std::string_view bytes);
OffsetList read_offset_table(std::string_view bytes, const std::optional<LengthUnit>& unit, const WarningHandler& warn);

}  // namespace gridlight::io
