// Draws two polygons as SVG.
#include <fmt/format.h>

#include <algorithm>
#include <glm/common.hpp>

#include "gridlight/save.h"
#include "gridlight/save_relations.h"
#include "io/failure.h"
#include "io/polygons/palette.h"
#include "io/polygons/readers.h"
#include "io/save/json_text.h"
#include "io/text.h"

namespace gridlight {
namespace {

/// In CSS pixels.
constexpr double page_width = 800, margin = 20, drawing_side = page_width - 2 * margin;
constexpr double caption_size = 24, name_size = 14, line_spacing = 1.5;

/// Fit for an element's content, whatever its bytes. JSON's escapes leave valid UTF-8 without control characters.
std::string xml_text(std::string_view text) {
    constexpr std::pair<std::string_view, std::string_view> escapes[] = {
        {"&", "&amp;"}, {"<", "&lt;"},         {">", "&gt;"},        {"\\\"", "\""},
        {"\\\\", "\\"}, {"\xEF\xBF\xBE", "?"}, {"\xEF\xBF\xBF", "?"}};
    const std::string quoted = io::json_string(std::string(text));
    std::string escaped = quoted.substr(1, quoted.size() - 2);
    for (const auto& [from, to] : escapes) io::replace_all(escaped, from, to);
    return escaped;
}

std::string css_color(Rgba8 color) {
    return fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b);
}

/// Viewers compute in floats, so points are written in the page's pixels instead of being transformed there.
struct Page {
    PolygonBounds shown;
    bool is_y_down;

    DVec2 extent() const { return shown.max - shown.min; }
    DVec2 scaled(DVec2 length) const { return length / std::max(extent().x, extent().y) * drawing_side; }
    DVec2 place(DVec2 point) const {
        const double left = (page_width - scaled(extent()).x) / 2;
        return DVec2(left, margin) +
               scaled({point.x - shown.min.x, is_y_down ? point.y - shown.min.y : shown.max.y - point.y});
    }
};

std::string path_element(const Polygon& polygon, DVec2 offset, const Page& page, Rgba8 color) {
    std::string path = fmt::format(R"(<path fill="{0}" stroke="{0}" d=")", css_color(color));
    for (const Ring& ring : polygon.rings) {
        char command = 'M';
        for (const DVec2 point : ring.points) {
            const DVec2 placed = page.place(point + offset);
            path += fmt::format("{}{:.3f} {:.3f}", std::exchange(command, 'L'), placed.x, placed.y);
        }
        path += 'Z';
    }
    return path + "\"/>\n";
}

std::string placement_text(const PlacementDrawing& drawing) {
    const std::string turn = drawing.degrees == 0 ? "" : fmt::format("turned by {} degrees and ", drawing.degrees);
    const std::string unit = drawing.frame.unit ? fmt::format(" {}", drawing.frame.unit->name) : "";
    return fmt::format("{}moved by ({}, {}){}", turn, drawing.offset.x, drawing.offset.y, unit);
}

std::string file_name(const Polygon& polygon) {
    return std::filesystem::path(polygon.name).filename();
}

}  // namespace

void save_placement(const RelationOutput& output, const Polygon& a, const Polygon& b, const PlacementDrawing& drawing) {
    output.validate();
    if (output.format() != RelationOutput::Format::svg)
        io::fail("{}: a placement is drawn as .svg", output.path.native());
    const Polygon turned_b = turned(b, drawing.degrees);
    const PolygonBounds fixed = bounds_of(a), moved = bounds_of(turned_b);
    const Page page{{glm::min(fixed.min, moved.min + drawing.offset), glm::max(fixed.max, moved.max + drawing.offset)},
                    drawing.frame.is_y_down};
    constexpr Rgba8 a_color = io::palette::blue, b_color = io::palette::vermilion;

    double baseline = margin + page.scaled(page.extent()).y;
    std::string captions;
    const auto add_caption = [&](std::string_view text, double size, Rgba8 color) {
        baseline += line_spacing * size;
        captions += fmt::format("<text x=\"{}\" y=\"{:.0f}\" font-size=\"{}\" fill=\"{}\">{}</text>\n", page_width / 2,
                                baseline, size, css_color(color), xml_text(text));
    };
    add_caption(drawing.caption, caption_size, io::palette::black);
    add_caption("A: " + file_name(a), name_size, a_color);
    add_caption(fmt::format("B: {}, {}", file_name(b), placement_text(drawing)), name_size, b_color);

    OutputFile file(output.path);
    file.write(io::placement_start);
    file.write(
        fmt::format(R"( xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1:.0f}" viewBox="0 0 {0} {1:.0f}">
<rect width="100%" height="100%" fill="white"/>
<g fill-rule="evenodd" fill-opacity="0.4" stroke-linejoin="round">
{2}{3}</g>
<g font-family="sans-serif" text-anchor="middle">
{4}</g>
</svg>
)",
                    page_width, baseline + margin, path_element(a, DVec2(0), page, a_color),
                    path_element(turned_b, drawing.offset, page, b_color), captions));
    file.commit();
}

}  // namespace gridlight
