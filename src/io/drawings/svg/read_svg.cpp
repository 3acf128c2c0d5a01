// Walking an SVG file's elements as a viewer would, and collecting the shapes that it would draw.
#include <algorithm>
#include <glm/geometric.hpp>

#include "io/drawings/drawing.h"
#include "io/drawings/flatten.h"
#include "io/drawings/layers.h"
#include "io/drawings/svg/clip.h"
#include "io/drawings/svg/context.h"
#include "io/drawings/svg/document.h"
#include "io/drawings/svg/shapes.h"
#include "io/text.h"

namespace gridlight::io {
namespace svg {
namespace {

/// Elements that draw nothing where they stand.
constexpr std::string_view definitions[] = {"clipPath", "color-profile", "cursor",    "defs",           "desc",
                                            "filter",   "font",          "font-face", "linearGradient", "marker",
                                            "mask",     "metadata",      "pattern",   "radialGradient", "style",
                                            "symbol",   "title",         "view"};

/// A path ends at its start if it is within this share of its size from it.
constexpr double closing_slack = 1e-4;

/// As for a viewer in English that has no extensions.
bool meets_conditions(Element element) {
    const auto is_english = [](std::string_view language) { return language == "en" || language.starts_with("en-"); };
    return !element.attribute("requiredExtensions") &&
           std::ranges::any_of(pieces_of(element.attribute("systemLanguage").as_string("en"), ","), is_english);
}

/// A stroke that is filled only by default is a piece of an outline, unless it comes back to its start.
bool is_closed_by_fill(const Path& path, const Paint& paint) {
    if (!paint.is_filled() || is_one_line(path)) return false;
    if (!paint.is_stroked() || !paint.is_fill_default()) return true;
    const PolygonBounds bounds = bounds_of_curves(path.curves);
    return glm::distance(path.curves.front().start, path.curves.back().end) <=
           closing_slack * glm::distance(bounds.min, bounds.max);
}

bool is_background(Element shape, std::span<const Path> paths, const Paint& paint, const Page& page) {
    const auto is_whole = [&](const char* side) {
        return without_white_space(shape.attribute(side).value()) == "100%";
    };
    if (paint.is_stroked() || !(paint.is_fill_white() || (is_whole("width") && is_whole("height")))) return false;
    const std::optional<PolygonBounds> rectangle = rectangle_of(paths);
    return rectangle && page.shown && holds(*rectangle, *page.shown);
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
        drop_backgrounds();
        const bool is_in_points = page_.unit == pixel() && document_.is_from_illustrator();
        return {
            {.unit = is_in_points ? unit_named("pt") : page_.unit, .is_y_down = true}, page_.height, std::move(paths_)};
    }

private:
    /// Puts the element's name in front of any Error. `work` visits no other element, so that messages stay short.
    template <class Work>
    std::invoke_result_t<Work> at(Element element, const Work& work) const {
        return within(document_.name_of(element), work);
    }

    void note(const std::string& problem, Element element) { omissions_.note(problem, document_.name_of(element)); }

    bool is_drawn(pugi::xml_node node) const {
        return document_.is_svg(node) && !is_among(tag_of(node), definitions) && meets_conditions(node);
    }

