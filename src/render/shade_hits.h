// The rasterised renderer's last step: each hit is shaded once, into every pass.
#pragma once

#include <optional>

#include "gridlight/frame.h"
#include "gridlight/launch.h"
#include "gridlight/rasterizer.h"

namespace gridlight {

namespace shade {
class DeviceScene;
}

/// The list's instances are the scene's parts. `camera_axes` is device memory, with one item for each view.
void shade_hits(const DrawList& list, const Hit* hits, const shade::DeviceScene& scene, const Mat3* camera_axes,
                const FrameView& target, std::optional<Shape> block);

}  // namespace gridlight
