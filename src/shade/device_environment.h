// An environment's copy on a device, blurred for each roughness.
#pragma once

#include "gridlight/light.h"
#include "shade/scene_view.h"

namespace gridlight::shade {

class DeviceEnvironment {
public:
    DeviceEnvironment(const Device& device, const Environment& environment);

    /// Takes the colour and the rotation, and keeps the map.
    void adjust(const Environment& environment);

    Size map_size() const { return maps_.sizes().front(); }
    const EnvironmentView& view() const { return view_; }

private:
    Levels maps_;
    float map_scale_ = 1;  ///< What the map is divided by, to fit the range of a texel.
    EnvironmentView view_{};
};

}  // namespace gridlight::shade