    /// `use` is the element that refers directly to this one, if any does.
    void visit(Element element, const Context& parent, Element use = {}) {
        document_.check_depth(element, parent.depth);
        const Style style = at(element, [&] { return sheet_.style_of(element); });
        const std::string_view layer = parent.layer_of(element);
        // Editors wrap their layers in other groups, and write a layer of one shape as that shape with its name.
        const bool has_chosen_id = !parent.outermost_use && choice_.selects(element.attribute("id").value());
        const bool is_chosen = choice_.selects(layer) || has_chosen_id || parent.is_chosen;
        if (style["display"] == "none" || is_zero(style["opacity"])) return;
        Context context = at(element, [&] { return parent.for_child(element, style); });
        context.is_chosen = is_chosen;
        if (!layer.empty()) context.layer = layer;
        if (style.has("filter")) note("filters are ignored", element);

        const std::string_view tag = tag_of(element);
        const std::size_t first = paths_.size();
        if (element == document_.root()) {
            context = context.with(page_.content);
            visit_children(element, context);
        } else if (is_among(tag, {"g", "a", "switch"})) {
            visit_children(element, context);
        } else if (tag == "svg" || tag == "symbol") {
            visit_window(element, use, style, context);
        } else if (tag == "use") {
            context.space.transform *=
                translation(at(element, [&] { return point_of(element, "x", "y", context.space.viewport); }));
            visit_use(element, context);
        } else if (context.is_visible && is_shape(tag)) {
            choice_.note_used(context.layer);
            if (is_chosen) at(element, [&] { add_shape(element, context); });
        } else if (context.is_visible && is_chosen) {
            note("text, images and other elements that are not shapes are left out", element);
        }
        at(element, [&] { check_unclipped(std::span(paths_).subspan(first), style, context.space); });
    }

    void check_unclipped(std::span<const Path> paths, const Style& style, const UserSpace& space) const {
        if (paths.empty()) return;
        if (style.has("mask")) fail("its mask may hide part of a shape; remove it, or apply it to the shapes");
        if (!style.has("clip-path")) return;
        within("clip-path", [&] { clip_of(style["clip-path"], space, document_, sheet_).check_holds(paths); });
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
        if (!window.bounds || is_among(style["overflow"], {"visible", "auto"})) return;
        const Clip clip{*window.bounds, context.space.transform};
        within(document_.name_of(element) + ": viewport", [&] { clip.check_holds(std::span(paths_).subspan(first)); });
    }

    void visit_use(Element use, Context context) {
        const Element target = document_.target_of(use);
        if (!context.outermost_use) context.outermost_use = use;
        if (is_drawn(target) || tag_of(target) == "symbol") visit(target, context, use);
    }

    void add_shape(Element shape, const Context& context) {
        const Paint& paint = context.paint;
        if (!paint.is_filled() && !paint.is_stroked()) return note("shapes without fill or stroke are left out", shape);
        if (context.has_markers) note("markers are left out", shape);
        std::string name = document_.name_of(shape);
        if (context.outermost_use) name += " in " + document_.name_of(context.outermost_use);

        std::vector<Path> paths = paths_of(shape, context.space.viewport);
        const std::size_t first = paths_.size();
        for (Path& path : paths) {
            path.curves = transformed(std::move(path.curves), context.space.transform);
            path.is_closed |= is_closed_by_fill(path, paint);
            path.name = paths.size() == 1 ? name : fmt::format("subpath {} of {}", paths_.size() - first + 1, name);
            path.layer = context.layer;
            if (paint.is_filled() && !context.is_even_odd) path.nonzero_group = first;
            curve_count_ += path.curves.size();
            paths_.push_back(std::move(path));
        }
        check_limit(curve_count_, max_polygon_vertices, "curves");
        if (first == background_count_ && is_background(shape, std::span(paths_).subspan(first), paint, page_))
            ++background_count_;
    }

    /// A background with nothing in front of it is the drawing.
    void drop_backgrounds() {
        if (paths_.empty()) return;
        const std::span<const Path> backgrounds(paths_.data(), std::min(background_count_, paths_.size() - 1));
        for (const Path& path : backgrounds) omissions_.note("the page's background is left out", path.name);
        paths_.erase(paths_.begin(), paths_.begin() + std::ssize(backgrounds));
    }

    const Document& document_;
    LayerChoice& choice_;
    Omissions& omissions_;
    StyleSheet sheet_;
    Page page_{};
    std::vector<Path> paths_;
    std::size_t curve_count_ = 0;
    std::size_t background_count_ = 0;  ///< They are the first paths.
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
