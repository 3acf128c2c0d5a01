// Rectangles that bound what a viewer shows: clip paths, viewports and the page.
#pragma once

#include <optional>
#include <span>

#include "io/drawings/drawing.h"
#include "io/drawings/svg/context.h"
#include "io/drawings/svg/document.h"

namespace gridlight::io::svg {

/// Nothing, unless the paths are one upright rectangle.
std::optional<PolygonBounds> rectangle_of(std::span<const Path> paths);

/// Whether one holds the other, apart from the rounding in a file.
bool holds(const PolygonBounds& outer, const PolygonBounds& inner);

struct Clip {
    PolygonBounds rectangle;
    Transform to_page;

    /// Throws, with the name of the first path that does not lie within it.
    void check_holds(std::span<const Path> paths) const;
};

/// Takes the value of `clip-path` and the user space where it applies. Throws unless it refers to one rectangle.
Clip clip_of(std::string_view value, const UserSpace& space, const Document& document, const StyleSheet& sheet);

}  // namespace gridlight::io::svg
