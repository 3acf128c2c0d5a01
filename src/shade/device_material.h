// Materials and lights, from the form that people give to the one that kernels read.
#pragma once

#include "gridlight/scene.h"
#include "shade/device_textures.h"

namespace gridlight::shade {

/// Copies the textures that the material reads.
DeviceMaterial to_device(const Material& material, const Scene& scene, DeviceTextures& textures);

/// The textures that have an effect on a primitive.
MapSet maps_of(const Material& material, const Primitive& primitive);

DeviceLight to_device(const Light& light);

}  // namespace gridlight::shade
