#include "io/polygons/legend.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "io/polygons/small_font.h"

namespace gridlight::io {
namespace {

/// The picture is at least this many dots, unless a dot is one pixel.
constexpr Size least_dots{360, 360};
constexpr int margin = 5, line_height = letter_height + 2, swatch_side = digit_height;
constexpr int swatch_gap = 3, label_gap = 8;

/// With the digits that tell one pixel from the next, and with an exponent only for very large or small numbers.
std::string range_text(double first, double last, double step) {
    constexpr double fewest_digits = 4, most_digits = 17, largest_plain = 1e9;
    const double largest = std::max(std::abs(first), std::abs(last));
    if (largest < largest_plain) step = std::min(step, 1.0);
    const double needed = std::ceil(std::log10(largest / step)) + 1;
    return fmt::format("{0:.{2}g} to {1:.{2}g}", std::min(first, last), std::max(first, last),
                       static_cast<int>(std::clamp(needed, fewest_digits, most_digits)));
}

}  // namespace

int Legend::Label::text_x() const {
    return color ? x + swatch_side + swatch_gap : x;
}

int Legend::Label::right() const {
    return text_x() + static_cast<int>(text.size()) * letter_width;
}

Legend::Legend(Size picture, std::span<const Swatch> swatches)
    : picture_(picture),
      scale_(std::max(1, std::min(picture.width / least_dots.width, picture.height / least_dots.height))),
      dots_{picture.width / scale_} {
    int x = margin, y = margin;
    for (const Swatch& swatch : swatches) {
        Label label{x, y, std::string(swatch.name), swatch.color};
        if (x > margin && label.right() > dots_.width - margin) {
            label.x = margin;
            label.y = y += line_height;
        }
        x = label.right() + label_gap;
        labels_.push_back(std::move(label));
    }
    labels_.push_back({margin, y + line_height});
    labels_.push_back({margin, y + 2 * line_height});
    dots_.height = labels_.back().y + digit_height + margin;
}

void Legend::set_ranges(const OffsetLattice& lattice, const DrawingFrame& frame) {
    const DVec2 first = lattice.offset(0, 0), last = lattice.offset(lattice.size.width - 1, lattice.size.height - 1);
    const double step = lattice.units / lattice.pixels;
    const std::string unit = frame.unit ? fmt::format(" {}", frame.unit->name) : "";
    labels_.end()[-2].text = fmt::format("dx {} {}{}", right_arrow, range_text(first.x, last.x, step), unit);
    labels_.end()[-1].text =
        fmt::format("dy {} {}{}", frame.is_y_down ? down_arrow : up_arrow, range_text(first.y, last.y, step), unit);
}

bool Legend::fits() const {
    constexpr int least_picture_to_legend = 3;
    return height() * least_picture_to_legend <= picture_.height &&
           std::ranges::all_of(labels_, [&](const Label& label) { return label.right() <= dots_.width; });
}

std::vector<Rgba8> Legend::draw_dots() const {
    std::vector<Rgba8> dots(dots_.area(), palette::white);
    const auto fill_square = [&](int left, int top, int side, Rgba8 color) {
        for (int y = top; y < top + side; ++y) std::fill_n(&dots[y * dots_.width + left], side, color);
    };
    for (const Label& label : labels_) {
        if (label.color) {
            fill_square(label.x, label.y, swatch_side, palette::black);
            fill_square(label.x + 1, label.y + 1, swatch_side - 2, *label.color);
        }
        for (int y = 0; y < letter_height; ++y) {
            for (int x = 0; x < label.right() - label.text_x(); ++x) {
                if (has_ink(label.text[x / letter_width], x % letter_width, y))
                    fill_square(label.text_x() + x, label.y + y, 1, palette::black);
            }
        }
    }
    return dots;
}

void Legend::write(PngWriter& png) const {
    const std::vector<Rgba8> dots = draw_dots();
    std::vector<Rgba8> rows(Size{picture_.width, scale_}.area(), palette::white);
    for (int y = 0; y < dots_.height; ++y) {
        for (int row = 0; row < scale_; ++row) {
            for (int x = 0; x < dots_.width; ++x)
                std::fill_n(&rows[row * picture_.width + x * scale_], scale_, dots[y * dots_.width + x]);
        }
        png.write(rows);
    }
}

}  // namespace gridlight::io
