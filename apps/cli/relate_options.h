// The options of gridlight relate.
#pragma once

#include "commands.h"
#include "options.h"

namespace gridlight::cli {

inline void add_relate(CLI::App& parent, RelateCommand& command) {
    CLI::App& app =
        add_command(parent, command, "relate", "Say exactly how two polygons lie, at any number of offsets");
    add(app, "A", "FILE", "The polygon that stays: .wkt, .geojson, .csv, .svg or .dxf", into(command.a))->required();
    add(app, "B", "FILE", "The polygon that moves", into(command.b))->required();
    add(app, "-o,--output", "FILE", ".txt, .csv or .npy; .png or .npy for a map; .svg to draw one offset",
        into(command.output));
    add(app, "--resolution", "R", "Read all numbers as decimals on a grid of this step, so that 0.1 + 0.2 is 0.3",
        into(command.resolution, parse_distance));
    add(app, "--clearance", "D", "Answer close if the gap is under this, and else clear",
        into(command.clearance, parse_distance));

    app.option_defaults()->group("Where B is");
    CLI::Option* offset =
        add(app, "--offset", "DX,DY", "Moved by this; 0,0 by default", into(command.offset, parse_offset));
    CLI::Option* offsets = add(app, "--offsets", "FILE", "Moved by each row of a .csv or .npy: dx, dy and any degrees",
                               into(command.offset_file))
                               ->excludes(offset);
    add(app, "--map", "WxH", "At every offset where it may meet A, as a map of so many pixels",
        into(command.map, parse_map_size))
        ->excludes(offset, offsets);
    add(app, "--rotate", "DEG", "First turned about its origin, from +x towards +y",
        into(command.degrees, parse_degrees));

    app.option_defaults()->group("Reading the files");
    add(app, "--unit", "NAME", "Of all lengths, such as mm or in; by default the files' own, or mm if they differ",
        into(command.unit, unit_named));
    add(app, "--tolerance", "T", "How far a flattened curve may stray; by default 1e-4 of each curve's own size",
        into(command.tolerance, parse_distance));
    allow_list(add(app, "--layer", "NAME,...", "Read only these layers of an .svg or .dxf",
                   [&command](const std::string& name) { command.layers.push_back(name); }));
}

}  // namespace gridlight::cli
