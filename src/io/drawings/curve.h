// The curves that drawings are made of. Each kind stays itself under any affine map.
#pragma once

#include <numbers>
#include <variant>
#include <vector>

#include "io/drawings/transform.h"

namespace gridlight::io {

/// The points `center + cosine_axis cos(angle) + sine_axis sin(angle)`. The axes need not be at right angles.
struct Ellipse {
    DVec2 center, cosine_axis, sine_axis;

    /// Takes an angle's cosine and sine.
    DVec2 at(DVec2 direction) const { return center + (cosine_axis * direction.x + sine_axis * direction.y); }
};

struct Extreme {
    double angle;  ///< In radians. It is not a number if the ellipse has no width along the axis.
    DVec2 point;
};

/// Where an ellipse reaches furthest along an axis, on the side 1 or -1.
Extreme extreme_of(const Ellipse& ellipse, int axis, double side);

inline constexpr double full_turn = 2 * std::numbers::pi;

struct ControlPoint {
    DVec2 position;
    double weight = 1;  ///< Above 0.
};

/// One step of de Boor's algorithm. It is exact at 0 and 1, and in coordinates that both share.
ControlPoint blend(const ControlPoint& a, const ControlPoint& b, double fraction);

struct Straight {};

struct Arc {
    Ellipse ellipse;
    double start_angle, sweep;  ///< In radians. The sweep has either sign, and is at most a full turn.
};

/// A rational Bezier curve of any degree. A spline is a row of them.
struct Bezier {
    std::vector<ControlPoint> controls;  ///< With both ends.
};

struct Curve {
    DVec2 start, end;  ///< As the file has them, where it does. The shape only says what lies between.
    std::variant<Straight, Arc, Bezier> shape;
};

Curve bezier_curve(std::vector<ControlPoint> controls);

/// A whole ellipse then starts where it reaches furthest in x, so that its corners do not show how it was turned.
std::vector<Curve> transformed(std::vector<Curve> curves, const Transform& transform);

}  // namespace gridlight::io
