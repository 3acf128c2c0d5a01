// Seeded random scenes, against brute force, Embree and each other.
#include <glm/ext/matrix_transform.hpp>

#include "bvh/tracing.h"
#include "gridlight/load_scene.h"
#include "support/embree.h"
#include "support/files.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(RandomRays);

TEST_P(RandomRays, HitWhatBruteForceHits) {
    for (const int count : {2, 3, 9, 33, 70, 1500}) {
        Random random(count);
        Primitive mesh = random_soup(random, count - 1);
        add_triangle(mesh, {-2, -2, 0.3}, {2, -2, 0}, {0, 2, -0.2});
        const std::vector<Ray> rays = random_rays(random, 300);
        for (const TreeQuality quality : both_qualities)
            expect_brute_force_hits(ray_scene_of(device, mesh, quality), mesh, rays);
    }
}

TEST_P(RandomRays, HitWhatBruteForceHitsAtAnyScale) {
    for (const float scale : {1e-25F, 1e-12F, 1e9F, 1e25F}) {
        Random random(1);
        Primitive mesh;
        append(mesh, random_soup(random, 300), glm::scale(DMat4(1), DVec3(scale)));
        std::vector<Ray> rays = random_rays(random, 200);
        for (Ray& ray : rays) ray = {ray.origin * scale, ray.t_min * scale, ray.direction, ray.t_max * scale};
        expect_brute_force_hits(ray_scene_of(device, mesh), mesh, rays);
    }
}

TEST_P(RandomRays, HitInstancesAsBruteForceHitsTheirCopies) {
    for (const int count : {2, 50}) {
        Random random(count);
        const Primitive mesh = random_soup(random, 1500 / count);
        Primitive world;
        std::vector<RayInstance> instances(count);
        for (RayInstance& instance : instances) append(world, mesh, instance.transform = random_transform(random));
        const std::vector<Ray> rays = random_rays(random, 300);
        for (const TreeQuality quality : both_qualities) {
            expect_brute_force_hits(ray_scene_of(device, mesh, instances, quality), world, rays, count);
        }
    }
}

TEST_P(RandomRays, KeepTheirDigitsCloseToVastTriangles) {
    Random random(2);
    Primitive mesh;
    const DVec3 across = random.direction() * 1e4, along = glm::cross(across, random.direction());
    add_triangle(mesh, -across - along, across - along, along);
    const DVec3 normal = glm::normalize(glm::cross(across, along));
    std::vector<Ray> rays(500);
    for (Ray& ray : rays)
        ray = {.origin = normal * random.log_uniform(1e-2, 10), .direction = random.direction() - 2.0 * normal};
    expect_brute_force_hits(ray_scene_of(device, mesh), mesh, rays);
}

TEST_P(RandomRays, GiveTheSameBitsWithAnyTreeOnAnyDevice) {
    Random random(3);
    Primitive mesh = sphere(120, 60, 0.1);
    append(mesh, random_soup(random, 500), DMat4(1));
    append(mesh, cube(), glm::scale(DMat4(1), DVec3(1.5)));
    const std::vector<Ray> rays = random_rays(random, 20'000);
    const std::vector<RayInstance> instances{{0, random_transform(random)}, {0, random_transform(random)}, {}};
    const Device other = Device::cpu(1);
    EXPECT_TRUE(closest_hits(ray_scene_of(device, mesh), rays) ==
                closest_hits(ray_scene_of(other, mesh, TreeQuality::fast), rays));
    EXPECT_TRUE(closest_hits(ray_scene_of(device, mesh, instances, TreeQuality::fast), rays) ==
                closest_hits(ray_scene_of(other, mesh, instances), rays));
}

/// One ray in a thousand may graze an edge, or start too close to a surface for Embree's floats.
void expect_embrees_hits(const Device& device, const Primitive& mesh, const std::vector<Ray>& rays) {
    std::vector<RayHit> theirs(rays.size());
    Embree(mesh, true).closest_hits(rays, theirs);
    const std::vector<RayHit> ours = closest_hits(ray_scene_of(device, mesh), rays);
    std::size_t differing = 0, hits = 0;
    for (std::size_t ray = 0; ray < rays.size(); ++ray) {
        const RayHit &one = ours[ray], &other = theirs[ray];
        const bool is_same_point =
            one.triangle != other.triangle || glm::distance(one.barycentrics, other.barycentrics) < 1e-2F;
        differing += one.t == other.t || (std::abs(one.t / other.t - 1) < 1e-3F && is_same_point) ? 0 : 1;
        hits += one.triangle >= 0 ? 1 : 0;
    }
    EXPECT_LE(differing, rays.size() / 1000);
    EXPECT_GT(hits, rays.size() / 4);
}

TEST_P(RandomRays, HitWhatEmbreeHits) {
    Random random(4);
    Primitive mesh = sphere(100, 50, 0.1);
    append(mesh, random_soup(random, 3000), DMat4(1));
    expect_embrees_hits(device, mesh, random_rays(random, 20'000));
}

TEST_P(RandomRays, HitWhatEmbreeHitsInARoom) {
    GRIDLIGHT_SKIP_WITHOUT_DATA();
    const Scene scene = load_scene(data_folder() / "scenes/interior/hotel_room.glb");
    Primitive mesh;
    for (const Instance& instance : scene.instances) {
        for (const Primitive& part : scene.meshes[instance.mesh].primitives) append(mesh, part, instance.transform);
    }
    Random random(5);
    std::vector<Ray> rays(20'000);
    for (Ray& ray : rays)
        ray = {.origin = DVec3(9500, 1200, -8500) + random.in_cube(1000), .direction = random.direction()};
    expect_embrees_hits(device, mesh, rays);
}

}  // namespace
}  // namespace gridlight::test
