#include "bvh/tracing.h"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <optional>

namespace gridlight {

void PrintTo(const RayHit& hit, std::ostream* out) {
    *out << "{t " << hit.t << ", triangle " << hit.triangle << ", instance " << hit.instance << "}";
}

namespace test {
namespace {

struct ExactHit {
    double t;
    int triangle;
    double error;  ///< How far off its t may be.
};

/// By Cramer's rule, in order. Nothing if moving a vertex by `blur` could change which triangles are hit.
std::optional<std::vector<ExactHit>> exact_hits(const Primitive& mesh, const Ray& ray, double blur, bool is_blurred) {
    std::vector<ExactHit> hits;
    const DVec3 origin(ray.origin), along(ray.direction);
    for (int index = 0; index < std::ssize(mesh.triangles); ++index) {
        const Triangle corners = mesh.triangles[index];
        const DVec3 a = DVec3(mesh.positions[corners.x]) - origin, b = DVec3(mesh.positions[corners.y]) - origin,
                    c = DVec3(mesh.positions[corners.z]) - origin, normal = glm::cross(b - a, c - a);
        const double approach = glm::dot(normal, along), t = glm::dot(normal, a) / approach;
        const auto inset = [&](DVec3 from, DVec3 to) {
            return glm::dot(glm::cross(from, to), along) /
                   std::copysign(glm::length(glm::cross(to - from, along)), approach);
        };
        double least_inset = inset(a, b);
        if (least_inset > -blur) least_inset = std::min({least_inset, inset(b, c), inset(c, a)});
        if (least_inset < -blur) continue;
        // Rounding the ray's slope moves it by a share of the way, and an instance's transform by the blur.
        const double error = std::abs(t) * 0x1p-13 + (is_blurred ? blur : std::abs(t) * glm::length(along) * 0x1p-22) *
                                                         glm::length(normal) / std::abs(approach);
        if (least_inset < blur || std::abs(t - ray.t_min) < error || std::abs(t - ray.t_max) < error)
            return std::nullopt;
        if (t > ray.t_min && t < ray.t_max) hits.push_back({t, index, error});
    }
    return hits;
}

}  // namespace

RayScene ray_scene_of(const Device& device, const Primitive& mesh, TreeQuality quality) {
    return {device, DeviceMesh(device, mesh), quality};
}

RayScene ray_scene_of(const Device& device, const Primitive& mesh, const std::vector<RayInstance>& instances,
                      TreeQuality quality) {
    const DeviceMesh copy(device, mesh);
    return {device, std::vector<RayMesh>{copy}, instances, quality};
}

std::vector<RayHit> closest_hits(const RayScene& scene, const std::vector<Ray>& rays) {
    const Buffer<Ray> on_device(scene.device(), rays);
    Buffer<RayHit> hits(scene.device(), rays.size());
    Buffer<std::uint8_t> is_hit(scene.device(), rays.size());
    scene.closest_hits(on_device, hits);
    scene.any_hits(on_device, is_hit);
    std::vector<RayHit> found = hits.download();
    EXPECT_TRUE(
        std::ranges::equal(found, is_hit.download(), {}, [](const RayHit& hit) { return hit.triangle >= 0 ? 1 : 0; }));
    return found;
}

std::vector<std::vector<RayHit>> all_hits(const RayScene& scene, const std::vector<Ray>& rays) {
    const Buffer<Ray> on_device(scene.device(), rays);
    const HitLists found = scene.all_hits(on_device);
    const std::vector<std::int64_t> offsets = found.offsets.download();
    const std::vector<RayHit> hits = found.hits.download();
    std::vector<std::vector<RayHit>> lists;
    std::vector<RayHit> first;
    for (std::size_t ray = 0; ray < rays.size(); ++ray) {
        const std::vector<RayHit>& list =
            lists.emplace_back(hits.begin() + offsets[ray], hits.begin() + offsets[ray + 1]);
        EXPECT_TRUE(std::ranges::is_sorted(list, {}, &RayHit::t));
        first.push_back(list.empty() ? RayHit{} : list.front());
    }
    EXPECT_EQ(offsets.back(), std::ssize(hits));
    EXPECT_EQ(first, closest_hits(scene, rays));
    return lists;
}

std::vector<ClosestPoint> closest_points(const RayScene& scene, const std::vector<Vec3>& points, float max_distance) {
    const Buffer<Vec3> on_device(scene.device(), points);
    Buffer<ClosestPoint> closest(scene.device(), points.size());
    scene.closest_points(on_device, closest, max_distance);
    return closest.download();
}

void expect_brute_force_hits(const RayScene& scene, const Primitive& world, const std::vector<Ray>& rays,
                             int instance_count) {
    const Bounds box = bounds(scene_of(world));
    const double blur = glm::distance(box.low, box.high) * (instance_count == 1 ? 1e-6 : 4e-6);
    const int per_instance = static_cast<int>(world.triangles.size()) / instance_count;
    const std::vector<std::vector<RayHit>> lists = all_hits(scene, rays);
    std::size_t judged = 0, hit_count = 0;
    for (std::size_t ray = 0; ray < rays.size(); ++ray) {
        const std::optional<std::vector<ExactHit>> expected = exact_hits(world, rays[ray], blur, instance_count > 1);
        if (!expected) continue;
        ++judged;
        hit_count += expected->size();
        ASSERT_EQ(lists[ray].size(), expected->size()) << "ray " << ray;
        for (const RayHit& hit : lists[ray]) {
            const auto exact =
                std::ranges::find(*expected, hit.instance * per_instance + hit.triangle, &ExactHit::triangle);
            ASSERT_NE(exact, expected->end()) << "ray " << ray;
            ASSERT_NEAR(hit.t, exact->t, exact->error) << "ray " << ray;
            const Triangle corners = world.triangles[exact->triangle];
            const DVec3 a = world.positions[corners.x], b = world.positions[corners.y], c = world.positions[corners.z];
            const DVec3 point = a + (b - a) * double{hit.barycentrics.x} + (c - a) * double{hit.barycentrics.y};
            const DVec3 aside = glm::cross(point - DVec3(rays[ray].origin), glm::normalize(DVec3(rays[ray].direction)));
            ASSERT_LT(glm::length(aside), 1000 * blur) << "ray " << ray;
        }
    }
    EXPECT_GT(judged, rays.size() * 8 / 10);
    EXPECT_GT(hit_count, rays.size() / 10);
}

Primitive random_soup(Random& random, int count) {
    Primitive mesh;
    for (int index = 0; index < count; ++index) {
        const DVec3 corner = random.in_cube(1);
        const double length = random.log_uniform(0.02, 1.5), width = length * random.log_uniform(0.01, 1);
        add_triangle(mesh, corner, corner + random.direction() * length, corner + random.direction() * width);
    }
    return mesh;
}

std::vector<Ray> random_rays(Random& random, int count) {
    std::vector<Ray> rays(count);
    for (Ray& ray : rays) {
        const DVec3 origin = random.in_cube(2);
        const double length = random.log_uniform(1e-3, 1e3);
        DVec3 direction = glm::normalize(random.in_cube(1) - origin) * length;
        // Some lie in a plane of two axes, or almost.
        if (const int axis = random.integer(0, 11); axis < 3)
            direction[axis] *= random.integer(0, 1) * random.log_uniform(1e-8, 1e-2);
        ray = {.origin = origin, .direction = direction};
        if (random.integer(0, 3) != 0) continue;
        ray.t_min = static_cast<float>(random.uniform(0, 2) / length);
        ray.t_max = ray.t_min + static_cast<float>(random.uniform(0, 2) / length);
    }
    return rays;
}

DMat4 random_transform(Random& random) {
    DMat4 transform =
        glm::rotate(glm::translate(DMat4(1), random.in_cube(1)), random.uniform(0, 6), random.direction());
    transform =
        glm::scale(transform, DVec3(random.uniform(0.2, 0.8), random.uniform(0.2, 0.8), random.integer(0, 1) - 0.5));
    transform[0] += transform[1] * random.uniform(0, 0.5);
    return transform;
}

}  // namespace test
}  // namespace gridlight
