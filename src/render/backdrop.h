// The last step of drawing a backdrop.
#pragma once

#include "shade/texels.h"

namespace gridlight::render {

/// Fills a mipmap from each pixel's sum over so many samples, in device memory. Layers past the cameras repeat the
/// last.
void fill_backdrop(shade::Levels& mipmap, const Vec4* sums, int cameras, int samples);

}  // namespace gridlight::render
