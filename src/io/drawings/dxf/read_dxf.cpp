// Reading a DXF file: its unit, and its model space with all inserts expanded.
#include <algorithm>

#include "io/drawings/drawing.h"
#include "io/drawings/dxf/blocks.h"
#include "io/drawings/dxf/code_page.h"
#include "io/text_scanner.h"

namespace gridlight::io {
namespace dxf {
namespace {

std::optional<LengthUnit> unit_of(Sections& sections, Omissions& omissions) {
    constexpr std::pair<int, std::string_view> names[] = {{1, "in"},  {2, "ft"},  {3, "mi"},    {4, "mm"},  {5, "cm"},
                                                          {6, "m"},   {7, "km"},  {9, "mil"},   {10, "yd"}, {12, "nm"},
                                                          {13, "um"}, {14, "dm"}, {21, "us-ft"}};
    const std::string_view value = header_value(sections, "$INSUNITS");
    if (value.empty()) return std::nullopt;
    const std::int64_t number = within("$INSUNITS", [&] { return parse_integer(value); });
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
    std::string_view outermost_insert, clipped_insert;
};

/// Collects the paths that are shown on the chosen layers.
class Expander {
public:
    Expander(const Visibility& visibility, LayerChoice& choice, Omissions& omissions)
        : visibility_(visibility), choice_(choice), omissions_(omissions) {}

    std::vector<Path> paths_of(const Block& model) {
        add_block(model, {});
        return std::move(paths_);
    }

private:
    void add_block(const Block& block, const Placement& placement) {
        for (const Entity& entity : block.entities) add_entity(entity, placement);
        for (const Insert& insert : block.inserts) add_insert(insert, placement);
    }

    void add_insert(const Insert& insert, const Placement& outer) {
        Placement placement = outer;
        if (insert.layer != default_layer) placement.layer = insert.layer;
        if (outer.outermost_insert.empty()) placement.outermost_insert = insert.name;
        if (insert.is_clipped) placement.clipped_insert = insert.name;
        for (std::int64_t copy = 0; copy < insert.columns * insert.rows; ++copy) {
            const DVec2 offset = insert.spacing * DVec2(copy % insert.columns, copy / insert.columns);
            placement.transform =
                outer.transform * insert.array_to_parent * translation(offset) * insert.block_to_array;
            add_block(*insert.block, placement);
        }
    }

    void add_entity(const Entity& entity, const Placement& placement) {
        const std::string_view layer = entity.path.layer == default_layer ? placement.layer : entity.path.layer;
        if (!visibility_.is_off(layer)) choice_.note_used(layer);
        if (!choice_.selects(layer)) return;
        if (visibility_.is_off(layer)) return note_hidden_layer(layer, omissions_);

        Path path = entity.path;
        if (!placement.outermost_insert.empty()) path.name.append(" in ").append(placement.outermost_insert);
        if (!entity.fault.empty()) fail("{}: {}", on_layer(path.name, layer), entity.fault);
        if (!placement.clipped_insert.empty()) {
            fail("{}: it is clipped by XCLIP; remove the clip, or explode and trim the block",
                 on_layer(placement.clipped_insert, layer));
        }
        if (path.curves.empty()) return omissions_.note("entities without length are left out", path.name);
        path.layer = layer;
        path.curves = transformed(std::move(path.curves), placement.transform);
        paths_.push_back(std::move(path));
    }

    const Visibility& visibility_;
    LayerChoice& choice_;
    Omissions& omissions_;
    std::vector<Path> paths_;
};

}  // namespace
}  // namespace dxf

Drawing read_dxf(std::string_view text, const WarningHandler& warn, std::span<const std::string> layers) {
    dxf::Sections sections = dxf::read_sections(text);
    const std::optional<std::string> decoded = dxf::decoded(text, sections);
    if (decoded) sections = dxf::read_sections(*decoded);
    const dxf::Visibility visibility(sections);
    return read_layers(layers, warn, [&](LayerChoice& choice, Omissions& omissions) {
        dxf::BlockReader reader(sections, visibility, choice, omissions);
        return Drawing{.frame = {.unit = dxf::unit_of(sections, omissions)},
                       .paths = dxf::Expander(visibility, choice, omissions).paths_of(reader.model_space())};
    });
}

}  // namespace gridlight::io
