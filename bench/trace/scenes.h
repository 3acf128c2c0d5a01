// The public scenes that the path tracer is timed on, each with its light and camera.
#pragma once

#include "gridlight/load_environment.h"
#include "real_scenes.h"

namespace gridlight::bench {

struct LitScene {
    RealScene real;
    const char* sky;  ///< The file of an environment map, or null for darkness.

    Scene load() const {
        Scene scene = real.load();
        scene.environment =
            sky != nullptr ? load_environment(test::data_folder() / "scenes/env" / sky) : Environment{Vec3(0)};
        return scene;
    }
};

inline const LitScene lit_scenes[] = {
    {{"cornell", "meshes/cornell/CornellBox-Original.obj", {{{0, 1, 3.4}, {0, 1, 0}}}, 40}},
    {{"spheres", "meshes/cornell/CornellBox-Sphere.obj", {{{0, 0.8, 3}, {0, 0.8, 0}}}, 40}},
    {real_scenes[1], "venice_sunset_512.hdr"},
    {{"car", real_scenes[0].file, {{{0.03, 0.025, 0.045}, {0, 0.003, 0}}}, 40}, "venice_sunset_512.hdr"},
};

}  // namespace gridlight::bench
