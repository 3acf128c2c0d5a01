// The entities of a DXF file, with each block read once however often it is inserted.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/drawings/drawing.h"
#include "io/drawings/dxf/records.h"
#include "io/drawings/dxf/visibility.h"
#include "io/drawings/layers.h"
#include "io/failure.h"

namespace gridlight::io::dxf {

/// Within a block, entities on this layer take that of the insert.
inline constexpr std::string_view default_layer = "0";

struct Entity {
    Path path;
    std::string fault;  ///< Why it cannot be read, which is an error only where it is shown on a chosen layer.
};

struct Block;

struct Insert {
    const Block* block;
    std::string name, layer;
    Transform array_to_parent;  ///< The array's first copy is at the origin, and its rows run along x.
    Transform block_to_array;
    std::int64_t columns, rows;
    DVec2 spacing;
    bool is_clipped = false;
};

struct Block {
    std::vector<Entity> entities;
    std::vector<Insert> inserts;
    double own_curves = 0;
    double copies = 0;  ///< The curves and blocks that its inserts add. A double cannot overflow here.
    int depth = 0;      ///< Of the inserts within it.
};

inline void note_hidden_layer(std::string_view layer, Omissions& omissions) {
    omissions.note("layers that are off, frozen or never plotted are left out", quote(layer));
}

class BlockReader {
public:
    BlockReader(Sections& sections, const Visibility& visibility, LayerChoice& choice, Omissions& omissions);

    /// It refers to blocks that the reader owns. Throws if they are in a cycle or past a limit.
    Block model_space() { return read(entities_, 0); }

private:
    struct Definition {
        std::span<const Record> records;  ///< The BLOCK, and then its entities.
        bool is_begun = false;
        std::optional<Block> block;
    };

    Block read(std::span<const Record> records, int depth);
    bool is_left_out(const Record& entity, int depth);
    Definition& definition_for(const Record& insert);
    void add_insert(const Record& record, Definition& definition, int depth, Block& parent);

    std::span<const Record> entities_;
    std::map<std::string, Definition> definitions_;  ///< By names in lower case.
    const Visibility& visibility_;
    LayerChoice& choice_;
    Omissions& omissions_;
};

}  // namespace gridlight::io::dxf
