// The band below a map that names its colours and the ranges of its offsets.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "gridlight/save_relations.h"
#include "io/polygons/palette.h"
#include "io/save/png.h"

namespace gridlight::io {

/// It is laid out in the font's dots, each a square of pixels that grows with the picture.
class Legend {
public:
    Legend(Size picture, std::span<const Swatch> swatches);

    /// In pixels. It does not depend on the ranges, which depend on it.
    int height() const { return dots_.height * scale_; }

    void set_ranges(const OffsetLattice& lattice, const DrawingFrame& frame);
    /// Whether all its text is within the picture, and most of that is left to the map.
    bool fits() const;
    /// Only if it fits.
    void write(PngWriter& png) const;

private:
    /// Text at a place in dots, after a square of colour if it has one.
    struct Label {
        int x, y;
        std::string text;
        std::optional<Rgba8> color;

        int text_x() const;
        int right() const;
    };

    std::vector<Rgba8> draw_dots() const;

    Size picture_;
    int scale_;
    Size dots_;
    std::vector<Label> labels_;  ///< The last two are the ranges.
};

}  // namespace gridlight::io
