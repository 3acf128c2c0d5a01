// Axis-aligned boxes.
#pragma once

#include <cfloat>

#include "grid/lanes/scalar.h"
#include "gridlight/ray_scene.h"

namespace gridlight::bvh {

GRIDLIGHT_INLINE Vec3 least(Vec3 a, Vec3 b) {
    return {scalar::lesser(a.x, b.x), scalar::lesser(a.y, b.y), scalar::lesser(a.z, b.z)};
}

GRIDLIGHT_INLINE Vec3 greatest(Vec3 a, Vec3 b) {
    return {scalar::greater(a.x, b.x), scalar::greater(a.y, b.y), scalar::greater(a.z, b.z)};
}

GRIDLIGHT_INLINE float greatest_of(Vec3 vector) {
    return scalar::greater(scalar::greater(vector.x, vector.y), vector.z);
}

GRIDLIGHT_INLINE Vec3 magnitudes(Vec3 vector) {
    return {fabsf(vector.x), fabsf(vector.y), fabsf(vector.z)};
}

/// False for NaN too.
GRIDLIGHT_INLINE bool is_in_range(Vec3 point) {
    const Vec3 size = magnitudes(point);
    return (size.x <= max_ray_coordinate) & (size.y <= max_ray_coordinate) & (size.z <= max_ray_coordinate);
}

/// Integers that sort as floats do, for the atomics and reductions that take only those.
struct FloatKey {
    static constexpr std::uint32_t sign = 0x80000000;

    GRIDLIGHT_INLINE static std::uint32_t of(float value) {
        const std::int32_t bits = scalar::signed_bits_of(value);
        return bits ^ ((bits >> 31) | sign);
    }

    GRIDLIGHT_INLINE static float value(std::uint32_t key) {
        return scalar::float_with_bits(static_cast<std::int32_t>((key & sign) != 0 ? key ^ sign : ~key));
    }
};

struct Box {
    Vec3 low, high;

    /// It has no area, and its centre is the origin.
    GRIDLIGHT_INLINE static Box empty() { return {Vec3(FLT_MAX), Vec3(-FLT_MAX)}; }

    GRIDLIGHT_INLINE bool is_empty() const { return low.x > high.x; }
    GRIDLIGHT_INLINE Vec3 center() const { return (low + high) * 0.5F; }
    GRIDLIGHT_INLINE Vec3 sides() const { return greatest(high - low, Vec3(0)); }
};

GRIDLIGHT_INLINE Box merged(const Box& a, const Box& b) {
    return {least(a.low, b.low), greatest(a.high, b.high)};
}

GRIDLIGHT_INLINE Box common(const Box& a, const Box& b) {
    return {greatest(a.low, b.low), least(a.high, b.high)};
}

/// Measures boxes in units of a whole mesh, so that areas neither overflow nor vanish at any scale.
struct Ruler {
    float per_unit;

    GRIDLIGHT_INLINE static Ruler for_all_in(const Box& whole) {
        return {1 / scalar::greater(greatest_of(whole.sides()), 0x1p-100F)};
    }

    /// Half of it, which is as good for comparing.
    GRIDLIGHT_INLINE float bare_area(const Box& box) const {
        const Vec3 sides = box.sides() * per_unit;
        return fmaf(sides.x, sides.y + sides.z, sides.y * sides.z);
    }

    /// That of a slightly thicker box, as a stored one is. Otherwise all ways to cut a plane would cost the same, also
    /// into thin strips.
    GRIDLIGHT_INLINE float area(const Box& box) const {
        constexpr float padding = 0x1p-10F;
        const Vec3 sides = box.sides() * per_unit;
        const float girth = sides.x + sides.y + sides.z;
        return fmaf(girth * padding, girth, bare_area(box));
    }
};

}  // namespace gridlight::bvh
