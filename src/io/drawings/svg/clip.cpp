// Nothing is ever clipped: a clip is accepted only where it is sure to change nothing.
#include "io/drawings/svg/clip.h"

#include <glm/matrix.hpp>

#include "io/drawings/flatten.h"
#include "io/drawings/layers.h"
#include "io/drawings/svg/shapes.h"
#include "io/text.h"

namespace gridlight::io::svg {
namespace {

/// The share of a rectangle's size by which content that was fitted to it may stick out.
constexpr double overflow_slack = 1e-4;

constexpr const char* advice = "remove it, or apply it to the shapes";

/// The element that a clip path or a `use` stands for, if that is a single one.
Element content_of(Element element, const Document& document) {
    if (tag_of(element) == "use") return document.target_of(element);
    const auto is_content = [&](pugi::xml_node child) {
        return is_shape(tag_of(child)) || is_among(tag_of(child), {"use", "text"});
    };
    const bool is_in_user_units = std::string_view(element.attribute("clipPathUnits").value()) != "objectBoundingBox";
    if (tag_of(element) != "clipPath" || !is_in_user_units) return {};
    return std::count_if(element.begin(), element.end(), is_content) == 1 ? element.find_child(is_content) : Element();
}

}  // namespace

std::optional<PolygonBounds> rectangle_of(std::span<const Path> paths) {
    if (paths.size() != 1) return std::nullopt;
    const std::vector<Curve>& curves = paths.front().curves;
    const PolygonBounds bounds = bounds_of_curves(curves);
    const DVec2 size = bounds.max - bounds.min, origin = curves.front().start;
    double area = 0;
    for (const Curve& curve : curves) {
        if (!std::holds_alternative<Straight>(curve.shape)) return std::nullopt;
        area += glm::dot(quarter_turned(curve.start - origin), curve.end - origin) / 2;
    }
    const double box_area = size.x * size.y;
    return std::abs(std::abs(area) - box_area) < box_area * overflow_slack * overflow_slack ? std::optional(bounds)
                                                                                            : std::nullopt;
}

bool holds(const PolygonBounds& outer, const PolygonBounds& inner) {
    const DVec2 room = glm::min(inner.min - outer.min, outer.max - inner.max);
    return glm::all(glm::greaterThanEqual(room, (outer.min - outer.max) * overflow_slack));
}

void Clip::check_holds(std::span<const Path> paths) const {
    for (const Path& path : paths) {
        if (glm::determinant(to_page) == 0 ||
            !holds(rectangle, bounds_of_curves(transformed(path.curves, glm::inverse(to_page))))) {
            fail("it hides all or part of {}; {}", on_layer(path.name, path.layer), advice);
        }
    }
}

Clip clip_of(std::string_view value, const UserSpace& space, const Document& document, const StyleSheet& sheet) {
    const std::vector<std::string_view> words = pieces_of(value, "()'\"");
    Context context{space};
    Element element = words.size() == 2 && words.front() == "url" ? document.find(words.back()) : Element();
    if (tag_of(element) != "clipPath") fail("{} is not a clipPath of this file", quote(value));
    for (; document.is_svg(element); element = content_of(element, document)) {
        document.check_depth(element, context.depth);
        const Style style = sheet.style_of(element);
        context = context.for_child(element, style);
        if (style.has("clip-path") || style["display"] == "none" || !context.is_visible) break;
        if (tag_of(element) == "use")
            context.space.transform *= translation(point_of(element, "x", "y", space.viewport));
        if (!is_shape(tag_of(element))) continue;
        if (const std::optional<PolygonBounds> rectangle = rectangle_of(paths_of(element, space.viewport))) {
            return {*rectangle, context.space.transform};
        }
    }
    fail("{} is not one plain rectangle, so it may hide part of a shape; {}", quote(value), advice);
}

}  // namespace gridlight::io::svg
