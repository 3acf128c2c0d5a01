// The geometry of SVG's shapes, in their own user units.
#pragma once

#include <string_view>
#include <vector>

#include "io/drawings/drawing.h"
#include "io/drawings/svg/element.h"

namespace gridlight::io::svg {

bool is_shape(std::string_view tag);

/// The curves of each subpath, and whether it is closed. A shape without size has none.
std::vector<Path> paths_of(Element shape, const Viewport& viewport);

/// The same for a path's `d`.
std::vector<Path> parse_path_data(std::string_view text);

}  // namespace gridlight::io::svg
