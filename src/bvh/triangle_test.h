// A ray against a triangle, for one lane.
#pragma once

#include "bvh/tree.h"

namespace gridlight::bvh {
/// The most that a hit's t is off, as a share of it.
constexpr float t_tolerance = 0x1p-13F;
}  // namespace gridlight::bvh

namespace gridlight::scalar {
#include "bvh/triangle-inl.h"
}

namespace gridlight::bvh {

/// A ray, with its axes turned so that it runs mostly along the last.
struct Shear {
    Vec3 origin;
    float t_per_z;
    Vec2 slope;
    int axis;  ///< Which of the mesh's that is.
    float t_max;

    // Tables of two bits for each axis.
    GRIDLIGHT_INLINE static int after(int axis) { return 0b001001 >> (2 * axis) & 3; }
    GRIDLIGHT_INLINE static int before(int axis) { return 0b010010 >> (2 * axis) & 3; }

    GRIDLIGHT_INLINE static Shear of(Vec3 origin, Vec3 direction, float t_max) {
        const Vec3 size = magnitudes(direction);
        const int beyond_x = size.x < scalar::greater(size.y, size.z), beyond_y = size.y < size.z;
        const int axis = beyond_x + (beyond_x & beyond_y);
        const auto turned = [&](Vec3 vector) {
#ifdef __CUDA_ARCH__
            const auto pick = [&](float x, float y, float z) { return axis == 0 ? x : axis == 1 ? y : z; };
            return Vec3(pick(vector.y, vector.z, vector.x), pick(vector.z, vector.x, vector.y),
                        pick(vector.x, vector.y, vector.z));
#else
            // A CPU would guess at branches, and a GPU cannot index its registers.
            const float twice[] = {vector.x, vector.y, vector.z, vector.x, vector.y};
            return Vec3(twice[axis + 1], twice[axis + 2], twice[axis]);
#endif
        };
        const Vec3 along = turned(direction);
        const float t_per_z = scalar::reciprocal(along.z);
        return {turned(origin), t_per_z, Vec2(along) * t_per_z, axis, t_max};
    }

    GRIDLIGHT_INLINE const Row& row(const StoredTriangle& stored, int own_axis) const {
        return stored.rows[own_axis == 0 ? after(axis) : own_axis == 1 ? before(axis) : axis];
    }

    /// Also gives the triangle's number.
    GRIDLIGHT_INLINE scalar::Encounter meet(const StoredTriangle& stored, std::int32_t& triangle) const {
        const Row x = fetch(row(stored, 0)), y = fetch(row(stored, 1)), z = fetch(row(stored, 2));
        triangle = z.triangle;
        return {{x.a, x.b, x.c},          {y.a, y.b, y.c},    {z.a, z.b, z.c},
                scalar::in_lanes(origin), {slope.x, slope.y}, t_per_z};
    }

    /// Calls `visit(estimate, triangle)`, unless the ray surely passes beside it.
    template <class Visit>
    GRIDLIGHT_INLINE void if_near(const StoredTriangle& stored, const Visit& visit) const {
        std::int32_t triangle = 0;
        const scalar::Encounter pair = meet(stored, triangle);
        const scalar::Sheared<float> seen(pair);
        const float error = area_error(seen);
        if (!differ_in_sign(seen.areas(), error)) visit(estimate_crossing(pair, seen.areas(), error), triangle);
    }
};

}  // namespace gridlight::bvh
