// Rays that run side by side are traced together, and have to find what they find apart.
#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "bvh/tracing.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(RaysSideBySide);

constexpr int beam_size = 32;

/// A ray without a direction after each one keeps them apart.
void expect_the_same_apart(const RayScene& scene, const std::vector<Ray>& rays) {
    std::vector<Ray> spaced;
    for (const Ray& ray : rays) spaced.insert(spaced.end(), {ray, Ray{}});
    const std::vector<RayHit> together = closest_hits(scene, rays), apart = closest_hits(scene, spaced);
    std::size_t hits = 0;
    for (std::size_t ray = 0; ray < rays.size(); ++ray) {
        ASSERT_EQ(together[ray], apart[2 * ray]) << "ray " << ray;
        hits += together[ray].triangle >= 0 ? 1 : 0;
    }
    EXPECT_GT(hits, rays.size() / 8);
}

/// Towards the cube from -1 to 1. Some leave one point, some are parallel, and some straddle a plane of the axes.
std::vector<Ray> random_beams(Random& random, int count, double distance) {
    std::vector<Ray> rays;
    for (int beam = 0; beam < count; ++beam) {
        DVec3 ahead = random.direction();
        if (beam % 3 == 0) ahead[random.integer(0, 2)] = 0;
        const DVec3 start = random.in_cube(0.8) - ahead * distance;
        const double breadth = beam % 4 == 0 ? 0 : random.log_uniform(1e-6, 0.1);
        const double spread = beam % 4 == 1 ? 0 : random.log_uniform(1e-6, 0.1) / distance;
        for (int index = 0; index < beam_size; ++index) {
            const double length = random.log_uniform(0.1, 10);
            Ray ray{.origin = start + random.in_cube(1) * breadth,
                    .direction = (ahead + random.in_cube(1) * spread) * length};
            if (beam % 5 == 0) ray.t_min = static_cast<float>((distance + random.uniform(-2, 0)) / length);
            if (beam % 7 == 0) ray.t_max = static_cast<float>((distance + random.uniform(0, 1)) / length);
            rays.push_back(ray);
        }
    }
    return rays;
}

TEST_P(RaysSideBySide, FindTheSameAtAnyScaleAndDistance) {
    Random random(1);
    Primitive unit = sphere(40, 20, 0.1);
    append(unit, random_soup(random, 30), DMat4(1));
    for (const float scale : {1e-20F, 1.0F, 1e20F}) {
        Primitive mesh;
        append(mesh, unit, glm::scale(DMat4(1), DVec3(scale)));
        const RayScene scene = ray_scene_of(device, mesh);
        for (const double distance : {0.1, 3.0, 1e5}) {
            std::vector<Ray> rays = random_beams(random, 100, distance);
            for (Ray& ray : rays) ray = {ray.origin * scale, ray.t_min * scale, ray.direction, ray.t_max * scale};
            expect_the_same_apart(scene, rays);
        }
    }
}

TEST_P(RaysSideBySide, FindTheSameThroughVerticesAndEdges) {
    constexpr int side = 16;
    Primitive mesh;
    add_sheet(mesh, side, side, [](int x, int y) { return Vec3(x, y, (x * x + 3 * y) % 4); });
    std::vector<Ray> rays;
    for (int y = 0; y <= 2 * side; ++y) {
        for (int x = 0; x <= 2 * side; ++x)
            rays.push_back({Vec3(Vec2(x, y) / 2.0F, 9), 0, {x % 3 == 0 ? -0.0F : 0.0F, 0, -1}});
    }
    expect_the_same_apart(ray_scene_of(device, mesh), rays);
}

TEST_P(RaysSideBySide, FindTheSameWhereTheyCoverManyTriangles) {
    Random random(2);
    expect_the_same_apart(ray_scene_of(device, sphere(300, 150, 0.1)), random_beams(random, 200, 3));
}

TEST_P(RaysSideBySide, FindTheSameInABatchThatKeepsAWholeGpuBusy) {
    // A picture of a floor and then of a dense ball, with some scattered rays between, and a last beam that is not
    // full.
    constexpr int side = 768;
    Primitive mesh;
    add_sheet(mesh, 4, 4, [](int x, int y) { return Vec3(2 * x - 4, 2 * y - 4, -1); });
    append(mesh, sphere(240, 120, 0.1), glm::translate(DMat4(1), {0, -1, 0}));
    Random random(3);
    std::vector<Ray> rays;
    for (int pixel = 0; pixel < side * side - 5; ++pixel) {
        const Vec2 place = Vec2(pixel % side, pixel / side) / float{side} - 0.5F;
        rays.push_back({{0, 0, 4}, 0, {place.x, -place.y, -1}});
    }
    std::ranges::copy(random_rays(random, 1000), rays.begin() + side * side / 4);
    expect_the_same_apart(ray_scene_of(device, mesh), rays);
    const std::vector<RayInstance> twice{{.transform = DMat4(1)}, {.transform = glm::translate(DMat4(1), {1, 2, 0.5})}};
    expect_the_same_apart(ray_scene_of(device, mesh, twice), rays);
}

TEST_P(RaysSideBySide, BreakTiesWhereTheyStartOnASurface) {
    Primitive mesh;
    for (const int cells : {1, 7, 2, 5}) {
        add_sheet(mesh, cells, cells, [&](int x, int y) { return Vec3(Vec2(x, y) / static_cast<float>(cells), 0); });
    }
    const RayScene scene = ray_scene_of(device, mesh);
    Random random(4);
    for (const float along : {-1.0F, 1.0F}) {
        std::vector<Ray> rays;
        for (int beam = 0; beam < 50; ++beam) {
            rays.insert(rays.end(), beam_size, {{random.uniform(0, 1), random.uniform(0, 1), 0}, 0, {0, 0, along}});
        }
        for (const RayHit& hit : closest_hits(scene, rays)) {
            ASSERT_EQ(hit.t, 0);
            ASSERT_LT(hit.triangle, 2);
        }
    }
}

TEST_P(RaysSideBySide, AreNotDisturbedByABadOneAmongThem) {
    const Ray good{{0.1F, 0.2F, 3}, 0, {0, 0, -1}};
    const Ray bad[] = {{{NAN, 0, 3}, 0, {0, 0, -1}},    {good.origin, NAN, {0, 0, -1}},
                       {good.origin, 0, {NAN, 0, -1}},  {good.origin, 0, {0, 0, -1}, NAN},
                       {good.origin, 3, {0, 0, -1}, 2}, {good.origin, 0, {0, 0, -1e31F}},
                       {{0, 0, 1e31F}, 0, {0, 0, -1}}};
    const RayScene scene = ray_scene_of(device, cube());
    for (const Ray& one : bad) {
        std::vector<Ray> rays(beam_size, good);
        rays[13] = one;
        const std::vector<RayHit> hits = closest_hits(scene, rays);
        for (int ray = 0; ray < beam_size; ++ray) EXPECT_EQ(hits[ray].t, ray == 13 ? INFINITY : 2);
    }
}

}  // namespace
}  // namespace gridlight::test
