// The ways in which files state an arc. Angles are in degrees, and grow from x towards y.
#pragma once

#include "io/drawings/curve.h"

namespace gridlight::io {

Ellipse upright_ellipse(DVec2 center, DVec2 radii);

/// From one angle up to another. If they are equal, or a whole turn apart within rounding, it is the whole ellipse,
/// and only then does it end exactly at its start.
Curve arc_between_angles(const Ellipse& ellipse, double start_angle, double end_angle);

/// A DXF polyline's segment. The bulge is the tangent of a quarter of the sweep.
Curve bulged_segment(DVec2 start, DVec2 end, double bulge);

/// The arguments of an arc in an SVG path.
struct ArcChoice {
    DVec2 radii;
    double rotation = 0;
    bool is_large = false;
    bool is_increasing = true;
};

/// Radii that cannot span the ends grow until they do, and a radius of 0 gives a line.
Curve arc_between_points(DVec2 start, DVec2 end, const ArcChoice& choice);

}  // namespace gridlight::io
