// The basic shapes.
#include "io/drawings/svg/shapes.h"

#include <algorithm>

#include "io/drawings/arcs.h"
#include "io/text.h"

namespace gridlight::io::svg {
namespace {

/// One radius stands for the other if that is absent.
DVec2 radii_of(Element shape, const Viewport& viewport) {
    const std::optional<double> x = size_of(shape, "rx", viewport.width), y = size_of(shape, "ry", viewport.height);
    return {x.value_or(y.value_or(0)), y.value_or(x.value_or(0))};
}

std::vector<Path> rectangle(Element shape, const Viewport& viewport) {
    const DVec2 size(size_of(shape, "width", viewport.width).value_or(0),
                     size_of(shape, "height", viewport.height).value_or(0));
    if (size.x == 0 || size.y == 0) return {};
    const DVec2 low = point_of(shape, "x", "y", viewport), high = low + size;
    const DVec2 radii = glm::min(radii_of(shape, viewport), size / 2.0);
    const DVec2 corners[] = {low, {high.x, low.y}, high, {low.x, high.y}};

    Path path{.is_closed = true};
    if (radii.x == 0 || radii.y == 0) {
        for (int corner = 0; corner < 3; ++corner) path.curves.push_back({corners[corner], corners[corner + 1]});
        return {path};
    }
    DVec2 arriving(0, -1);
    for (const DVec2 corner : corners) {
        const DVec2 leaving = quarter_turned(arriving), start = corner - arriving * radii;
        if (!path.curves.empty() && path.curves.back().end != start)
            path.curves.push_back({path.curves.back().end, start});
        path.curves.push_back(arc_between_points(start, corner + leaving * radii, {radii}));
        arriving = leaving;
    }
    return {path};
}

std::vector<Path> ellipse(Element shape, const Viewport& viewport, DVec2 radii) {
    if (radii.x == 0 || radii.y == 0) return {};
    const Curve curve = arc_between_angles(upright_ellipse(point_of(shape, "cx", "cy", viewport), radii), 0, 360);
    return {{.curves = {curve}, .is_closed = true}};
}

std::vector<Path> polyline(std::string_view points, bool is_closed) {
    ValueScanner scanner(points);
    if (scanner.is_done()) return {};
    Path path{.is_closed = is_closed};
    for (DVec2 start = scanner.point(); !scanner.is_done(); start = path.curves.back().end) {
        path.curves.push_back({start, scanner.point()});
    }
    std::vector<Path> paths;
    if (!path.curves.empty()) paths.push_back(std::move(path));
    return paths;
}

}  // namespace

bool is_shape(std::string_view tag) {
    return is_among(tag, {"path", "rect", "circle", "ellipse", "line", "polygon", "polyline"});
}

std::vector<Path> paths_of(Element shape, const Viewport& viewport) {
    const std::string_view tag = tag_of(shape);
    if (tag == "path") return parse_attribute(shape, "d", parse_path_data);
    if (tag == "rect") return rectangle(shape, viewport);
    if (tag == "circle") return ellipse(shape, viewport, DVec2(size_of(shape, "r", viewport.diagonal()).value_or(0)));
    if (tag == "ellipse") return ellipse(shape, viewport, radii_of(shape, viewport));
    if (tag == "line") {
        return {{.curves = {{point_of(shape, "x1", "y1", viewport), point_of(shape, "x2", "y2", viewport)}}}};
    }
    return parse_attribute(shape, "points", [&](std::string_view text) { return polyline(text, tag == "polygon"); });
}

}  // namespace gridlight::io::svg
