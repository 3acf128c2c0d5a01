// A camera as rays leave it.
#pragma once

#include "gridlight/camera.h"
#include "gridlight/scene.h"

namespace gridlight::trace {

/// Its axes are OpenCV's: +X to the right, +Y down and +Z ahead.
struct Lens {
    enum class Kind { pinhole, distorting, fisheye, orthographic };

    Kind kind;
    Mat3 to_world;
    Vec3 position;  ///< From the scene's centre.
    /// From a place on the image to one on the plane at depth 1, or to the world's units if it is orthographic.
    Vec2 principal_point, per_pixel;
    float radial[4], rational[3], tangential[2];
    float most_squared_radius;  ///< Beyond it the distortion folds back, and the model means nothing.
    float first_depth;          ///< Where `position` is, if it is orthographic.
    float near, far;            ///< From there on.
    float aperture_radius, focus;
};

/// Throws if the camera cannot be traced at this size.
void check_camera(const Camera& camera, Size size);

/// Likewise. `scene` and `center` are in the world.
Lens lens_of(const Camera& camera, Size size, const Bounds& scene, const DVec3& center);

}  // namespace gridlight::trace
