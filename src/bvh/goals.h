// What a query does with the hits of a ray.
//
// A goal has start(ray), and offer(ray, hit, t_max) for each hit within the ray's range. That may lower t_max, and
// returns whether the ray is finished. Hits come in any order, and a triangle that was split may come several times.
#pragma once

#include <cmath>
#include <type_traits>

#include "gridlight/host_device.h"
#include "gridlight/ray.h"

namespace gridlight::bvh {

/// Breaks ties. A miss comes last.
GRIDLIGHT_INLINE bool has_lower_id(std::int32_t instance, std::int32_t triangle, std::int32_t other_instance,
                                   std::int32_t other_triangle) {
    return instance != other_instance
               ? static_cast<std::uint32_t>(instance) < static_cast<std::uint32_t>(other_instance)
               : triangle < other_triangle;
}

GRIDLIGHT_INLINE bool has_lower_id(const RayHit& hit, const RayHit& other) {
    return has_lower_id(hit.instance, hit.triangle, other.instance, other.triangle);
}

struct ClosestHits {
    RayHit* results;  ///< One for each ray.

    GRIDLIGHT_INLINE void start(std::uint32_t ray) const { results[ray] = {INFINITY, {0, 0}, -1, -1}; }

    GRIDLIGHT_INLINE bool offer(std::uint32_t ray, const RayHit& hit, float& t_max) const {
        if (hit.t < t_max || has_lower_id(hit, results[ray])) results[ray] = hit;
        t_max = hit.t;
        return false;
    }
};

struct AnyHits {
    std::uint8_t* results;  ///< For each ray, whether it hits.

    GRIDLIGHT_INLINE void start(std::uint32_t ray) const { results[ray] = 0; }

    GRIDLIGHT_INLINE bool offer(std::uint32_t ray, const RayHit& /*hit*/, float& /*t_max*/) const {
        results[ray] = 1;
        return true;
    }
};

/// One of those two for a single ray, with its result in registers.
template <class Goal>
struct Kept {
    std::remove_pointer_t<decltype(Goal::results)> result;

    GRIDLIGHT_INLINE Kept() { Goal{&result}.start(0); }

    GRIDLIGHT_INLINE bool offer(std::uint32_t /*ray*/, const RayHit& hit, float& t_max) {
        return Goal{&result}.offer(0, hit, t_max);
    }
};

/// Lists every offer, repeats included. Without a list, it only counts them.
struct EveryHit {
    std::int64_t* counts;
    const std::int64_t* offsets = nullptr;
    RayHit* hits = nullptr;

    GRIDLIGHT_INLINE void start(std::uint32_t ray) const { counts[ray] = 0; }

    GRIDLIGHT_INLINE bool offer(std::uint32_t ray, const RayHit& hit, float& /*t_max*/) const {
        if (hits != nullptr) hits[offsets[ray] + counts[ray]] = hit;
        ++counts[ray];
        return false;
    }
};

}  // namespace gridlight::bvh
