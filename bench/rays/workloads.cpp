#include "rays/workloads.h"

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <numbers>

#include "real_scenes.h"
#include "support/meshes.h"
#include "support/random.h"

namespace gridlight::bench {
namespace {

Primitive load_flat(std::string_view name) {
    const Scene scene = std::ranges::find(real_scenes, name, &RealScene::name)->load();
    Primitive whole;
    for (const Instance& instance : scene.instances) {
        for (const Primitive& part : scene.meshes[instance.mesh].primitives)
            test::append(whole, part, instance.transform);
    }
    return whole;
}

/// In rows and columns, each of height 1, on a square.
RayWorkload with_skulls(RayWorkload workload, int side, float half_ground) {
    constexpr double spacing = 1.1, golden_angle = 2.399963;
    const Primitive skull = load_flat("skull");
    const Bounds box = bounds(test::scene_of(skull));
    const DMat4 scaled = glm::scale(DMat4(1), DVec3(1 / (box.high.y - box.low.y)));
    test::append(workload.repeated, skull, glm::translate(scaled, -DVec3(box.center().x, box.low.y, box.center().z)));
    for (int index = 0; index < side * side; ++index) {
        const int row = index / side;
        const DVec3 place = DVec3(index % side - (side - 1) / 2.0, 0, row - (side - 1) / 2.0) * spacing;
        workload.placements.push_back(glm::rotate(glm::translate(DMat4(1), place), golden_angle * index, {0, 1, 0}));
        test::append(workload.mesh, workload.repeated, workload.placements.back());
    }
    test::add_sheet(workload.ground, 1, 1,
                    [&](int column, int row) { return Vec3(2 * column - 1, 0, 2 * row - 1) * half_ground; });
    test::append(workload.mesh, workload.ground, DMat4(1));
    return workload;
}

/// `make(point, normal, random)` gives the ray from a lifted hit.
template <class Make>
std::vector<Ray> rays_from_hits(const RayWorkload& workload, std::span<const Ray> rays, std::span<const RayHit> hits,
                                const Make& make) {
    if (std::ranges::none_of(hits, [](const RayHit& hit) { return hit.triangle >= 0; })) throw Error("no ray hits");
    test::Random random(hits.size());
    std::vector<Ray> made;
    made.reserve(rays.size());
    for (std::size_t index = 0; made.size() < rays.size(); index = (index + 1) % rays.size()) {
        const RayHit& hit = hits[index];
        if (hit.triangle < 0) continue;
        const Triangle corners = workload.mesh.triangles[hit.triangle];
        const DVec3 a = workload.mesh.positions[corners.x];
        const DVec3 first = DVec3(workload.mesh.positions[corners.y]) - a,
                    second = DVec3(workload.mesh.positions[corners.z]) - a;
        const DVec3 front = glm::normalize(glm::cross(first, second));
        const DVec3 normal = glm::dot(front, DVec3(rays[index].direction)) > 0 ? -front : front;
        const glm::dvec2 weights(hit.barycentrics);
        made.push_back(make(a + first * weights.x + second * weights.y + normal * workload.offset, normal, random));
    }
    return made;
}

}  // namespace

RayWorkload RayWorkload::named(std::string_view name) {
    if (name == "room") {
        return {.mesh = load_flat(name),
                .eye = {8000, 1400, -10000},
                .target = {11000, 700, -7000},
                .light = {10000, 1900, -7500},
                .light_side = 500,
                .offset = 0.1};
    }
    if (name == "skull") {
        return with_skulls(
            {.eye = {0, 0.9, 1.15}, .target = {0, 0.42, 0}, .light = {2, 4, 2}, .light_side = 1, .offset = 1e-4}, 1, 4);
    }
    return with_skulls({.eye = {0, 3.3, 4.4}, .target = {0, 0, 1}, .light = {8, 8, 2}, .light_side = 3, .offset = 1e-4},
                       7, 12);
}

std::vector<Ray> RayWorkload::primary_rays(int samples) const {
    constexpr Size size{1920, 1080}, tile{8, 4};
    const glm::dmat3 axes(Camera::look_at(eye, target).pose);
    const double focal = size.height / 2.0 / std::tan(glm::radians(30.0));
    test::Random random(1);
    std::vector<Ray> rays(size.area() * samples);
    for (std::int64_t index = 0; index < std::ssize(rays); ++index) {
        const std::int64_t number = index % size.area() / tile.area(), within = index % tile.area();
        const std::int64_t x = number % (size.width / tile.width) * tile.width + within % tile.width;
        const std::int64_t y = number / (size.width / tile.width) * tile.height + within / tile.width;
        const DVec3 ahead{x + random.uniform(0, 1) - size.width / 2.0, size.height / 2.0 - y - random.uniform(0, 1),
                          -focal};
        rays[index] = {.origin = eye, .direction = glm::normalize(axes * ahead)};
    }
    return rays;
}

std::vector<Ray> RayWorkload::bounce_rays(std::span<const Ray> rays, std::span<const RayHit> hits) const {
    return rays_from_hits(*this, rays, hits, [](DVec3 point, DVec3 normal, test::Random& random) {
        return Ray{.origin = point, .direction = glm::normalize(normal + random.direction())};
    });
}

std::vector<Ray> RayWorkload::shadow_rays(std::span<const Ray> rays, std::span<const RayHit> hits) const {
    return rays_from_hits(*this, rays, hits, [&](DVec3 point, DVec3 /*normal*/, test::Random& random) {
        return Ray{
            .origin = point, .direction = light + random.in_cube(light_side / 2) * DVec3(1, 0, 1) - point, .t_max = 1};
    });
}

}  // namespace gridlight::bench
