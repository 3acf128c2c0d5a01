// The tables of the lobes' albedos that scene_view.h describes.
#pragma once

#include "shade/texels.h"

namespace gridlight::shade {

Levels make_albedo_table(const Device& device);
/// For DeviceMaterial::glass_albedos.
Levels make_glass_table(const Device& device, float ior);

}  // namespace gridlight::shade
