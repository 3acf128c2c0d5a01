// Writing relations as lists, as a map over all offsets, or as a drawing of one placement.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gridlight/drawing_frame.h"
#include "gridlight/pixel.h"
#include "gridlight/relate.h"

namespace gridlight {

/// Every function here writes it whole or not at all.
struct RelationOutput {
    enum class Format { txt, csv, npy, png, svg };

    std::filesystem::path path;
    std::vector<std::filesystem::path> inputs;  ///< Files that it may not replace.

    /// By the extension, in any letter case. Throws if that is unknown.
    Format format() const;
    /// Throws if the format is unknown, the folder cannot be written, or the path is an input.
    void validate() const;
};

/// One name a line.
std::string answer_lines(std::span<const Relation> answers);
std::string answer_lines(std::span<const Clearance> answers);

/// Writes those lines (.txt), uint8 codes (.npy), or a table of dx, dy, degrees if there are any, and relation (.csv).
/// Only the table needs the placements. Its numbers read back as the same doubles.
void save_answers(const RelationOutput& output, const Placements& placements, std::span<const Relation> answers);
void save_answers(const RelationOutput& output, const Placements& placements, std::span<const Clearance> answers);

constexpr int max_map_side = 32768;

struct MapOptions {
    Size size;
    double degrees = 0;               ///< By which B is turned.
    std::optional<double> clearance;  ///< With it, the map shows Clearance instead of Relation.
    PolygonOptions polygons;
    DrawingFrame frame;
    /// About the pixels that are found at a time.
    std::size_t strip_pixels = std::size_t{1} << 20;
    /// Called before each strip, with the share that is done. It may throw to end the work.
    std::function<void(double share)> on_progress;
    WarningHandler on_warning;
};

/// The offsets at which a map's pixels are found.
struct OffsetLattice {
    Size size;
    DVec2 top_left;  ///< In whole pixels from the offset (0, 0).
    /// So many pixels span so many units. Keeping the two apart makes whole offsets exact.
    double pixels = 1, units = 1;
    bool is_y_down = false;

    GRIDLIGHT_HD DVec2 offset(int column, int row) const {
        return (top_left + DVec2(column, is_y_down ? row : -row)) * units / pixels;
    }
};

/// Writes the answers at all offsets where the boxes of A and B meet, or come within the clearance. A .npy has their
/// uint8 codes (H, W). A .png has a legend in its last rows, and shows the border of `apart` as `touch`.
OffsetLattice save_map(const RelationOutput& output, const Device& device, const Polygon& a, const Polygon& b,
                       const MapOptions& options);

struct PlacementDrawing {
    DVec2 offset{0};
    double degrees = 0;
    DrawingFrame frame;
    std::string_view caption;  ///< Such as the name of the relation.
};

/// Writes an .svg of A and the placed B, with their names. It is a picture, which load_polygon refuses.
void save_placement(const RelationOutput& output, const Polygon& a, const Polygon& b, const PlacementDrawing& drawing);

}  // namespace gridlight
