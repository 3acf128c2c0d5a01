// The table of the lobes' albedos that scene_view.h describes.
#pragma once

#include "shade/texels.h"

namespace gridlight::shade {

Levels make_albedo_table(const Device& device);

}  // namespace gridlight::shade
