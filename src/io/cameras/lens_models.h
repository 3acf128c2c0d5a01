// COLMAP's camera models, whose names transforms.json uses too.
#pragma once

#include <cstdint>
#include <string_view>

#include "gridlight/camera.h"

namespace gridlight::io {

struct LensModel {
    std::string_view name;
    /// The names of its numbers in a COLMAP file, in order. Empty for a model that a Distortion cannot hold.
    std::string_view parameters;

    Distortion::Model kind() const;
};

/// Both throw, with the model's name, unless a Distortion can hold it.
const LensModel& lens_model(std::string_view name);
const LensModel& lens_model(std::int32_t colmap_id);

/// The model in which k4, k5 and k6 are the denominator. In the others, k4 follows k3.
inline constexpr std::string_view rational_model = "FULL_OPENCV";
/// nerfstudio's name for an orthographic camera.
inline constexpr std::string_view orthographic_model = "ORTHOPHOTO";

/// Calls `visit(name, coefficient)` for each coefficient that the named model's files may state.
template <class MaybeConstDistortion, class Visit>
void for_each_coefficient(std::string_view model, MaybeConstDistortion& distortion, const Visit& visit) {
    visit("k1", distortion.radial[0]);
    visit("k2", distortion.radial[1]);
    visit("k3", distortion.radial[2]);
    visit("k4", model == rational_model ? distortion.rational[0] : distortion.radial[3]);
    visit("k5", distortion.rational[1]);
    visit("k6", distortion.rational[2]);
    visit("p1", distortion.tangential[0]);
    visit("p2", distortion.tangential[1]);
}

}  // namespace gridlight::io
