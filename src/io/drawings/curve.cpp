// Making and moving curves.
#include "io/drawings/curve.h"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <utility>

namespace gridlight::io {
namespace {

/// What rounding does to the axes of a map that only turns or mirrors.
constexpr double rigid_slack = 1e-14;

bool is_rigid(const Transform& transform) {
    const DVec2 x_axis = transform[0], y_axis = transform[1];
    return std::abs(glm::length(x_axis) - 1) + std::abs(glm::length(y_axis) - 1) + std::abs(glm::dot(x_axis, y_axis)) <
           rigid_slack;
}

/// A circle that is only turned or mirrored keeps its axes, and so its exact radius.
Arc transformed(const Arc& arc, const Transform& transform) {
    const auto [center, cosine_axis, sine_axis] = arc.ellipse;
    const bool is_upright_circle = cosine_axis.y == 0 && cosine_axis.x > 0 && sine_axis == quarter_turned(cosine_axis);
    if (is_upright_circle && is_rigid(transform)) {
        const DVec2 start = map_vector(transform, {std::cos(arc.start_angle), std::sin(arc.start_angle)});
        return {{map_point(transform, center), cosine_axis, sine_axis},
                std::atan2(start.y, start.x),
                glm::determinant(transform) < 0 ? -arc.sweep : arc.sweep};
    }
    return {{map_point(transform, center), map_vector(transform, cosine_axis), map_vector(transform, sine_axis)},
            arc.start_angle,
            arc.sweep};
}

}  // namespace

Extreme extreme_of(const Ellipse& ellipse, int axis, double side) {
    const DVec2 gradient(ellipse.cosine_axis[axis], ellipse.sine_axis[axis]);
    const double reach = side * std::hypot(gradient.x, gradient.y);
    const DVec2 direction = gradient / reach;
    Extreme extreme{std::atan2(direction.y, direction.x), ellipse.at(direction)};
    extreme.point[axis] = ellipse.center[axis] + reach;
    return extreme;
}

ControlPoint blend(const ControlPoint& a, const ControlPoint& b, double fraction) {
    const double weight = std::lerp(a.weight, b.weight, fraction), share = fraction * b.weight / weight;
    return {{std::lerp(a.position.x, b.position.x, share), std::lerp(a.position.y, b.position.y, share)}, weight};
}

Curve bezier_curve(std::vector<ControlPoint> controls) {
    const DVec2 start = controls.front().position, end = controls.back().position;
    return {start, end, Bezier{std::move(controls)}};
}

std::vector<Curve> transformed(std::vector<Curve> curves, const Transform& transform) {
    for (Curve& curve : curves) {
        curve.start = map_point(transform, curve.start);
        curve.end = map_point(transform, curve.end);
        if (Arc* arc = std::get_if<Arc>(&curve.shape)) {
            *arc = transformed(*arc, transform);
            if (curve.start != curve.end || std::abs(arc->sweep) != full_turn) continue;
            if (const Extreme extreme = extreme_of(arc->ellipse, 0, 1); !std::isnan(extreme.angle)) {
                curve.start = curve.end = extreme.point;
                arc->start_angle = extreme.angle;
            }
        } else if (Bezier* bezier = std::get_if<Bezier>(&curve.shape)) {
            for (ControlPoint& control : bezier->controls) control.position = map_point(transform, control.position);
        }
    }
    return curves;
}

}  // namespace gridlight::io
