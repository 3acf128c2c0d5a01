// Fitting a viewBox into its viewport.
#include "io/drawings/svg/viewport.h"

#include <algorithm>

#include "io/drawings/units.h"
#include "io/text.h"

namespace gridlight::io::svg {
namespace {

struct ViewBox {
    DVec2 corner, size;
};

std::optional<ViewBox> parse_view_box(std::string_view text) {
    const std::vector<double> numbers = numbers_in(text);
    if (numbers.empty()) return std::nullopt;
    if (numbers.size() != 4 || numbers[2] <= 0 || numbers[3] <= 0) {
        fail("{} is not a corner, a width and a height", quote(text));
    }
    return ViewBox{{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
}

struct Fit {
    bool keeps_shape = true;
    bool covers = false;   ///< The box fills the viewport, rather than lying within it.
    DVec2 alignment{0.5};  ///< The share of the spare room that comes before the box.
};

std::optional<DVec2> alignment_named(std::string_view word) {
    constexpr std::pair<std::string_view, double> places[] = {{"Min", 0}, {"Mid", 0.5}, {"Max", 1}};
    for (const auto& [x_name, x] : places) {
        for (const auto& [y_name, y] : places) {
            if (word == fmt::format("x{}Y{}", x_name, y_name)) return DVec2(x, y);
        }
    }
    return std::nullopt;
}

Fit parse_fit(std::string_view text) {
    Fit fit;
    for (const std::string_view word : pieces_of(text, white_space)) {
        if (word == "none") {
            fit.keeps_shape = false;
        } else if (word == "slice") {
            fit.covers = true;
        } else if (const std::optional<DVec2> alignment = alignment_named(word)) {
            fit.alignment = *alignment;
        } else if (word != "meet" && word != "defer") {
            fail("{} is not an alignment", quote(word));
        }
    }
    return fit;
}

UserSpace fitted(Element element, const ViewBox& box, DVec2 size) {
    const Fit fit = parse_attribute(element, "preserveAspectRatio", parse_fit);
    DVec2 scale = size / box.size, margin(0);
    if (fit.keeps_shape) {
        const double common = fit.covers ? std::max(scale.x, scale.y) : std::min(scale.x, scale.y);
        margin = (scale - common) * box.size * fit.alignment;
        scale = DVec2(common);
    }
    return {translation(margin) * scaling(scale) * translation(-box.corner), {box.size.x, box.size.y}};
}

/// A side that the viewport lacks follows from the box.
DVec2 size_for(const Viewport& viewport, const ViewBox& box) {
    const double scale =
        viewport.width ? *viewport.width / box.size.x : viewport.height.value_or(box.size.y) / box.size.y;
    return {viewport.width.value_or(box.size.x * scale), viewport.height.value_or(box.size.y * scale)};
}

/// A percentage of the viewer's window says nothing about the drawing.
std::optional<Length> parse_page_side(std::string_view text) {
    const std::optional<Length> side = parse_length(text);
    if (side && side->number <= 0) fail("{} is not above 0", quote(text));
    return side && side->unit ? side : std::nullopt;
}

}  // namespace

Page page_of(Element root) {
    const std::optional<Length> width = parse_attribute(root, "width", parse_page_side),
                                height = parse_attribute(root, "height", parse_page_side);
    const LengthUnit unit = width.value_or(height.value_or(Length{})).unit.value_or(pixel());
    const auto size_in = [&](const LengthUnit& target) {
        Viewport size;
        if (width) size.width = width->in(target, std::nullopt);
        if (height) size.height = height->in(target, std::nullopt);
        return size;
    };
    if (const std::optional<ViewBox> box = parse_attribute(root, "viewBox", parse_view_box)) {
        const DVec2 size = size_for(size_in(unit), *box);
        const UserSpace content = fitted(root, *box, size);
        return {unit, size.y, content,
                PolygonBounds{glm::max(map_point(content.transform, box->corner), DVec2(0)),
                              glm::min(map_point(content.transform, box->corner + box->size), size)}};
    }
    const Viewport size = size_in(unit);
    Page page{unit, size.height.value_or(0), {scaling(DVec2(converted(1, pixel(), unit))), size_in(pixel())}};
    if (size.width && size.height) page.shown = {{0, 0}, {*size.width, *size.height}};
    return page;
}

Window window_of(Element element, Element use, const Viewport& around) {
    const auto side = [&](const char* name, std::optional<double> whole) {
        const std::optional<double> stated = size_of(use.attribute(name) ? use : element, name, whole);
        return stated ? stated : whole;
    };
    const Viewport size{side("width", around.width), side("height", around.height)};
    const DVec2 corner = point_of(element, "x", "y", around);
    Window window{.content = {translation(corner), size}};
    if (size.width && size.height) window.bounds = {corner, corner + DVec2(*size.width, *size.height)};
    if (const std::optional<ViewBox> box = parse_attribute(element, "viewBox", parse_view_box)) {
        window.content = fitted(element, *box, size_for(size, *box));
        window.content.transform = translation(corner) * window.content.transform;
    }
    return window;
}

}  // namespace gridlight::io::svg
