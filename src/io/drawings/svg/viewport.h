// The page, and the viewports within it: where a viewBox puts user units.
#pragma once

#include <optional>

#include "io/drawings/svg/element.h"

namespace gridlight::io::svg {

struct UserSpace {
    Transform transform;  ///< From user units to the space around them.
    Viewport viewport;
};

struct Page {
    LengthUnit unit;
    double height;  ///< 0 if it states none.
    UserSpace content;
    std::optional<PolygonBounds> shown;  ///< The part that its viewBox fills, if it has a size.
};

Page page_of(Element root);

/// The rectangle of a nested `svg` or a `symbol`, in the user units around it.
struct Window {
    std::optional<PolygonBounds> bounds;
    UserSpace content;
};

/// `use` is the element that shows it, if one does. Its size comes first.
Window window_of(Element element, Element use, const Viewport& around);

}  // namespace gridlight::io::svg
