// Lengths in other units.
#pragma once

#include "gridlight/drawing_frame.h"

namespace gridlight::io {

/// The same number, bit for bit, if the units are equally long.
inline double converted(double length, const LengthUnit& from, const LengthUnit& to) {
    return from.millimetres == to.millimetres ? length : length * from.millimetres / to.millimetres;
}

}  // namespace gridlight::io
