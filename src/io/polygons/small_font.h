// A bitmap font for legends: lower-case letters, digits and a few signs.
#pragma once

namespace gridlight::io {

/// Of a letter's cell, in dots. It includes the gap to the next letter, and two rows below the baseline.
inline constexpr int letter_width = 6, letter_height = 9;
inline constexpr int digit_height = 7;

/// The letters that show as arrows.
inline constexpr char right_arrow = '>', up_arrow = '^', down_arrow = '!';

/// Whether a dot of the cell is ink, counted from its top left. A letter that the font lacks is blank.
bool has_ink(char letter, int x, int y);

}  // namespace gridlight::io
