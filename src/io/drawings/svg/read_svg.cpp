// Walking an SVG file's elements as a viewer would, and collecting the shapes that it would draw.
#include <algorithm>
#include <glm/matrix.hpp>

#include "io/drawings/drawing.h"
#include "io/drawings/flatten.h"
#include "io/drawings/layers.h"
#include "io/drawings/svg/context.h"
#include "io/drawings/svg/document.h"
#include "io/drawings/svg/shapes.h"
#include "io/text.h"
#include "io/text_scanner.h"

namespace gridlight::io {
namespace svg {
namespace {

/// Elements that draw nothing where they stand.
constexpr std::string_view definitions[] = {"clipPath", "color-profile", "cursor",    "defs",           "desc",
                                            "filter",   "font",          "font-face", "linearGradient", "marker",
                                            "mask",     "metadata",      "pattern",   "radialGradient", "style",
                                            "symbol",   "title",         "view"};

/// The share of a viewport's size by which content that was fitted to it may stick out.
constexpr double overflow_slack = 1e-4;

/// As for a viewer in English that has no extensions.
bool meets_conditions(Element element) {
    const auto is_english = [](std::string_view language) { return language == "en" || language.starts_with("en-"); };
    return !element.attribute("requiredExtensions") &&
           std::ranges::any_of(pieces_of(element.attribute("systemLanguage").as_string("en"), ","), is_english);
}

bool sticks_out(std::span<const Path> paths, const Transform& window_to_page, const PolygonBounds& window) {
    if (glm::determinant(window_to_page) == 0) return false;
    const DVec2 slack = (window.max - window.min) * overflow_slack;
    return std::ranges::any_of(paths, [&](const Path& path) {
        const PolygonBounds bounds = bounds_of_curves(transformed(path.curves, glm::inverse(window_to_page)));
        return glm::any(glm::lessThan(glm::min(bounds.min - window.min, window.max - bounds.max), -slack));
    });
}

class Reader {
public:
    Reader(const Document& document, LayerChoice& choice, Omissions& omissions)
        : document_(document), choice_(choice), omissions_(omissions) {
        sheet_.add_rules(document_.style_rules(), omissions_);
    }

    Drawing read() {
        page_ = at(document_.root(), [&] { return page_of(document_.root()); });
        visit(document_.root(), {});
        return {{.unit = page_.unit, .is_y_down = true}, page_.height, std::move(paths_)};
    }

private:
    /// Puts the element's name in front of any Error. `work` visits no other element, so that messages stay short.
    template <class Work>
    std::invoke_result_t<Work> at(Element element, const Work& work) const {
        return within(document_.name_of(element), work);
    }

    void note(const std::string& problem, Element element) { omissions_.note(problem, document_.name_of(element)); }

    bool is_drawn(pugi::xml_node node) const {
        return document_.is_svg(node) && std::ranges::count(definitions, tag_of(node)) == 0 && meets_conditions(node);
    }

    /// `use` is the element that refers directly to this one, if any does.
    void visit(Element element, const Context& parent, Element use = {}) {
        document_.check_depth(element, parent.depth);
        const Style style = at(element, [&] { return sheet_.style_of(element); });
        const std::string_view layer = parent.layer_of(element);
        const bool is_chosen = choice_.selects(layer) || parent.is_chosen;
        if (style["display"] == "none" || as_number(style["opacity"]) == 0.0) return;
        Context context = at(element, [&] { return parent.for_child(element, style); });
        context.is_chosen = is_chosen;
        if (!layer.empty()) context.layer = layer;
        for (const char* effect : {"clip-path", "mask", "filter"}) {
            if (style.has(effect)) note(fmt::format("{} is ignored, so the whole shape counts", effect), element);
        }

        const std::string_view tag = tag_of(element);
        if (element == document_.root()) {
            visit_children(element, context.with(page_.content));
        } else if (tag == "g" || tag == "a" || tag == "switch") {
            visit_children(element, context);
        } else if (tag == "svg" || tag == "symbol") {
            visit_window(element, use, style, context);
        } else if (tag == "use") {
            visit_use(element, context);
        } else if (context.is_visible && is_shape(tag)) {
            choice_.note_used(context.layer);
            if (is_chosen) at(element, [&] { add_shape(element, context); });
        } else if (context.is_visible && is_chosen) {
            note("text, images and other elements that are not shapes are left out", element);
        }
    }

    void visit_children(Element element, const Context& context) {
        for (const pugi::xml_node child : element) {
            if (!is_drawn(child)) continue;
            visit(child, context);
            if (tag_of(element) == "switch") return;
        }
    }

    void visit_window(Element element, Element use, const Style& style, const Context& context) {
        const Window window = at(element, [&] { return window_of(element, use, context.space.viewport); });
        const std::size_t first = paths_.size();
        visit_children(element, context.with(window.content));
        const bool clips = style["overflow"] != "visible" && style["overflow"] != "auto";
        if (clips && window.bounds &&
            sticks_out(std::span(paths_).subspan(first), context.space.transform, *window.bounds)) {
            note("clipping by a viewport is ignored, so the whole shape counts", element);
        }
    }

    void visit_use(Element use, Context context) {
        const Element target = document_.target_of(use);
        context.space.transform *=
            translation(at(use, [&] { return point_of(use, "x", "y", context.space.viewport); }));
        if (!context.outermost_use) context.outermost_use = use;
        if (is_drawn(target) || tag_of(target) == "symbol") visit(target, context, use);
    }

    void add_shape(Element shape, const Context& context) {
        if (!context.is_filled && !context.is_stroked) return note("shapes without fill or stroke are left out", shape);
        if (context.has_markers) note("markers are left out", shape);
        std::string name = document_.name_of(shape);
        if (context.outermost_use) name += " in " + document_.name_of(context.outermost_use);

        std::vector<Path> paths = paths_of(shape, context.space.viewport);
        const std::size_t first = paths_.size();
        for (Path& path : paths) {
            path.curves = transformed(std::move(path.curves), context.space.transform);
            path.is_closed |= context.is_filled && !is_one_line(path);
            path.name = paths.size() == 1 ? name : fmt::format("subpath {} of {}", paths_.size() - first + 1, name);
            path.layer = context.layer;
            if (context.is_filled && !context.is_even_odd) path.nonzero_group = first;
            curve_count_ += path.curves.size();
            paths_.push_back(std::move(path));
        }
        check_limit(curve_count_, max_polygon_vertices, "curves");
    }

    const Document& document_;
    LayerChoice& choice_;
    Omissions& omissions_;
    StyleSheet sheet_;
    Page page_{};
    std::vector<Path> paths_;
    std::size_t curve_count_ = 0;
};

}  // namespace
}  // namespace svg

Drawing read_svg(std::string_view text, const WarningHandler& warn, std::span<const std::string> layers) {
    const svg::Document document(text);
    return read_layers(layers, warn, [&](LayerChoice& choice, Omissions& omissions) {
        return svg::Reader(document, choice, omissions).read();
    });
}

}  // namespace gridlight::io
