// The fractals' lane code for one lane.
#pragma once

#include <limits>

#include "fractal/direct.h"

namespace gridlight::scalar::escape {
using namespace fractal;
#include "fractal/lanes-inl.h"
}  // namespace gridlight::scalar::escape
