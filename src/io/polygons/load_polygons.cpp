// Picks each file's reader, and the frame that several files share.
#include <variant>

#include "gridlight/polygon_files.h"
#include "io/drawings/drawing.h"
#include "io/drawings/layers.h"
#include "io/drawings/units.h"
#include "io/failure.h"
#include "io/polygons/readers.h"
#include "io/read_file.h"
#include "io/text.h"

namespace gridlight {
namespace {

namespace fs = std::filesystem;

/// A drawing becomes a polygon only once the frame is known.
using Contents = std::variant<io::PlainPolygon, io::Drawing>;

bool has_extension(const fs::path& path, std::string_view extension) {
    return io::matches(path.extension().native(), extension);
}

bool is_table(const fs::path& path) {
    return has_extension(path, ".csv") || has_extension(path, ".tsv") || has_extension(path, ".txt");
}

io::Drawing read_foreign_svg(std::string_view text, const WarningHandler& warn, std::span<const std::string> layers) {
    if (text.starts_with(io::placement_start))
        io::fail("it is a picture of a placement, scaled to its page: use the files that it was drawn from");
    return io::read_svg(text, warn, layers);
}

Contents read_contents(const fs::path& path, std::span<const std::string> layers, const WarningHandler& warn) {
    const auto bytes = [&] { return io::read_regular_file(path); };
    if (has_extension(path, ".wkt")) return io::PlainPolygon{io::read_wkt(bytes())};
    if (has_extension(path, ".geojson") || has_extension(path, ".json"))
        return io::PlainPolygon{io::read_geojson(bytes())};
    if (is_table(path)) return io::read_vertex_table(bytes(), warn);
    if (has_extension(path, ".svg")) return read_foreign_svg(bytes(), warn, layers);
    if (has_extension(path, ".dxf")) return io::read_dxf(bytes(), warn, layers);
    io::fail("the extension {} is not .wkt, .geojson, .json, .csv, .tsv, .txt, .svg or .dxf",
             io::quote(path.extension().native()));
}

std::optional<LengthUnit> unit_of(const Contents& file) {
    const auto* drawing = std::get_if<io::Drawing>(&file);
    return drawing != nullptr ? drawing->frame.unit : std::get<io::PlainPolygon>(file).unit;
}

DrawingFrame common_frame(std::span<const Contents> files) {
    std::optional<LengthUnit> unit;
    std::optional<bool> is_y_down;
    for (const Contents& file : files) {
        if (const std::optional<LengthUnit> own = unit_of(file)) unit = unit && unit != own ? unit_named("mm") : own;
        if (const auto* drawing = std::get_if<io::Drawing>(&file))
            is_y_down = is_y_down.value_or(true) && drawing->frame.is_y_down;
    }
    return {unit, is_y_down.value_or(false)};
}

Polygon in_unit(io::PlainPolygon plain, const std::optional<LengthUnit>& unit) {
    if (plain.unit && unit && plain.unit != unit) {
        for (Ring& ring : plain.polygon.rings) {
            for (DVec2& point : ring.points)
                point = {io::converted(point.x, *plain.unit, *unit), io::converted(point.y, *plain.unit, *unit)};
        }
    }
    return std::move(plain.polygon);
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
    std::vector<io::LayerCensus> layers;
    for (const fs::path& path : paths) {
        files.push_back(about_file(path, options.on_warning, [&](const WarningHandler& warn) {
            return read_contents(path, options.layers, warn);
        }));
        if (const auto* drawing = std::get_if<io::Drawing>(&files.back())) layers.push_back(drawing->layers);
    }
    io::check_layers_exist(options.layers, layers);
    LoadedPolygons loaded{.frame = common_frame(files)};
    if (options.unit) loaded.frame.unit = options.unit;

    for (std::size_t index = 0; index < paths.size(); ++index) {
        const std::optional<LengthUnit> own_unit = unit_of(files[index]);
        if (own_unit && own_unit != loaded.frame.unit) loaded.converted.push_back(paths[index]);
        if (const auto* drawing = std::get_if<io::Drawing>(&files[index])) {
            if (drawing->frame.is_y_down != loaded.frame.is_y_down) loaded.mirrored.push_back(paths[index]);
            loaded.polygons.push_back(about_file(paths[index], options.on_warning, [&](const WarningHandler& warn) {
                return io::outline_of(*drawing, loaded.frame, options.tolerance, warn);
            }));
        } else {
            loaded.polygons.push_back(in_unit(std::get<io::PlainPolygon>(std::move(files[index])), loaded.frame.unit));
        }
        loaded.polygons.back().name = paths[index];
    }
    return loaded;
}

Polygon load_polygon(const fs::path& path, const PolygonLoadOptions& options) {
    return std::move(load_polygons({&path, 1}, options).polygons.front());
}

OffsetList load_offsets(const fs::path& path, const std::optional<LengthUnit>& unit, const WarningHandler& on_warning) {
    return about_file(path, on_warning, [&](const WarningHandler& warn) {
        if (has_extension(path, ".npy")) return io::read_offset_array(io::read_regular_file(path));
        if (is_table(path)) return io::read_offset_table(io::read_regular_file(path), unit, warn);
        io::fail("the extension {} is not .csv, .tsv, .txt or .npy", io::quote(path.extension().native()));
    });
}

}  // namespace gridlight
