#include "render/trace/surface_passes.h"

#include <algorithm>

#include "gridlight/for_each.h"
#include "render/trace/paths.h"
#include "render/trace/stages.h"

namespace gridlight::trace {
namespace {

using namespace scalar;

constexpr std::int32_t most_rays = 1 << 21;

struct Sensor {
    Lens lens;
    int width;
    std::int32_t first_pixel;

    GRIDLIGHT_INLINE RayLanes ray_of(Index at, const Float2& shift = {0, 0}) const {
        const Float2 corner = corner_of(first_pixel + static_cast<std::int32_t>(at.x), width);
        return camera_ray(lens, corner + Float2{0.5F, 0.5F} + shift, {0, 0});
    }
};

struct MakeRay {
    Sensor sensor;
    Ray* rays;

    GRIDLIGHT_HD void operator()(Index at) const {
        const RayLanes ray = sensor.ray_of(at);
        rays[at.x] = {plain(ray.origin), ray.t_min, plain(ray.direction), ray.t_max};
    }
};

/// How the weights change from a ray to its neighbour, on the plane of a face.
GRIDLIGHT_INLINE Float2 change_of_weights(const RayLanes& ray, const RayLanes& neighbour, float distance,
                                          const PlacedFace& face) {
    const Float3 &first_edge = face.first_edge, &second_edge = face.second_edge;
    const Float3 shift = mul_add(neighbour.direction - ray.direction, distance, neighbour.origin - ray.origin);
    const Float3 across_first = cross(first_edge, ray.direction), across_second = cross(second_edge, ray.direction);
    return {dot(shift, across_second) / dot(first_edge, across_second),
            dot(shift, across_first) / dot(second_edge, across_first)};
}

struct MeasureHit {
    Sensor sensor;
    TracedView scene;
    const RayHit* hits;
    std::int32_t offset;
    FrameView out;

    GRIDLIGHT_HD void operator()(Index at) const {
        const RayHit hit = hits[at.x];
        if (hit.triangle < 0) return write_measures(out, offset + at.x, nullptr, 0, {});
        const Owner owner = scene.owners.of(hit);
        const Part& part = scene.shading.parts[owner.part];
        const Face face = face_of(part.geometry, owner.face);
        const RayLanes ray = sensor.ray_of(at);
        const PlacedFace placed = place_face(part, face, scene.lights.center);
        const Spot spot{face.corners,
                        {hit.barycentrics.x, hit.barycentrics.y},
                        change_of_weights(ray, sensor.ray_of(at, {1, 0}), hit.t, placed),
                        change_of_weights(ray, sensor.ray_of(at, {0, 1}), hit.t, placed)};
        const Float3 ahead = in_lanes(sensor.lens.to_world[2]);
        const float squared = dot(ahead, ahead), first_depth = sensor.lens.first_depth;
        const float depth = first_depth + hit.t * dot(ray.direction, ahead) / squared;
        write_measures(
            out, offset + at.x, &part, owner.face,
            measure_spot(out, part, face, spot, ray.direction, depth, first_depth * square_root(squared) + hit.t));
    }
};

}  // namespace

void SurfacePasses::write(const TracedScene& scene, const Lens& lens, int width, Pixels pixels,
                          const FrameView& target) {
    const Device& device = scene.device();
    const TracedView view = scene.view();
    for (std::int32_t done = 0; done < pixels.count; done += most_rays) {
        const std::int32_t count = std::min(pixels.count - done, most_rays);
        rays_.reserve(count);
        hits_.reserve(count);
        const Sensor sensor{lens, width, pixels.first + done};
        for_each(device, {count}, MakeRay{sensor, rays_.data()});
        find_surfaces(device, scene.trees(), view, {rays_.data(), static_cast<std::size_t>(count)}, hits_.data());
        for_each(device, {count}, MeasureHit{sensor, view, hits_.data(), done, target});
    }
}

}  // namespace gridlight::trace
