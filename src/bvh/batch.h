// A batch of rays, and the filter that says which of their hits count.
#pragma once

#include <cstdint>

#include "gridlight/host_device.h"
#include "gridlight/ray.h"

namespace gridlight::bvh {

constexpr std::uint32_t max_batch_size = 1 << 30;

struct RayBatch {
    const Ray* rays;
    std::uint32_t count;  ///< At most max_batch_size.
};

/// A hit that a filter may still refuse.
struct Candidate {
    std::uint32_t ray;  ///< In its batch.
    RayHit hit;
    bool is_front;  ///< The ray sees the triangle counter-clockwise, in its mesh's space.
};

/// A filter is a GRIDLIGHT_HD function of a Candidate that says whether it counts. It may be asked about the hits of a
/// ray in any order, and about one several times, so its answer has to depend on the candidate alone. It may also raise
/// the hit's t, so that those just behind come first.
struct KeepAll {
    GRIDLIGHT_INLINE bool operator()(const Candidate& /*candidate*/) const { return true; }
};

}  // namespace gridlight::bvh
