// Checks on the arguments of the rasteriser's calls.
#pragma once

#include <cstddef>
#include <string>

#include "gridlight/draw_list.h"

namespace gridlight::raster {

inline void check_count(const char* what, std::size_t given, std::size_t needed) {
    if (given == needed) return;
    throw Error(std::string(what) + ": " + std::to_string(given) + " items were given where " + std::to_string(needed) +
                " are needed");
}

/// For a span that may be left empty.
inline void check_optional_count(const char* what, std::size_t given, std::size_t needed) {
    if (given != 0) check_count(what, given, needed);
}

inline void check_size(Size size) {
    if (size.width >= 1 && size.height >= 1 && size.width <= max_image_side && size.height <= max_image_side) return;
    throw Error("an image of " + std::to_string(size.width) + "x" + std::to_string(size.height) +
                " cannot be drawn: each side must be from 1 to " + std::to_string(max_image_side));
}

}  // namespace gridlight::raster
