// Cameras, and placing one so that it sees a whole scene.
#pragma once

#include <limits>
#include <string>

#include "gridlight/math.h"

namespace gridlight {

struct Scene;

struct FramingOptions {
    double aspect = 1;  ///< Width over height of the image. The scene also fits any wider one.
    double fov = 40;
    DVec3 up{0, 1, 0};
};

struct Camera {
    enum class Kind { perspective, orthographic };

    /// From the camera to the world. The camera looks along its -Z axis, with +Y up and +X to the right.
    DMat4 pose{1.0};
    Kind kind = Kind::perspective;
    double fov = 40;    ///< Of a perspective camera: vertical, in degrees.
    double height = 2;  ///< Of an orthographic camera: how much of the world it sees from bottom to top.
    /// What lies outside this range of depths is cut away. By default that is only what lies behind the camera.
    double near = 0;
    double far = std::numeric_limits<double>::infinity();
    std::string name;
    double aspect = 0;

    /// Throws if the eye is at the target. Looking straight along `up` is fine.
    static Camera look_at(DVec3 eye, DVec3 target, DVec3 up = {0, 1, 0}, double fov = 40);
    /// A raised three-quarter view that the scene nearly fills.
    static Camera framing(const Scene& scene, const FramingOptions& options = {});
};

}  // namespace gridlight
