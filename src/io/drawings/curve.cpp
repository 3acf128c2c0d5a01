// Making and moving curves.
#include "io/drawings/curve.h"

#include <utility>

namespace gridlight::io {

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
            const auto [center, cosine_axis, sine_axis] = arc->ellipse;
            arc->ellipse = {map_point(transform, center), map_vector(transform, cosine_axis),
                            map_vector(transform, sine_axis)};
        } else if (Bezier* bezier = std::get_if<Bezier>(&curve.shape)) {
            for (ControlPoint& control : bezier->controls) control.position = map_point(transform, control.position);
        }
    }
    return curves;
}

}  // namespace gridlight::io
