// What SVG and DXF files are read into, and how that becomes a polygon.
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gridlight/drawing_frame.h"
#include "gridlight/error.h"
#include "gridlight/polygon.h"
#include "io/drawings/curve.h"

namespace gridlight::io {

/// One stroke of the pen: a DXF entity, or a subpath in SVG.
struct Path {
    std::vector<Curve> curves;  ///< At least one. Each starts where the last ends.
    bool is_closed = false;     ///< By a straight line, if it does not end at its start.
    std::string name;           ///< Such as `path "tab"` or `ARC at line 52`.
    std::string layer;
    /// Neighbours with the same number are filled together, by the nonzero rule.
    std::optional<std::size_t> nonzero_group;
};

inline bool is_one_line(const Path& path) {
    return path.curves.size() == 1 && std::holds_alternative<Straight>(path.curves.front().shape);
}

/// What a file has of the layers that were chosen. Both are empty if none was.
struct LayerCensus {
    std::set<std::string, std::less<>> found;  ///< Of the chosen names, as they were given.
    std::set<std::string, std::less<>> used;   ///< All that have visible geometry, chosen or not.
};

struct Drawing {
    DrawingFrame frame;
    double page_height = 0;  ///< The page reaches from y = 0 to here. It is 0 if there is no page.
    std::vector<Path> paths;
    LayerCensus layers;
};

/// Each takes the bytes of a file. Errors name the place and the value, but not the file.
/// If there are `layers`, only they are read. A file that has none of them is read whole, with a warning, if it has at
/// most one named layer, and is an error that lists its layers otherwise.
Drawing read_svg(std::string_view text, const WarningHandler& warn, std::span<const std::string> layers = {});
Drawing read_dxf(std::string_view text, const WarningHandler& warn, std::span<const std::string> layers = {});

/// The drawing's loops as named rings, not yet validated. They are in the target's unit if both have one, and mirrored
/// within the page if y differs. No point is further from its curve than `tolerance`, which is in the result's unit and
/// by default 1e-4 of that curve's size or of the drawing's larger side, whichever is less.
Polygon outline_of(const Drawing& drawing, const DrawingFrame& target, std::optional<double> tolerance,
                   const WarningHandler& warn);

}  // namespace gridlight::io
