// Embree, as a peer for tests and benchmarks of ray queries.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "gridlight/ray.h"
#include "gridlight/scene.h"

struct RTCDeviceTy;
struct RTCSceneTy;

namespace gridlight::test {

/// Its best tree over a mesh in host memory. Queries use all cores.
class Embree {
public:
    /// It is watertight only if it is robust, and faster if not.
    Embree(const Primitive& mesh, bool is_robust);
    /// Instances of one mesh, beside another.
    Embree(const Primitive& repeated, std::span<const DMat4> transforms, const Primitive& rest);

    static std::string version();

    /// Packets are faster for rays that lie side by side.
    enum class Grouping { single, packets };

    void closest_hits(std::span<const Ray> rays, std::span<RayHit> hits, Grouping grouping = Grouping::single) const;
    void any_hits(std::span<const Ray> rays, std::span<std::uint8_t> is_hit,
                  Grouping grouping = Grouping::single) const;

private:
    std::shared_ptr<RTCDeviceTy> device_;
    std::shared_ptr<RTCSceneTy> scene_;
};

}  // namespace gridlight::test
