// The scenes and the sets of rays that the rays/ and build/ rows time.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "gridlight/ray.h"
#include "gridlight/scene.h"

namespace gridlight::bench {

struct RayWorkload {
    Primitive mesh;              ///< In the world, with every instance written out.
    Primitive repeated, ground;  ///< The same again, as one mesh and its placements on a ground, if it has those.
    std::vector<DMat4> placements;
    DVec3 eye, target;
    DVec3 light;  ///< The centre of a level square.
    double light_side;
    double offset;  ///< How far a ray is lifted off a surface.

    /// "room", "skull" or "field".
    static RayWorkload named(std::string_view name);

    /// Jittered, in tiles of 8x4, one plane of samples after another.
    std::vector<Ray> primary_rays(int samples) const;
    /// From the hits of other rays, which are taken in turn until there are as many. Bounces are cosine-distributed.
    std::vector<Ray> bounce_rays(std::span<const Ray> rays, std::span<const RayHit> hits) const;
    std::vector<Ray> shadow_rays(std::span<const Ray> rays, std::span<const RayHit> hits) const;
};

}  // namespace gridlight::bench
