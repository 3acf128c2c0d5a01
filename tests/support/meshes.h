// Meshes that tests and benchmarks build for themselves.
#pragma once

#include <functional>

#include "gridlight/ray_scene.h"
#include "gridlight/scene.h"

namespace gridlight::test {

/// Adds a triangle with vertices of its own.
void add_triangle(Primitive& mesh, Vec3 a, Vec3 b, Vec3 c);

/// Adds a sheet of quads, two triangles each, row by row. `place` gives the vertex in a column and row. The triangles
/// are counter-clockwise where columns go right and rows go down.
void add_sheet(Primitive& mesh, int columns, int rows, const std::function<Vec3(int, int)>& place);

/// Adds the positions and triangles of another mesh.
void append(Primitive& mesh, const Primitive& other, const DMat4& transform);

/// From -1 to 1, of 12 triangles that face outwards.
Primitive cube();

/// Around the origin, facing outwards, with radius 1 + bump sin(7x + 1) sin(7y + 2) sin(7z + 3) in direction (x, y, z).
Primitive sphere(int columns, int rows, double bump = 0);

/// One instance of one mesh.
Scene scene_of(Primitive primitive);

/// A copy of positions and triangles.
struct DeviceMesh {
    Buffer<Vec3> positions;
    Buffer<Triangle> triangles;

    DeviceMesh(const Device& device, const Primitive& mesh)
        : positions(device, mesh.positions), triangles(device, mesh.triangles) {}
    operator RayMesh() const { return {positions, triangles}; }
};

}  // namespace gridlight::test
