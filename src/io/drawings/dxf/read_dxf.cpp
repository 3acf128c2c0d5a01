// Reading a DXF file: its unit, and its model space with all inserts expanded.
#include <algorithm>

#include "io/drawings/drawing.h"
#include "io/drawings/dxf/blocks.h"
#include "io/text_scanner.h"

namespace gridlight::io {
namespace dxf {
namespace {

std::optional<LengthUnit> unit_of(const std::vector<Record>& header, Omissions& omissions) {
    constexpr std::pair<int, std::string_view> names[] = {{1, "in"},  {2, "ft"},  {3, "mi"},    {4, "mm"},  {5, "cm"},
                                                          {6, "m"},   {7, "km"},  {9, "mil"},   {10, "yd"}, {12, "nm"},
                                                          {13, "um"}, {14, "dm"}, {21, "us-ft"}};
    if (header.empty()) return std::nullopt;
    const std::vector<Group>& groups = header.front().groups;
    const auto variable = std::ranges::find(groups, "$INSUNITS", &Group::value);
    if (groups.end() - variable < 2) return std::nullopt;
    const std::int64_t number = within("$INSUNITS", [&] { return parse_integer(variable[1].value); });
    for (const auto& [known, name] : names) {
        if (number == known) return unit_named(name);
    }
    if (number != 0) omissions.note("an unknown unit is ignored", fmt::format("$INSUNITS {}", number));
    return std::nullopt;
}

/// What the inserts around a block do to its paths.
struct Placement {
    Transform transform{1};
    std::string_view layer = default_layer;
    std::string_view outermost_insert;
};

void add_inserted_paths(const std::vector<Insert>& inserts, const Placement& outer, std::vector<Path>& paths) {
    for (const Insert& insert : inserts) {
        Placement placement = outer;
        if (insert.layer != default_layer) placement.layer = insert.layer;
        if (outer.outermost_insert.empty()) placement.outermost_insert = insert.name;
        for (std::int64_t copy = 0; copy < insert.columns * insert.rows; ++copy) {
            const DVec2 offset = insert.spacing * DVec2(copy % insert.columns, copy / insert.columns);
            placement.transform =
                outer.transform * insert.array_to_parent * translation(offset) * insert.block_to_array;
            for (const Path& path : insert.block->paths) {
                paths.push_back({.curves = transformed(path.curves, placement.transform),
                                 .is_closed = path.is_closed,
                                 .name = fmt::format("{} in {}", path.name, placement.outermost_insert),
                                 .layer = std::string(path.layer == default_layer ? placement.layer : path.layer)});
            }
            add_inserted_paths(insert.block->inserts, placement, paths);
        }
    }
}

}  // namespace
}  // namespace dxf

Drawing read_dxf(std::string_view text, const WarningHandler& warn) {
    dxf::Sections sections = dxf::read_sections(text);
    Omissions omissions;
    dxf::BlockReader reader(sections, omissions);
    dxf::Block model = reader.model_space();
    Drawing drawing{.frame = {.unit = dxf::unit_of(sections["HEADER"], omissions)}, .paths = std::move(model.paths)};
    dxf::add_inserted_paths(model.inserts, {}, drawing.paths);
    omissions.report(warn);
    return drawing;
}

}  // namespace gridlight::io
