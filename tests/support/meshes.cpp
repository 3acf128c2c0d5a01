#include "support/meshes.h"

#include <cmath>
#include <numbers>

namespace gridlight::test {

void add_triangle(Primitive& mesh, Vec3 a, Vec3 b, Vec3 c) {
    const auto first = static_cast<unsigned>(mesh.positions.size());
    mesh.positions.insert(mesh.positions.end(), {a, b, c});
    mesh.triangles.emplace_back(first, first + 1, first + 2);
}

void add_sheet(Primitive& mesh, int columns, int rows, const std::function<Vec3(int, int)>& place) {
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            const auto corner = static_cast<unsigned>(mesh.positions.size()), below = corner + columns + 1;
            mesh.positions.push_back(place(column, row));
            if (row == rows || column == columns) continue;
            mesh.triangles.emplace_back(corner, below, corner + 1);
            mesh.triangles.emplace_back(corner + 1, below, below + 1);
        }
    }
}

void append(Primitive& mesh, const Primitive& other, const DMat4& transform) {
    const auto first = static_cast<unsigned>(mesh.positions.size());
    for (const Vec3& position : other.positions) mesh.positions.emplace_back(transform * glm::dvec4(position, 1));
    for (const Triangle& triangle : other.triangles) mesh.triangles.push_back(triangle + first);
}

Primitive cube() {
    Primitive mesh;
    for (int axis = 0; axis < 3; ++axis) {
        for (const float side : {-1.0F, 1.0F}) {
            add_sheet(mesh, 1, 1, [&](int column, int row) {
                Vec3 corner(side);
                corner[(axis + 1) % 3] *= static_cast<float>(2 * column - 1);
                corner[(axis + 2) % 3] = static_cast<float>(1 - 2 * row);
                return corner;
            });
        }
    }
    return mesh;
}

Primitive sphere(int columns, int rows, double bump) {
    Primitive mesh;
    add_sheet(mesh, columns, rows, [&](int column, int row) {
        // The seam and the poles repeat their positions exactly, so the surface is closed.
        const double around = 2 * std::numbers::pi * (column % columns) / columns, down = std::numbers::pi * row / rows;
        const double ring = row == rows ? 0 : std::sin(down);
        const DVec3 unit(ring * std::sin(around), std::cos(down), ring * std::cos(around));
        return Vec3(unit * (1 + bump * std::sin(7 * unit.x + 1) * std::sin(7 * unit.y + 2) * std::sin(7 * unit.z + 3)));
    });
    return mesh;
}

Scene scene_of(Primitive primitive) {
    return {.meshes = {{"mesh", {std::move(primitive)}}}, .instances = {{"instance"}}};
}

}  // namespace gridlight::test
