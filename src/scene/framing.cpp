// Placing cameras so that a whole scene is in view.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "gridlight/camera.h"
#include "gridlight/error.h"
#include "scene/checks.h"
#include "scene/hull.h"

namespace gridlight {
namespace {

/// Towards the eye of a framing camera, where +Y is up and +Z is the front.
constexpr DVec3 three_quarter_view{0.55, 0.42, 0.8};
/// The share of the image's width or height that a framed scene takes.
constexpr double framed_share = 0.9;
/// The least gap between a framing camera and the scene, over the scene's diagonal.
constexpr double least_gap = 0.1;

/// A camera that looks from the three-quarter direction, with its place still to be chosen.
Camera three_quarter_camera(const FramingOptions& options) {
    return Camera::look_at(upright_axes(options.up) * three_quarter_view, DVec3(0), options.up, options.fov);
}

/// In a camera's axes, a point is framed if |point.xy - eye.xy| <= slope.xy * (eye.z - point.z).
DVec3 framed_slope(const FramingOptions& options) {
    if (!(options.aspect > 0 && std::isfinite(options.aspect))) {
        throw Error(fmt::format("an aspect ratio of {} is not a positive number", options.aspect));
    }
    const double rise = half_fov_tangent(options.fov) * framed_share;
    return {rise * options.aspect, rise, 0};
}

double gap_from(const Bounds& box) {
    const double diagonal = glm::distance(box.low, box.high);
    return diagonal > 0 ? least_gap * diagonal : 1;
}

}  // namespace

Camera Camera::framing(const Scene& scene, const FramingOptions& options) {
    const DVec3 slope = framed_slope(options);
    Camera camera = three_quarter_camera(options);
    const glm::dmat3 axes(camera.pose);
    const Hull hull(scene);
    const auto sheared_box = [&](DVec3 shear) {
        return hull.box_of([&](DVec3 world) {
            const DVec3 point = world * axes;
            return point + shear * point.z;
        });
    };
    // The eye has to clear the extremes of point.xy + slope * point.z and of point.xy - slope * point.z.
    const DVec3 high = sheared_box(slope).high, low = sheared_box(-slope).low;
    DVec3 eye = (low + high) / 2.0;
    eye.z = std::max(
        {(high.x - low.x) / (2 * slope.x), (high.y - low.y) / (2 * slope.y), high.z + gap_from(sheared_box(DVec3(0)))});
    camera.pose[3] = glm::dvec4(axes * eye, 1);
    return camera;
}

std::vector<Camera> orbit(const Scene& scene, int count, const FramingOptions& options) {
    const DVec3 slope = framed_slope(options), up = upright_axes(options.up)[1];
    Camera first = three_quarter_camera(options);
    const DVec3 back(first.pose[2]);
    const Hull hull(scene);
    const Bounds box = hull.box();
    const DVec3 center = box.center();

    // Seen from all sides, a point is a circle about the axis. The distance at which that circle touches the frame's
    // sides, top and bottom is linear in its height and radius. So the distance does not depend on the count.
    const double sine = glm::dot(back, up), cosine = std::sqrt(1 - sine * sine), gap = gap_from(box);
    const DVec3 per_height{sine, sine + cosine / slope.y, sine - cosine / slope.y};
    const DVec3 per_radius{std::hypot(cosine, 1 / slope.x), std::abs(cosine - sine / slope.y), cosine + sine / slope.y};
    const Bounds needed = hull.box_of([&](DVec3 world) {
        const double height = glm::dot(world - center, up), radius = glm::length(world - center - height * up);
        return glm::max(per_height * height + per_radius * radius, sine * height + cosine * radius + gap);
    });
    first.pose[3] = glm::dvec4(center + back * std::max({needed.high.x, needed.high.y, needed.high.z, gap}), 1);
    return orbit(first, count, center, up);
}

}  // namespace gridlight
