// gridlight relate.
#include <fmt/core.h>

#include "commands.h"
#include "gridlight/polygon_files.h"
#include "gridlight/save_relations.h"
#include "interrupts.h"
#include "messages.h"

namespace gridlight::cli {
namespace {

using Format = RelationOutput::Format;

/// Nothing stands for standard output.
std::optional<RelationOutput> checked_output(const RelateCommand& command) {
    std::optional<RelationOutput> output;
    if (command.output) output = {*command.output, {command.a, command.b, command.offset_file.value_or("")}};
    const Format format = output ? output->format() : Format::txt;
    if (command.map && format != Format::png && format != Format::npy)
        throw UsageError("--map needs -o with a .png or .npy");
    if (!command.map && format == Format::png) throw UsageError("a .png needs --map");
    if (command.offset_file && format == Format::svg) throw UsageError("an .svg shows one --offset, and not --offsets");
    if (output) output->validate();
    return output;
}

OffsetList offsets_of(const RelateCommand& command, const DrawingFrame& frame) {
    OffsetList list =
        command.offset_file ? load_offsets(*command.offset_file, frame.unit, warn) : OffsetList{{command.offset}};
    if (command.degrees) {
        if (!list.degrees.empty()) throw UsageError("--rotate does not go with --offsets that have their own degrees");
        list.degrees.assign(list.offsets.size(), *command.degrees);
    }
    return list;
}

/// Starting CUDA takes longer than most jobs do on the CPU.
Device device_for(const RelateCommand& command, std::size_t placements) {
    const bool stays_on_cpu = command.device == "auto" && !repays_starting_gpu(placements);
    return stays_on_cpu ? Device::cpu() : Device::named(command.device, warn);
}

void report_frame(const RelateCommand& command, const LoadedPolygons& loaded) {
    const auto& [unit, is_y_down] = loaded.frame;
    if (unit) say(fmt::format("offsets are in \"{}\", with y {}", unit->name, is_y_down ? "down" : "up"));
    if (!unit && is_y_down) say("offsets have y down");
    for (const std::filesystem::path& path : loaded.mirrored)
        say(fmt::format("{}: y is mirrored within the page, to point up as in the other file", path.native()));
    if (!unit || command.resolution) return;
    for (const std::filesystem::path& path : loaded.converted) {
        say(fmt::format("{}: converting to \"{}\" rounds its numbers; for exact fits, add a --resolution such as 1e-6",
                        path.native(), unit->name));
    }
}

void write_map(const RelateCommand& command, Size size, const LoadedPolygons& loaded, const RelationOutput& output) {
    const auto on_progress = [](double share) {
        if (is_interrupted()) throw Error("interrupted: nothing is written");
        show_status(fmt::format("mapping, {:.0f}%", 100 * share));
    };
    const Device chosen = device_for(command, size.area());
    handle_interrupts();
    const OffsetLattice lattice = save_map(output, chosen, loaded.polygons[0], loaded.polygons[1],
                                           {.size = size,
                                            .degrees = command.degrees.value_or(0),
                                            .clearance = command.clearance,
                                            .polygons = {command.resolution},
                                            .frame = loaded.frame,
                                            .on_progress = on_progress,
                                            .on_warning = warn});
    const auto [columns, rows] = lattice.size;
    const DVec2 first = lattice.offset(0, 0), last = lattice.offset(columns - 1, rows - 1);
    say(fmt::format("{} columns go from dx {} to {}, and {} rows from dy {} to {}", columns, first.x, last.x, rows,
                    first.y, last.y));
    announce(chosen, command.device);
}

void write_answers(const RelateCommand& command, const LoadedPolygons& loaded,
                   const std::optional<RelationOutput>& output) {
    const OffsetList list = offsets_of(command, loaded.frame);
    const Placements placements{list.offsets, list.degrees};
    const auto write = [&](const auto& answers) {
        if (!output) {
            std::fputs(answer_lines(answers).c_str(), stdout);
        } else if (output->format() == Format::svg) {
            save_placement(*output, loaded.polygons[0], loaded.polygons[1],
                           {command.offset, command.degrees.value_or(0), loaded.frame, name_of(answers.front())});
        } else {
            save_answers(*output, placements, answers);
        }
    };
    const Device chosen = device_for(command, list.offsets.size());
    const PolygonSet a(chosen, loaded.polygons[0], {command.resolution});
    const PolygonSet b(chosen, loaded.polygons[1], {command.resolution});
    if (command.clearance) {
        write(check_clearance(a, b, placements, *command.clearance));
    } else {
        write(relate(a, b, placements));
    }
    announce(chosen, command.device);
}

}  // namespace

void RelateCommand::run() const {
    const std::optional<RelationOutput> file = checked_output(*this);
    const LoadedPolygons loaded = load_polygons(std::array{a, b}, {unit, tolerance, layers, warn});
    // An invalid polygon is refused with coordinates in this frame.
    report_frame(*this, loaded);
    if (map && file) {
        write_map(*this, *map, loaded, *file);
    } else {
        write_answers(*this, loaded, file);
    }
}

}  // namespace gridlight::cli
