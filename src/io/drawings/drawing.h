// What SVG and DXF files are read into, and how that becomes a polygon.
#pragma once

#include <optional>
#include <string_view>

#include "gridlight/drawing_frame.h"
#include "gridlight/error.h"
#include "gridlight/polygon.h"

namespace gridlight::io {

struct Drawing {
    DrawingFrame frame;
};

/// Each takes the bytes of a file. Errors name the place and the value, but not the file.
Drawing read_svg(std::string_view text, const WarningHandler& warn);
Drawing read_dxf(std::string_view text, const WarningHandler& warn);

/// The drawing's loops as named rings, not yet validated. They are in the target's unit if both have one, and mirrored
/// within the page if y differs. No point is further from its curve than `tolerance`, which is in the result's unit and
/// by default 1e-4 of the drawing's larger side.
Polygon outline_of(const Drawing& drawing, const DrawingFrame& target, std::optional<double> tolerance,
                   const WarningHandler& warn);

}  // namespace gridlight::io
