// Brute-force answers that share no code with the rasteriser.
#pragma once

#include <optional>
#include <vector>

#include "gridlight/scene.h"

namespace gridlight::test {

struct Covering {
    std::uint32_t triangle;
    double depth;
};

/// For each pixel, every triangle of a pixel-space mesh that covers its sample, by exact integer edge functions.
std::vector<std::vector<Covering>> coverings(const Primitive& mesh, Size size, Vec2 sample = Vec2(0.5F));

struct RayHit {
    int triangle = -1;
    double depth = 0;
    glm::dvec2 weights{0.0};
};

/// The nearest triangle along the ray through a point of a perspective camera's image, in double precision.
RayHit cast_ray(const Primitive& mesh, const Camera& camera, Size size, glm::dvec2 pixel);

/// That of a pixel's centre, unless the rays just beside it meet another triangle or quite another depth; there,
/// snapping may decide.
std::optional<RayHit> clear_hit(const Primitive& mesh, const Camera& camera, Size size, int x, int y);

}  // namespace gridlight::test
