// The tables by which a scene's lights are sampled.
#pragma once

#include "shade/device_scene.h"
#include "shade/sampling/tables.h"

namespace gridlight::shade {

class LightTables {
public:
    explicit LightTables(const Device& device);

    /// Reads the environment map and the punctual lights of the scene that `copy` was made from.
    void update(const Scene& scene, const DeviceScene& copy, bool has_new_map);
    /// Lists the emitters where they are now. It follows each update.
    void place(const DeviceScene& copy, const DVec3& center);

    const LightsView& view() const { return view_; }

private:
    void weigh_sky(const EnvironmentView& environment, Size map_size);
    /// Returns their power.
    double list_emitters(const DeviceScene& copy);

    Buffer<Odds> sky_odds_, emitter_odds_;
    Buffer<Emitter> emitters_;
    Buffer<std::int32_t> first_emitters_;
    bool has_studio_ = false;
    double sky_light_ = 0;  ///< The integral of the map, as far as it is sampled, before its colour.
    double sun_irradiance_ = 0, lamp_power_ = 0;
    LightsView view_{};
};

}  // namespace gridlight::shade
