// Reading polygons and lists of offsets. docs/polygon-files.md describes the formats.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gridlight/drawing_frame.h"
#include "gridlight/error.h"
#include "gridlight/polygon.h"

namespace gridlight {

struct PolygonLoadOptions {
    /// What files are converted to. By default the unit that they agree on, or else millimetres. A file that states
    /// no unit keeps its numbers.
    std::optional<LengthUnit> unit;
    /// How far a flattened curve may lie from the true one, in that unit. By default 1e-4 of each curve's own size.
    std::optional<double> tolerance;
    /// The only layers that are read from drawings; by default all are. Each has to be in one of the files.
    std::vector<std::string> layers;
    WarningHandler on_warning;
};

/// Reads WKT, GeoJSON, a CSV list of vertices, SVG or DXF, by the extension. All shapes in the file are one polygon,
/// which is named after the path. Whether it is valid is left to PolygonSet.
Polygon load_polygon(const std::filesystem::path& path, const PolygonLoadOptions& options = {});

struct LoadedPolygons {
    std::vector<Polygon> polygons;  ///< One for each file.
    DrawingFrame frame;             ///< Y is down only if an SVG is among the files, and no DXF.
    /// The files whose y is mirrored within their page, so that they look the same in that frame.
    std::vector<std::filesystem::path> mirrored;
    /// The files that state another unit than the frame's. Converting them has rounded their coordinates.
    std::vector<std::filesystem::path> converted;
};

/// Reads several files into one frame.
LoadedPolygons load_polygons(std::span<const std::filesystem::path> paths, const PolygonLoadOptions& options = {});

struct OffsetList {
    std::vector<DVec2> offsets;
    std::vector<double> degrees;  ///< One for each offset, or none.
};

/// Reads a table (.csv, .tsv or .txt), or a .npy of the shape (N, 2), or (N, 3) with degrees. All values are finite.
/// They are never converted, so a header that names another unit than `unit` is an Error.
OffsetList load_offsets(const std::filesystem::path& path, const std::optional<LengthUnit>& unit = {},
                        const WarningHandler& on_warning = {});

}  // namespace gridlight
