// Picks each file's reader, and the frame that several files share.
#include <variant>

#include "gridlight/polygon_files.h"
#include "io/drawings/drawing.h"
#include "io/failure.h"
#include "io/polygons/readers.h"
#include "io/read_file.h"
#include "io/text.h"

namespace gridlight {
namespace {

namespace fs = std::filesystem;

/// A drawing becomes a polygon only once the frame is known.
using Contents = std::variant<Polygon, io::Drawing>;

bool has_extension(const fs::path& path, std::string_view extension) {
    return io::matches(path.extension().native(), extension);
}

bool is_table(const fs::path& path) {
    return has_extension(path, ".csv") || has_extension(path, ".tsv") || has_extension(path, ".txt");
}

Contents read_contents(const fs::path& path, const WarningHandler& warn) {
    const auto bytes = [&] { return io::read_regular_file(path); };
    if (has_extension(path, ".wkt")) return io::read_wkt(bytes());
    if (has_extension(path, ".geojson") || has_extension(path, ".json")) return io::read_geojson(bytes());
    if (is_table(path)) return io::read_vertex_table(bytes());
    if (has_extension(path, ".svg")) return io::read_svg(bytes(), warn);
    if (has_extension(path, ".dxf")) return io::read_dxf(bytes(), warn);
    io::fail("the extension {} is not .wkt, .geojson, .json, .csv, .tsv, .txt, .svg or .dxf",
             io::quote(path.extension().native()));
}

DrawingFrame common_frame(std::span<const Contents> files) {
    std::optional<LengthUnit> unit;
    std::optional<bool> is_y_down;
    for (const Contents& file : files) {
        const auto* drawing = std::get_if<io::Drawing>(&file);
        if (drawing == nullptr) continue;
        const DrawingFrame& own = drawing->frame;
        if (own.unit) unit = unit && unit != own.unit ? unit_named("mm") : own.unit;
        is_y_down = is_y_down.value_or(true) && own.is_y_down;
    }
    return {unit, is_y_down.value_or(false)};
}

/// Returns what `work` does. Its errors, and the warnings that it gives to its argument, begin with the path.
template <class Work>
auto about_file(const fs::path& path, const WarningHandler& on_warning, const Work& work) {
    const WarningHandler warn = [&](const std::string& message) {
        if (on_warning) on_warning(path.native() + ": " + message);
    };
    return io::within(path.native(), [&] { return work(warn); });
}

}  // namespace

LoadedPolygons load_polygons(std::span<const fs::path> paths, const PolygonLoadOptions& options) {
    std::vector<Contents> files;
    for (const fs::path& path : paths) {
        files.push_back(about_file(path, options.on_warning,
                                   [&](const WarningHandler& warn) { return read_contents(path, warn); }));
    }
    LoadedPolygons loaded{.frame = common_frame(files)};
    if (options.unit) loaded.frame.unit = options.unit;

    for (std::size_t index = 0; index < paths.size(); ++index) {
        if (const auto* drawing = std::get_if<io::Drawing>(&files[index])) {
            if (drawing->frame.is_y_down != loaded.frame.is_y_down) loaded.mirrored.push_back(paths[index]);
            files[index] = about_file(paths[index], options.on_warning, [&](const WarningHandler& warn) {
                return io::outline_of(*drawing, loaded.frame, options.tolerance, warn);
            });
        }
        loaded.polygons.push_back(std::get<Polygon>(std::move(files[index])));
        loaded.polygons.back().name = paths[index];
    }
    return loaded;
}

Polygon load_polygon(const fs::path& path, const PolygonLoadOptions& options) {
    return std::move(load_polygons({&path, 1}, options).polygons.front());
}

OffsetList load_offsets(const fs::path& path, const std::optional<LengthUnit>& unit) {
    return io::within(path.native(), [&] {
        if (has_extension(path, ".npy")) return io::read_offset_array(io::read_regular_file(path));
        if (is_table(path)) return io::read_offset_table(io::read_regular_file(path), unit);
        io::fail("the extension {} is not .csv, .tsv, .txt or .npy", io::quote(path.extension().native()));
    });
}

}  // namespace gridlight
