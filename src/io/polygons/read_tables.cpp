// Turns a table into a polygon or a list of offsets.
#include <set>

#include "io/polygons/readers.h"
#include "io/polygons/table.h"

namespace gridlight::io {
namespace {

/// Such as `part "2", ring "hole"`.
std::string name_of(const RowGroup& group) {
    const std::string part = group.part.empty() ? "" : "part " + quote(group.part);
    const std::string ring = group.ring.empty() ? "" : "ring " + quote(group.ring);
    return fmt::format("{}{}{}", part, part.empty() || ring.empty() ? "" : ", ", ring);
}

/// A header's brackets may hold any remark, so a word that is no unit contradicts none.
bool contradicts(std::string_view remark, const LengthUnit& unit) try {
    return unit_named(remark).millimetres != unit.millimetres;
} catch (const Error&) {
    return false;
}

}  // namespace

Polygon read_vertex_table(std::string_view bytes) {
    const TextFile file(bytes);
    const Table table = read_table(file, TableKind::vertices);
    if (table.points.empty()) fail("it has a header, and no vertices");
    Polygon polygon;
    std::set<std::pair<std::string_view, std::string_view>> seen;
    auto next = table.points.begin();
    for (const RowGroup& group : table.groups) {
        if (!seen.emplace(group.part, group.ring).second) {
            file.fail_at(group.ring.empty() ? group.part : group.ring,
                         "{} comes a second time: the rows of a ring have to follow each other", name_of(group));
        }
        polygon.rings.push_back({.points = {next, next + group.rows}, .name = name_of(group)});
        next += group.rows;
    }
    return polygon;
}

OffsetList read_offset_table(std::string_view bytes, const std::optional<LengthUnit>& unit) {
    Table table = read_table(TextFile(bytes), TableKind::offsets);
    if (unit && contradicts(table.unit, *unit)) {
        fail("its header gives offsets in {0}, and the polygons are in {1}: set their unit to {0}", quote(table.unit),
             quote(unit->name));
    }
    return {std::move(table.points), std::move(table.degrees)};
}

}  // namespace gridlight::io
