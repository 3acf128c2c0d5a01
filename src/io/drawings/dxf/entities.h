// The geometry of DXF entities, as seen from above.
#pragma once

#include <span>

#include "io/drawings/drawing.h"
#include "io/drawings/dxf/records.h"

namespace gridlight::io::dxf {

/// From the coordinates of the entity's plane to those around it. Throws if that plane is tilted.
Transform plane_of(const Record& entity);

/// Its curves, of which there may be none, and whether it is closed. `vertices` are the records that follow a POLYLINE.
/// Throws if the entity is no kind of curve.
Path path_of(const Record& entity, std::span<const Record> vertices);

/// One Bezier curve for each span between a SPLINE's knots.
std::vector<Curve> spline_curves(const Record& record);

}  // namespace gridlight::io::dxf
