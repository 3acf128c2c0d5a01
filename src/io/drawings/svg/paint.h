// Whether a shape's fill and stroke leave a mark.
#pragma once

#include <string_view>

#include "io/drawings/svg/style.h"

namespace gridlight::io::svg {

/// Whether a value is the number 0, in any unit.
bool is_zero(std::string_view value);

/// Each of these properties is inherited by itself.
class Paint {
public:
    void apply(const Style& style);

    bool is_filled() const { return fill_ != Color::none && !is_fill_clear_; }
    bool is_stroked() const { return stroke_ != Color::none && !is_stroke_clear_ && !is_stroke_thin_; }
    bool is_fill_white() const { return fill_ == Color::white; }
    /// Whether it is black only because no fill is stated.
    bool is_fill_default() const { return fill_ == Color::unstated; }

private:
    enum class Color { unstated, none, white, other };

    static Color color_of(std::string_view value);

    Color fill_ = Color::unstated, stroke_ = Color::none;
    bool is_fill_clear_ = false, is_stroke_clear_ = false, is_stroke_thin_ = false;
};

}  // namespace gridlight::io::svg
