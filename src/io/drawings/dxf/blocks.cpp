// Choosing the entities that count, and following inserts to their blocks.
#include "io/drawings/dxf/blocks.h"

#include <algorithm>

#include "io/drawings/dxf/entities.h"
#include "io/drawings/limits.h"
#include "io/failure.h"
#include "io/text.h"

namespace gridlight::io::dxf {
namespace {

constexpr int invisible_code = 60, paper_space_code = 67;
constexpr int x_scale_code = 41, y_scale_code = 42, column_spacing_code = 44, row_spacing_code = 45, rotation_code = 50,
              column_count_code = 70, row_count_code = 71;
constexpr int external_flag = 4;

constexpr std::string_view annotations[] = {
    "ACAD_TABLE", "ARCALIGNEDTEXT", "ARC_DIMENSION", "ATTDEF",      "ATTRIB", "DIMENSION", "LARGE_RADIAL_DIMENSION",
    "LEADER",     "MLEADER",        "MTEXT",         "MULTILEADER", "POINT",  "RTEXT",     "TEXT",
    "TOLERANCE"};

std::string layer_of(const Record& entity) {
    return std::string(entity.text(code::layer).empty() ? default_layer : entity.text(code::layer));
}

/// Copies without a spacing would all be the same.
std::int64_t array_length(const Record& insert, int count_code, int spacing_code) {
    return insert.number(spacing_code, 0) == 0 ? 1 : std::max<std::int64_t>(insert.integer(count_code), 1);
}

Insert insert_of(const Record& record, const Block& block, DVec2 base_point) {
    return {.block = &block,
            .name = record.name(),
            .layer = layer_of(record),
            .array_to_parent =
                plane_of(record) * translation(record.point(code::point)) * rotation(record.number(rotation_code, 0)),
            .block_to_array =
                scaling({record.number(x_scale_code, 1), record.number(y_scale_code, 1)}) * translation(-base_point),
            .columns = array_length(record, column_count_code, column_spacing_code),
            .rows = array_length(record, row_count_code, row_spacing_code),
            .spacing = {record.number(column_spacing_code, 0), record.number(row_spacing_code, 0)}};
}

}  // namespace

BlockReader::BlockReader(Sections& sections, const Visibility& visibility, LayerChoice& choice, Omissions& omissions)
    : entities_(sections["ENTITIES"]), visibility_(visibility), choice_(choice), omissions_(omissions) {
    const std::vector<Record>& records = sections["BLOCKS"];
    for (auto head = records.begin(); head != records.end(); ++head) {
        if (head->type != "BLOCK") continue;
        const auto end = std::ranges::find(head, records.end(), "ENDBLK", &Record::type);
        if (end == records.end()) fail("{} has no ENDBLK", head->name());
        definitions_[lower_case(head->text(code::name))].records = {head, end};
        head = end;
    }
}

Block BlockReader::read(std::span<const Record> records, int depth) {
    Block block;
    while (!records.empty()) {
        const Record& entity = records.front();
        const auto end = std::ranges::find_if(records.begin() + 1, records.end(),
                                              [](const Record& record) { return record.type != "VERTEX"; });
        const std::span<const Record> vertices(records.begin() + 1, end);
        records = {end, records.end()};

        if (within(entity.name(), [&] { return is_left_out(entity, depth); })) continue;
        Entity found;
        Definition* definition = nullptr;
        try {
            if (entity.type == "INSERT") {
                definition = &definition_for(entity);
            } else {
                found.path = path_of(entity, vertices);
            }
        } catch (const Error& error) {
            found.fault = error.what();
        }
        if (definition != nullptr) {
            add_insert(entity, *definition, depth, block);
            continue;
        }
        found.path.name = entity.name();
        found.path.layer = layer_of(entity);
        block.own_curves += std::max<std::size_t>(found.path.curves.size(), 1);
        block.entities.push_back(std::move(found));
    }
    return block;
}

bool BlockReader::is_left_out(const Record& entity, int depth) {
    if (is_among(entity.type, {"SECTION", "SEQEND", "VIEWPORT"})) return true;
    if (entity.integer(invisible_code) != 0 || (depth == 0 && entity.integer(paper_space_code) != 0)) return true;
    const std::string layer = layer_of(entity);
    if (visibility_.is_frozen(layer) && (depth == 0 || layer != default_layer)) {
        if (choice_.selects(layer)) note_hidden_layer(layer, omissions_);
        return true;
    }
    const bool is_annotation = is_among(entity.type, annotations);
    if (is_annotation) omissions_.note("annotation is left out", std::string(entity.type));
    return is_annotation;
}

BlockReader::Definition& BlockReader::definition_for(const Record& insert) {
    const std::string_view name = insert.text(code::name);
    const auto found = definitions_.find(lower_case(name));
    if (found == definitions_.end()) fail("there is no block {}", quote(name));
    Definition& definition = found->second;
    if (definition.records.front().has_flag(external_flag)) fail("block {} is in another file", quote(name));
    if (definition.is_begun && !definition.block) fail("block {} contains itself", quote(name));
    return definition;
}

void BlockReader::add_insert(const Record& record, Definition& definition, int depth, Block& parent) {
    if (depth + (definition.block ? definition.block->depth : 0) >= max_drawing_depth) {
        fail("{}: blocks are nested deeper than the limit of {}", record.name(), max_drawing_depth);
    }
    if (!definition.block) {
        definition.is_begun = true;
        definition.block = read(definition.records.subspan(1), depth + 1);
    }
    const Block& block = *definition.block;
    const Record& head = definition.records.front();
    const DVec2 base_point = within(
        head.name(), [&] { return DVec2(head.number(code::point, 0), head.number(code::point + code::to_y, 0)); });
    const Insert insert = within(record.name(), [&] { return insert_of(record, block, base_point); });

    parent.depth = std::max(parent.depth, block.depth + 1);
    parent.copies += (1 + block.own_curves + block.copies) * insert.columns * insert.rows;
    if (parent.copies > max_copied_curves) {
        fail("{}: {:.9g} copies of curves and blocks are past the limit of {}", record.name(), parent.copies,
             max_copied_curves);
    }
    parent.inserts.push_back(insert);
    parent.inserts.back().is_clipped = visibility_.is_clipped(record);
}

}  // namespace gridlight::io::dxf
