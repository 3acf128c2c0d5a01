// Lengths in other units.
#pragma once

#include "gridlight/drawing_frame.h"

namespace gridlight::io {

/// The length times the exact ratio of the units, rounded once. So 3 in is the double that 76.2 mm is.
double converted(double length, const LengthUnit& from, const LengthUnit& to);

}  // namespace gridlight::io
