// Ray queries on host memory, what brute force says of them, and random inputs.
#pragma once

#include <ostream>
#include <vector>

#include "gridlight/ray_scene.h"
#include "support/devices.h"
#include "support/meshes.h"
#include "support/random.h"

namespace gridlight {
void PrintTo(const RayHit& hit, std::ostream* out);
}

namespace gridlight::test {

inline constexpr TreeQuality both_qualities[] = {TreeQuality::fast, TreeQuality::best};

RayScene ray_scene_of(const Device& device, const Primitive& mesh, TreeQuality quality = TreeQuality::best);
RayScene ray_scene_of(const Device& device, const Primitive& mesh, const std::vector<RayInstance>& instances,
                      TreeQuality quality = TreeQuality::best);

/// Also checks that any_hits() says the same.
std::vector<RayHit> closest_hits(const RayScene& scene, const std::vector<Ray>& rays);
/// Also checks that each list is in order, and begins with the closest hit.
std::vector<std::vector<RayHit>> all_hits(const RayScene& scene, const std::vector<Ray>& rays);
std::vector<ClosestPoint> closest_points(const RayScene& scene, const std::vector<Vec3>& points,
                                         float max_distance = INFINITY);

/// Compares all hits of each ray with those of every triangle in double precision. Rays that pass within rounding of an
/// edge are left out, and most have to be left in. A hit's triangle counts through the instances, as in `world`.
void expect_brute_force_hits(const RayScene& scene, const Primitive& world, const std::vector<Ray>& rays,
                             int instance_count = 1);

/// Unconnected triangles around the cube from -1 to 1: large, small and thin ones.
Primitive random_soup(Random& random, int count);
/// From around that cube towards points in it, with any length and some with a range.
std::vector<Ray> random_rays(Random& random, int count);
/// Turned, scaled unevenly, sheared and perhaps mirrored, within a few units of the origin.
DMat4 random_transform(Random& random);

}  // namespace gridlight::test
