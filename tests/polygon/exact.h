// What the library has to answer, by brute force in rational numbers. It shares no logic with the library.
#pragma once

#include "gridlight/relate.h"

namespace gridlight::test {

/// Cuts the plane into upright slabs at every vertex and crossing, and counts edges along the middle of each.
Relation exact_relation(const Polygon& a, const Polygon& b, DVec2 offset);

Clearance exact_clearance(const Polygon& a, const Polygon& b, DVec2 offset, double distance);

/// For rings without roles or repeated points.
bool is_valid(const Polygon& polygon);

}  // namespace gridlight::test
