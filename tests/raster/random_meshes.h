// Seeded meshes that reach every path of the rasteriser.
#pragma once

#include "support/meshes.h"
#include "support/random.h"

namespace gridlight::test {

/// Pixel-space triangles from a fraction of a pixel to `longest`, a third of them slivers, in and around the image.
/// With a `lattice`, vertices are multiples of it, so that edges often run through samples.
inline Primitive random_triangles(Random& random, int count, Size size, double longest, float lattice = 0) {
    Primitive mesh;
    for (int index = 0; index < count; ++index) {
        const DVec3 center{random.uniform(-10, size.width + 10), random.uniform(-10, size.height + 10), 0};
        const double reach = random.log_uniform(0.3, longest);
        const DVec3 one = random.in_cube(reach), other = random.in_cube(reach);
        const DVec3 last = index % 3 == 0 ? one + random.in_cube(2) : random.in_cube(reach);
        const double depth = random.uniform(0.1, 0.9);
        const auto place = [&](DVec3 offset) {
            const Vec2 position(center + offset);
            return Vec3(lattice > 0 ? glm::round(position / lattice) * lattice : position,
                        depth + random.uniform(-0.1, 0.1));
        };
        const Vec3 a = place(one), b = place(other), c = place(last);
        add_triangle(mesh, a, b, c);
    }
    return mesh;
}

/// World-space triangles of all sizes around the origin, so that many pass beside and behind a camera there.
inline Primitive random_surroundings(Random& random, int count) {
    Primitive mesh;
    for (int index = 0; index < count; ++index) {
        const DVec3 center = random.in_cube(4);
        const double reach = random.log_uniform(0.05, 30);
        const Vec3 a(center + random.in_cube(reach)), b(center + random.in_cube(reach)),
            c(center + random.in_cube(reach));
        add_triangle(mesh, a, b, c);
    }
    return mesh;
}

inline Camera random_camera(Random& random, double reach) {
    const DVec3 eye = random.in_cube(reach), ahead = random.in_cube(1), up = random.in_cube(1);
    return Camera::look_at(eye, eye + ahead, up, random.uniform(20, 120));
}

}  // namespace gridlight::test
