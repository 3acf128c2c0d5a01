// Rays through edges and vertices, and past them.
#include <gmock/gmock.h>

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "bvh/tracing.h"

namespace gridlight::test {
namespace {

using testing::Each;
using testing::SizeIs;

GRIDLIGHT_DEVICE_SUITE(Watertight);

/// At each triangle's first vertex, and at points of its edges.
std::vector<Ray> rays_at_seams(const Primitive& mesh, Vec3 origin, Random& random) {
    std::vector<Ray> rays;
    for (const Triangle& corners : mesh.triangles) {
        const Vec3 a = mesh.positions[corners.x], b = mesh.positions[corners.y], c = mesh.positions[corners.z];
        for (const Vec3 target : {a, (a + b) / 2.0F, b + (c - b) * static_cast<float>(random.uniform(0, 1))}) {
            rays.push_back({.origin = origin, .direction = target - origin});
        }
    }
    return rays;
}

std::int64_t count_misses(const RayScene& scene, const std::vector<Ray>& rays) {
    return std::ranges::count(closest_hits(scene, rays), -1, &RayHit::triangle);
}

TEST_P(Watertight, NoRayLeavesASphereAtAnyScaleOrDistance) {
    Random random(1);
    for (const double radius : {1e-26, 1e-9, 1.0, 1e6, 1e24}) {
        for (const double distance : {0.0, 30.0, 1e5}) {
            const DVec3 center = random.direction() * distance * radius;
            Primitive mesh;
            append(mesh, sphere(32, 16, 0.1), glm::scale(glm::translate(DMat4(1), center), DVec3(radius)));
            const std::vector<Ray> rays = rays_at_seams(mesh, center + random.in_cube(0.3 * radius), random);
            for (const TreeQuality quality : both_qualities) {
                EXPECT_EQ(count_misses(ray_scene_of(device, mesh, quality), rays), 0) << radius << " " << distance;
            }
        }
    }
}

TEST_P(Watertight, NoRayLeavesAnInstance) {
    Random random(2);
    const Primitive mesh = sphere(32, 16, 0.1);
    for (const double distance : {0.0, 1e2, 1e5}) {
        const DMat4 transform = glm::translate(DMat4(1), random.direction() * distance) * random_transform(random);
        Primitive world;
        append(world, mesh, transform);
        EXPECT_EQ(
            count_misses(ray_scene_of(device, mesh, {{0, transform}}), rays_at_seams(world, transform[3], random)), 0);
    }
}

TEST_P(Watertight, NoRayFromFarAwayPassesThroughASheet) {
    Random random(3);
    Primitive mesh;
    add_sheet(mesh, 40, 40, [&](int column, int row) { return DVec3(column - 20, row - 20, 0) + random.in_cube(0.3); });
    Primitive middle = mesh;
    std::erase_if(middle.triangles,
                  [&](const Triangle& corners) { return glm::length(mesh.positions[corners.x]) > 10; });
    const RayScene scene = ray_scene_of(device, mesh);
    for (const double distance : {1e2, 1e4, 1e6, 1e7}) {
        EXPECT_EQ(count_misses(scene, rays_at_seams(middle, (DVec3(0, 0, 2) + random.direction()) * distance, random)),
                  0)
            << distance;
    }
}

TEST_P(Watertight, NoRayLeavesABoxOfLongTrianglesThatAreSplit) {
    Random random(4);
    Primitive walls, mesh;
    append(walls, cube(),
           glm::scale(glm::rotate(glm::translate(DMat4(1), {900, 0, -700}), 0.7, {1, 2, 3}), {300, 2, 5}));
    append(mesh, sphere(40, 20), glm::translate(DMat4(1), {900, 50, -700}));
    append(mesh, walls, DMat4(1));
    std::vector<Ray> rays;
    for (int round = 0; round < 300; ++round) {
        for (const Ray& ray : rays_at_seams(walls, DVec3(900, 0, -700) + random.in_cube(1), random))
            rays.push_back(ray);
    }
    EXPECT_EQ(count_misses(ray_scene_of(device, mesh), rays), 0);
}

TEST_P(Watertight, NoRayLeavesAVastBoxFromCloseToItsSeams) {
    Random random(7);
    Primitive box;
    append(box, cube(), glm::translate(glm::scale(DMat4(1), DVec3(1e6)), {0, 1, 1}));
    // Next to the floor's diagonal, and to where the floor meets a wall.
    std::vector<Ray> rays(10'000);
    for (Ray& ray : rays) {
        const double gap = random.log_uniform(1e-4, 1);
        const DVec3 seam = random.integer(0, 1) == 0 ? DVec3(0, 1e6, 0) : DVec3(0);
        ray = {.origin = seam + (random.in_cube(1) + DVec3(0, 1.1, 1.1)) * gap, .direction = random.direction()};
    }
    const std::vector<RayHit> hits = closest_hits(ray_scene_of(device, box), rays);
    for (std::size_t ray = 0; ray < rays.size(); ++ray) {
        const DVec3 origin = DVec3(rays[ray].origin) - DVec3(0, 1e6, 1e6), direction = rays[ray].direction;
        const DVec3 exits = (glm::sign(direction) * 1e6 - origin) / direction;
        ASSERT_NEAR(hits[ray].t / std::min({exits.x, exits.y, exits.z}), 1, 0x1p-13) << ray;
    }
}

TEST_P(Watertight, AClosedMeshIsCrossedOnceFromInside) {
    Random random(5);
    const Primitive mesh = sphere(32, 16);
    for (const Vec3 origin : {Vec3(0), Vec3(0.1, -0.2, 0.3)}) {
        EXPECT_THAT(all_hits(ray_scene_of(device, mesh), rays_at_seams(mesh, origin, random)), Each(SizeIs(1)));
    }
}

TEST_P(Watertight, ASquareIsHitOnceOnItsDiagonalEdgesAndCorners) {
    Primitive square;
    add_sheet(square, 1, 1, [](int column, int row) { return Vec3(column, row, 0); });
    for (const bool is_wound_alike : {true, false}) {
        if (!is_wound_alike) std::swap(square.triangles[1].x, square.triangles[1].y);
        std::vector<Ray> rays;
        for (const Vec3 target :
             {Vec3(0.25, 0.75, 0), Vec3(0.5, 0.5, 0), Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0), Vec3(0.5, 0, 0)}) {
            for (const Vec3 direction : {Vec3(0, 0, -1), Vec3(0, 0, 4), Vec3(0.5, -0.25, 1)})
                rays.push_back({target - 3.0F * direction, 0, direction});
        }
        for (const std::vector<RayHit>& hits : all_hits(ray_scene_of(device, square), rays)) {
            ASSERT_THAT(hits, SizeIs(1));
            EXPECT_EQ(hits[0].t, 3);
            EXPECT_EQ(hits[0].triangle, 0);
        }
    }
}

TEST_P(Watertight, AMeshOnAGridHasNoHoleForRaysAlongTheAxes) {
    constexpr int side = 24;
    const auto height = [](int x, int y) { return (x * x + 3 * y) % 4; };
    for (int axis = 0; axis < 3; ++axis) {
        const auto turned = [&](Vec3 vector) {
            return Vec3(vector[(axis + 1) % 3], vector[(axis + 2) % 3], vector[axis]);
        };
        Primitive mesh;
        add_sheet(mesh, side, side, [&](int x, int y) { return turned(Vec3(x, y, height(x, y))); });
        std::vector<Ray> rays;
        std::vector<float> expected;
        for (int y = 0; y <= 2 * side; ++y) {
            for (int x = 0; x <= 2 * side; ++x) {
                rays.push_back({turned(Vec3(x, y, 20) / 2.0F), 0, turned({0.0F, -0.0F, -1})});
                // Each lies on a vertex, or halfway along an edge.
                expected.push_back(10 -
                                   static_cast<float>(height((x + 1) / 2, y / 2) + height(x / 2, (y + 1) / 2)) / 2);
            }
        }
        const std::vector<std::vector<RayHit>> lists = all_hits(ray_scene_of(device, mesh), rays);
        ASSERT_THAT(lists, Each(SizeIs(1)));
        for (std::size_t ray = 0; ray < rays.size(); ++ray) ASSERT_EQ(lists[ray][0].t, expected[ray]);
    }
}

TEST_P(Watertight, ARayThatLeavesAWallMissesItAndOneThatComesHitsIt) {
    Random random(6);
    Primitive wall;
    add_sheet(wall, 30, 30, [](int column, int row) { return Vec3(column - 15, 7, row - 15) * 100.0F; });
    const RayScene scene = ray_scene_of(device, wall);
    std::vector<Ray> rays(4000);
    for (Ray& ray : rays) {
        const double gap = random.log_uniform(1e-4, 10) * (2 * random.integer(0, 1) - 1);
        ray = {.origin = DVec3(random.uniform(-200, 200), 700 + gap, random.uniform(-200, 200)),
               .direction = random.direction()};
        ray.direction.y =
            std::copysign(static_cast<float>(std::abs(gap) * random.log_uniform(1e-3, 1e2)), ray.direction.y);
    }
    const std::vector<RayHit> hits = closest_hits(scene, rays);
    for (std::size_t ray = 0; ray < rays.size(); ++ray) {
        const float t = (700 - rays[ray].origin.y) / rays[ray].direction.y;
        ASSERT_EQ(hits[ray].triangle >= 0, t >= 0) << ray;
        ASSERT_TRUE(t < 0 || std::abs(hits[ray].t / t - 1) < 0x1p-13F) << ray;
    }
}

}  // namespace
}  // namespace gridlight::test
