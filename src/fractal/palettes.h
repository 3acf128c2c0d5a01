// The colours of each palette.
#pragma once

#include <vector>

#include "fractal/jobs.h"

namespace gridlight::fractal {

/// As a ColorJob takes them.
std::vector<Vec4> colors_of(Palette palette);

}  // namespace gridlight::fractal
