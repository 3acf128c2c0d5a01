// The public scenes that are timed, each with its camera.
#pragma once

#include <filesystem>
#include <optional>
#include <utility>

#include "gridlight/camera.h"
#include "gridlight/load_scene.h"
#include "harness.h"
#include "support/files.h"

namespace gridlight::bench {

struct RealScene {
    const char* name;
    const char* file;
    std::optional<std::pair<DVec3, DVec3>> eye_and_target;
    double fov = 70;  ///< Of that camera.

    Scene load() const {
        const std::filesystem::path path = test::data_folder() / "scenes" / file;
        if (!std::filesystem::exists(path)) throw Unavailable(path.string() + " is missing; set GRIDLIGHT_DATA");
        return load_scene(path);
    }

    Camera camera(const Scene& scene, Size size) const {
        if (eye_and_target) return Camera::look_at(eye_and_target->first, eye_and_target->second, {0, 1, 0}, fov);
        return Camera::framing(scene, {.aspect = static_cast<double>(size.width) / size.height});
    }
};

inline const RealScene real_scenes[] = {
    {"car", "models/ToyCar/ToyCar.glb"},
    {"room", "interior/hotel_room.glb", {{{8000, 1400, -10000}, {11000, 700, -7000}}}},
    {"skull", "meshes/skull.ply"},
};

inline constexpr std::pair<const char*, Size> real_sizes[] = {{"256", {256, 256}}, {"4k", {3840, 2160}}};

}  // namespace gridlight::bench
