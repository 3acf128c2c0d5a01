// Turns a table into a polygon or a list of offsets.
#include "io/polygons/readers.h"
#include "io/polygons/table_rings.h"

namespace gridlight::io {
namespace {

bool seems_to_hold_wkt(std::string_view text) {
    constexpr std::size_t telling_bytes = 4096;
    std::string start = lower_case(text.substr(0, telling_bytes));
    std::erase_if(start, [](char letter) { return white_space.find(letter) != std::string_view::npos; });
    return start.find("((", start.find("polygon")) != std::string::npos;
}

}  // namespace

PlainPolygon read_vertex_table(std::string_view bytes, const WarningHandler& warn) try {
    const TextFile file(bytes);
    Table table = read_table(file, TableKind::vertices, warn);
    if (table.points.empty()) fail("it has a header, and no vertices");
    const std::optional<LengthUnit> unit = table.layout.unit;
    return {{rings_of(file, std::move(table))}, unit};
} catch (const Error&) {
    if (seems_to_hold_wkt(bytes)) fail("it holds WKT, and not a table of vertices: save the WKT alone in a .wkt file");
    throw;
}

OffsetList read_offset_table(std::string_view bytes, const std::optional<LengthUnit>& unit,
                             const WarningHandler& warn) {
    Table table = read_table(TextFile(bytes), TableKind::offsets, warn);
    if (const std::optional<LengthUnit>& own = table.layout.unit; own && unit && own != unit) {
        fail("its header gives offsets in {0}, and the polygons are in {1}: set their unit to {0}", quote(own->name),
             quote(unit->name));
    }
    return {std::move(table.points), std::move(table.degrees)};
}

}  // namespace gridlight::io
