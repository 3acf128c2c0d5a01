// What an element inherits from those around it.
#pragma once

#include <string_view>

#include "io/drawings/svg/paint.h"
#include "io/drawings/svg/viewport.h"

namespace gridlight::io::svg {

struct Context {
    UserSpace space{Transform(1)};  ///< Its transform leads to the page.
    Paint paint;
    bool is_visible = true, is_even_odd = false, has_markers = false;
    std::string_view layer;
    bool is_chosen = false;  ///< Whether its layer, or one around that, is read.
    Element outermost_use;
    int depth = 0;

    /// The context of an element within this one, with its own style and transform.
    Context for_child(Element element, const Style& style) const;
    /// The name of the layer that an element within this one begins. It is empty if it begins none.
    std::string_view layer_of(Element element) const;
    Context with(const UserSpace& inner) const;
};

}  // namespace gridlight::io::svg
