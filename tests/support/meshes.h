// Meshes that tests and benchmarks build for themselves.
#pragma once

#include <functional>

#include "gridlight/scene.h"

namespace gridlight::test {

/// Adds a triangle with vertices of its own.
void add_triangle(Primitive& mesh, Vec3 a, Vec3 b, Vec3 c);

/// Adds a sheet of quads, two triangles each, row by row. `place` gives the vertex in a column and row. The triangles
/// are counter-clockwise where columns go right and rows go down.
void add_sheet(Primitive& mesh, int columns, int rows, const std::function<Vec3(int, int)>& place);

/// From -1 to 1, of 12 triangles that face outwards.
Primitive cube();

/// Around the origin, facing outwards, with radius 1 + bump sin(7x + 1) sin(7y + 2) sin(7z + 3) in direction (x, y, z).
Primitive sphere(int columns, int rows, double bump = 0);

/// One instance of one mesh.
Scene scene_of(Primitive primitive);

}  // namespace gridlight::test
