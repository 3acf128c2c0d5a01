// Inheriting properties, layers and transforms.
#include "io/drawings/svg/context.h"

#include "io/text.h"

namespace gridlight::io::svg {
namespace {

/// Throws if the transform is about any point other than the origin.
void check_transform_origin(const Style& style) {
    const std::vector<std::string_view> words = pieces_of(style["transform-origin"], white_space);
    if (words.size() == 1 || !std::ranges::all_of(words, is_zero)) {
        fail("transform-origin {} is not supported", quote(style["transform-origin"]));
    }
    if (const std::string_view box = style["transform-box"]; !box.empty() && box != "view-box") {
        fail("transform-box {} is not supported", quote(box));
    }
}

}  // namespace

Context Context::for_child(Element element, const Style& style) const {
    Context child = *this;
    ++child.depth;
    if (!style["visibility"].empty())
        child.is_visible = style["visibility"] != "hidden" && style["visibility"] != "collapse";
    child.paint.apply(style);
    if (!style["fill-rule"].empty()) child.is_even_odd = style["fill-rule"] == "evenodd";
    for (const char* marker : {"marker", "marker-start", "marker-mid", "marker-end"})
        child.has_markers |= style.has(marker);

    if (element.attribute("transform")) {
        check_transform_origin(style);
        child.space.transform *= parse_attribute(element, "transform", parse_transform);
    }
    return child;
}

std::string_view Context::layer_of(Element element) const {
    // Inkscape marks its layers. Other programs write theirs as the outermost groups that have names.
    const char* const id = element.attribute("id").value();
    if (std::string_view(element.attribute("inkscape:groupmode").value()) == "layer") {
        return element.attribute("inkscape:label").as_string(id);
    }
    return layer.empty() && !outermost_use && tag_of(element) == "g" ? id : "";
}

Context Context::with(const UserSpace& inner) const {
    Context context = *this;
    context.space = {space.transform * inner.transform, inner.viewport};
    return context;
}

}  // namespace gridlight::io::svg
