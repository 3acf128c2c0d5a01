// What a tree is built over: boxes that each stand for an item, or for a part of one.
#pragma once

#include <cstdint>

#include "bvh/box.h"
#include "grid/atomics.h"
#include "gridlight/ray_scene.h"

namespace gridlight::bvh {

/// A reference, or a node of a binary tree.
struct alignas(16) Bounded {
    Vec3 low;
    std::int32_t left;  ///< A child, or the item of a leaf.
    Vec3 high;
    std::int32_t right;  ///< A child, or -1 in a leaf.

    GRIDLIGHT_INLINE static Bounded leaf(const Box& box, std::int64_t item) {
        return {box.low, static_cast<std::int32_t>(item), box.high, -1};
    }

    GRIDLIGHT_INLINE Box box() const { return {low, high}; }
    GRIDLIGHT_INLINE bool is_leaf() const { return right < 0; }
    GRIDLIGHT_INLINE std::int32_t other_than(std::int32_t child) const { return child == left ? right : left; }
};

/// A box that many threads grow at once. All zeros is the empty one.
struct SharedBox {
    std::uint32_t sides[6];

    GRIDLIGHT_INLINE void add(const Box& box) {
        for (int axis = 0; axis < 3; ++axis) {
            atomic_max(sides[axis], ~FloatKey::of(box.low[axis]));
            atomic_max(sides[axis + 3], FloatKey::of(box.high[axis]));
        }
    }

    GRIDLIGHT_INLINE Box box() const {
        if (sides[0] == 0) return Box::empty();
        return {{FloatKey::value(~sides[0]), FloatKey::value(~sides[1]), FloatKey::value(~sides[2])},
                {FloatKey::value(sides[3]), FloatKey::value(sides[4]), FloatKey::value(sides[5])}};
    }
};

/// A triangle's vertices. Those of one that cannot be found are all NaN.
struct Corners {
    Vec3 a, b, c;

    GRIDLIGHT_INLINE Box box() const {
        if (a.x != a.x) return Box::empty();  // NOLINT(misc-redundant-expression)
        return {least(least(a, b), c), greatest(greatest(a, b), c)};
    }
};

/// A RayMesh's arrays, for kernels.
struct MeshArrays {
    const Vec3* positions;
    const Triangle* triangles;
    std::size_t position_count;

    explicit MeshArrays(const RayMesh& mesh)
        : positions(mesh.positions.data()), triangles(mesh.triangles.data()), position_count(mesh.positions.size()) {}

    GRIDLIGHT_INLINE bool has_vertices(Triangle indices) const {
        return indices.x < position_count && indices.y < position_count && indices.z < position_count;
    }

    GRIDLIGHT_INLINE Corners corners(std::int64_t triangle) const {
        const Triangle indices = triangles[triangle];
        if (has_vertices(indices)) {
            const Corners found{positions[indices.x], positions[indices.y], positions[indices.z]};
            if (is_in_range(found.a) && is_in_range(found.b) && is_in_range(found.c)) return found;
        }
        return {Vec3(NAN), Vec3(NAN), Vec3(NAN)};
    }
};

/// References in device memory.
struct References {
    Bounded* items;
    std::int32_t count;
    Box bounds;
};

}  // namespace gridlight::bvh
