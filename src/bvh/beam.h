// Rays that run side by side can go through a tree as one beam. A node is then tested once, against bounds on all their
// origins and directions (Wald, Boulos and Shirley, 2007), and a triangle against each ray.
#pragma once

#include <type_traits>

#include "bvh/goals.h"
#include "bvh/walk.h"

namespace gridlight::bvh {

/// The two passes of a list have to make the same offers, however their rays are shared out.
template <Levels TreeLevels, class Goal>
constexpr bool allows_beams = TreeLevels == Levels::one && !std::is_same_v<Goal, EveryHit>;

/// Keeps the rates of a box test in floats finite.
constexpr float least_float_slope = 0x1p-100F;

/// Along one axis, a made-up ray that is inside one side of a box whenever any ray of a beam is.
struct BeamSide {
    float origin, rate;
    float role;  ///< Infinity if it enters there, and minus that if it leaves.

    // From bounds on the origins, and on directions that are scaled as a Course's.

    GRIDLIGHT_INLINE static BeamSide low(float greatest_origin, float greatest_direction) {
        return of(greatest_origin, greatest_direction, 1);
    }
    GRIDLIGHT_INLINE static BeamSide high(float least_origin, float least_direction) {
        return of(least_origin, least_direction, -1);
    }

    /// How far it is to where a node's grid begins, in cells.
    GRIDLIGHT_INLINE float start(float node_origin, float per_cell) const {
        return (node_origin - origin) * per_cell * rate;
    }

private:
    GRIDLIGHT_INLINE static BeamSide of(float origin, float along, float inwards) {
        const float rate = scalar::reciprocal(along + copysignf(least_float_slope, along));
        return {origin, rate, rate * inwards > 0 ? INFINITY : -INFINITY};
    }
};

}  // namespace gridlight::bvh
