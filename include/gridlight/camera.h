// Cameras, and placing them so that they see a whole scene.
#pragma once

#include <array>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gridlight/math.h"
#include "gridlight/pixel.h"

namespace gridlight {

struct Scene;

/// How a pose and intrinsics are written down. In both, +X is to the right and pixels count from the top left.
enum class Convention {
    opencv,  ///< The camera looks along +Z with +Y down. The centre of the first pixel is at (0, 0).
    opengl,  ///< The camera looks along -Z with +Y up. The centre of the first pixel is at (0.5, 0.5).
};

/// A calibration in pixels. For an orthographic camera, fx and fy are the pixels in one unit of the world.
struct Intrinsics {
    double fx = 0, fy = 0;
    double cx = 0, cy = 0;  ///< Where the view axis meets the image.
    Size size;              ///< The image that the numbers belong to.

    bool operator==(const Intrinsics&) const = default;
};

/// The lens models of OpenCV's calib3d and fisheye modules. The rasteriser refuses any that bends lines.
struct Distortion {
    enum class Model {
        radial_tangential,  ///< The radius r = tan(angle from the axis) is scaled by radial(r) / rational(r).
        fisheye,            ///< The radius is angle * radial(angle), so zero coefficients are not a pinhole.
    };

    Model model = Model::radial_tangential;
    std::array<double, 4> radial{};      ///< k1 to k4 of 1 + k1 r^2 + k2 r^4 + k3 r^6 + k4 r^8.
    std::array<double, 3> rational{};    ///< Likewise, of the denominator: what OpenCV's calib3d calls k4, k5 and k6.
    std::array<double, 2> tangential{};  ///< p1 and p2, in OpenCV's axes.

    bool operator==(const Distortion&) const = default;
    bool bends_lines() const { return *this != Distortion{}; }
};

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
    double aspect = 0;  ///< Width over height of the image that the camera was made for, or 0 if that is unstated.
    /// In Convention::opengl. If present, they take the place of `fov`, `height` and `aspect`.
    std::optional<Intrinsics> intrinsics;
    Distortion distortion;
    /// Depth of field, which only the path tracer draws: the diameter of the lens in the world's units, and the depth
    /// at which things are sharp. A fisheye is sharp at that distance.
    double aperture = 0;
    double focus_distance = 0;

    /// Throws if the eye is at the target. Looking straight along `up` is fine.
    static Camera look_at(DVec3 eye, DVec3 target, DVec3 up = {0, 1, 0}, double fov = 40);
    /// A raised three-quarter view that the scene nearly fills.
    static Camera framing(const Scene& scene, const FramingOptions& options = {});
    /// Throws unless the pose is a rotation and a translation. A uniform scale is divided out.
    static Camera from_intrinsics(const Intrinsics& intrinsics, const DMat4& camera_to_world, Convention convention);

    /// The calibration for an image of this size. A camera's own intrinsics are scaled as resizing its image would
    /// scale them; that throws unless the shape is the same, up to rounding to whole pixels.
    Intrinsics intrinsics_at(Size size, Convention convention) const;
    DMat4 camera_to_world(Convention convention) const;
    /// The size of its intrinsics, or else the largest with its aspect within `frame`, or else `frame`.
    Size natural_size(Size frame = {1920, 1080}) const;
};

/// Cameras on a level circle, looking at the scene's middle from a distance at which it fits from every side. The first
/// has the direction of Camera::framing(), and they go counter-clockwise as seen from above.
std::vector<Camera> orbit(const Scene& scene, int count, const FramingOptions& options = {});
/// `first` and its copies, turned in equal steps about the axis through `center` along `up`.
std::vector<Camera> orbit(const Camera& first, int count, DVec3 center, DVec3 up = {0, 1, 0});

/// The camera with this name, or else with this index. The error lists those that there are.
const Camera& find_camera(std::span<const Camera> cameras, std::string_view name_or_index);

/// The rotation from a Y-up world to one with this `up`: the columns are a model's right, top and front. The front is
/// +Z, or -Y if Z is up. As Environment::rotation, it puts the map's sky overhead.
glm::dmat3 upright_axes(DVec3 up);

}  // namespace gridlight
