// Inputs that break other ray tracers.
#include <gmock/gmock.h>

#include <glm/ext/matrix_transform.hpp>

#include "bvh/tracing.h"
#include "bvh/walk.h"

namespace gridlight::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::SizeIs;

GRIDLIGHT_DEVICE_SUITE(HardRays);

const Ray downwards{{0.25, 0.25, 5}, 0, {0, 0, -1}};

Primitive unit_triangle(float z = 0) {
    Primitive mesh;
    add_triangle(mesh, {0, 0, z}, {1, 0, z}, {0, 1, z});
    return mesh;
}

TEST_P(HardRays, AThinTrianglePassedAtHalfADegreeGivesNoFalseHit) {
    Random random(1);
    const DMat4 turn = glm::rotate(DMat4(1), 1.0, {3, 1, 2});
    Primitive thin, mesh;
    add_triangle(thin, {0, 0, 0}, {10, 0, 0}, {10, 1e-4, 0});
    append(mesh, thin, turn);
    // They cross the line of the triangle, mostly beyond its ends.
    std::vector<Ray> rays(4000);
    std::vector<double> places;
    for (Ray& ray : rays) {
        const double place = places.emplace_back(random.uniform(-40, 50)), around = random.uniform(0, 7);
        const DVec3 direction =
            DVec3(1, 0, 0) + std::tan(glm::radians(0.5)) * DVec3(0, std::cos(around), std::sin(around));
        ray = {.origin = turn * glm::dvec4(DVec3(place, 2e-5, 0) - 20.0 * direction, 1),
               .direction = turn * glm::dvec4(direction, 0)};
    }
    const std::vector<RayHit> hits = closest_hits(ray_scene_of(device, mesh), rays);
    int hit_count = 0;
    for (std::size_t ray = 0; ray < rays.size(); ++ray) {
        if (hits[ray].triangle < 0) continue;
        ++hit_count;
        ASSERT_NEAR(places[ray], 5, 5.02);
        ASSERT_NEAR(hits[ray].t, 20, 0.02);
    }
    EXPECT_GT(hit_count, 200);
}

TEST_P(HardRays, RaysInATrianglesPlaneDoNotHitItFromBeside) {
    // The plane is x = 3 y. The corners have slopes of 1 / 8 or more, and the rays under 1 / 10.
    Primitive mesh;
    add_triangle(mesh, {0.375, 0.125, 1}, {3, 1, 4}, {3, 1, 8});
    std::vector<Ray> rays;
    for (int step = 0; step < 4000; ++step) {
        const float slope = std::round((0.02F + 2e-5F * static_cast<float>(step)) * 0x1p23F) * 0x1p-23F;
        rays.push_back({{0, 0, 0.001F}, 0, {3 * slope, slope, 1}});
    }
    EXPECT_THAT(all_hits(ray_scene_of(device, mesh), rays), Each(SizeIs(0)));
}

TEST_P(HardRays, RaysFromTheLineOfACollapsedTriangleMissIt) {
    Primitive mesh;
    add_triangle(mesh, {0, 0, 5}, {0, 0, 6}, {0, 0, 7});
    Random random(2);
    std::vector<Ray> rays(320);
    for (Ray& ray : rays) ray = {.origin = {0, 0, 0.1F}, .direction = DVec3(0, 0, 1) + random.in_cube(0.1)};
    EXPECT_THAT(all_hits(ray_scene_of(device, mesh), rays), Each(SizeIs(0)));
}

TEST_P(HardRays, AVastBoxHasTwoHits) {
    Random random(2);
    Primitive box;
    append(box, cube(), glm::scale(DMat4(1), DVec3(1e6)));
    std::vector<Ray> rays{{{0, 0, 3e6}, 0, {0, 0, -1}}, {{2e6, 2e6, 2e6}, 0, {-1, -1, -1}}};
    for (int ray = 0; ray < 500; ++ray) {
        const DVec3 direction = random.direction();
        rays.push_back({.origin = random.in_cube(9e5) - direction * 5e6, .direction = direction});
    }
    EXPECT_THAT(all_hits(ray_scene_of(device, box), rays), Each(SizeIs(2)));
}

TEST_P(HardRays, TheInnerOfTwoCloseSpheresIsHitAfterTheOuter) {
    Random random(3);
    Primitive mesh = sphere(40, 20);
    const auto first_outer = static_cast<int>(mesh.triangles.size());
    append(mesh, sphere(40, 20), glm::scale(DMat4(1), DVec3(1.00004)));
    std::vector<Ray> rays(2000);
    for (Ray& ray : rays) {
        const DVec3 direction = random.direction();
        ray = {.origin = random.in_cube(0.4) - 3.0 * direction, .direction = direction};
    }
    const auto outer = Field(&RayHit::triangle, testing::Ge(first_outer)),
               inner = Field(&RayHit::triangle, testing::Lt(first_outer));
    EXPECT_THAT(all_hits(ray_scene_of(device, mesh), rays), Each(ElementsAre(outer, inner, inner, outer)));
}

TEST_P(HardRays, NothingOrOnlyPointsAndLinesIsMissed) {
    Primitive flat;
    for (int copy = 0; copy < 40; ++copy) {
        add_triangle(flat, downwards.origin / 2.0F, downwards.origin / 2.0F, downwards.origin / 2.0F);
        add_triangle(flat, {0, 0, 0}, {1, 1, 0}, {1, 1, 0});
        add_triangle(flat, {0, 0, 1}, {1, 1, 1}, {2, 2, 1});
    }
    for (const TreeQuality quality : both_qualities) {
        for (const Primitive& mesh : {Primitive{}, Primitive{.positions = {{0, 0, 0}}}, flat}) {
            EXPECT_THAT(all_hits(ray_scene_of(device, mesh, quality), {downwards}), Each(SizeIs(0)));
            EXPECT_THAT(all_hits(ray_scene_of(device, mesh, {{}, {}}, quality), {downwards}), Each(SizeIs(0)));
        }
        const RayScene without_instances = ray_scene_of(device, unit_triangle(), {}, quality);
        EXPECT_THAT(all_hits(without_instances, {downwards}), Each(SizeIs(0)));
        EXPECT_THAT(closest_points(without_instances, {Vec3(0)}), ElementsAre(ClosestPoint{}));
    }
    EXPECT_THAT(all_hits(ray_scene_of(device, unit_triangle()), {}), SizeIs(0));
}

TEST_P(HardRays, OneTriangleIsRefitted) {
    RayScene scene = ray_scene_of(device, unit_triangle());
    EXPECT_THAT(closest_hits(scene, {downwards}), ElementsAre(RayHit{5, {0.25, 0.25}, 0, 0}));
    scene.refit(DeviceMesh(device, unit_triangle(3)));
    EXPECT_THAT(closest_hits(scene, {downwards}), ElementsAre(RayHit{2, {0.25, 0.25}, 0, 0}));
}

TEST_P(HardRays, ExponentiallySpacedTrianglesFitTheStack) {
    for (const double ratio : {1.02, 1.3, 2.0}) {
        Primitive mesh;
        for (double size = 1e-28; size < 1e28 && mesh.triangles.size() < 3000; size *= ratio) {
            add_triangle(mesh, DVec3(-1, -1, 1) * size, DVec3(3, -1, 1) * size, DVec3(-1, 3, 1) * size);
        }
        for (const TreeQuality quality : both_qualities) {
            const RayScene scene = ray_scene_of(device, mesh, {{}, {}}, quality);
            EXPECT_LE(scene.view().stack_size, bvh::max_stack_size);
            EXPECT_THAT(all_hits(scene, {{Vec3(0), 0, {0.1, 0.2, 1}}}), ElementsAre(SizeIs(2 * mesh.triangles.size())));
            EXPECT_EQ(closest_points(scene, {Vec3(0)})[0].triangle, 0);
        }
    }
}

TEST_P(HardRays, ATreeThatWouldBeTooDeepIsBalanced) {
    // Clusters that halve towards a point. The first makes the deepest tree that there may be, and the second a deeper.
    for (const auto& [levels, copies, octaves] : {std::tuple(100, 13, 0.7F), std::tuple(140, 9, 0.5F)}) {
        Primitive mesh;
        for (int level = 0; level < levels; ++level) {
            Vec3 center(0);
            const float size = 4 * (center[level % 3] = std::exp2(-octaves * static_cast<float>(level)));
            for (int copy = 0; copy < copies; ++copy)
                add_triangle(mesh, center - size, center + Vec3(size, -size, size), center + size);
        }
        Random random(levels);
        std::vector<Ray> rays(50);
        for (Ray& ray : rays) ray.direction = random.direction();
        const RayScene scene = ray_scene_of(device, mesh, {{}, {}}, TreeQuality::fast);
        EXPECT_LE(scene.view().stack_size, bvh::max_depth + bvh::entries_for_instance);
        EXPECT_EQ(all_hits(scene, rays), all_hits(ray_scene_of(device, mesh, {{}, {}}), rays));
    }
}

TEST_P(HardRays, OneTriangleFarFromTheRestSpoilsNothing) {
    Random random(5);
    const Primitive near = random_soup(random, 500);
    Primitive mesh = near;
    append(mesh, unit_triangle(1e9), DMat4(1));
    expect_brute_force_hits(ray_scene_of(device, mesh, TreeQuality::fast), near, random_rays(random, 200));
}

TEST_P(HardRays, OfManyEqualTrianglesAllAreHitAndTheFirstIsClosest) {
    Primitive mesh;
    for (int copy = 0; copy < 3000; ++copy) append(mesh, unit_triangle(), DMat4(1));
    for (const TreeQuality quality : both_qualities) {
        const std::vector<RayHit> hits = all_hits(ray_scene_of(device, mesh, {{}, {}}, quality), {downwards})[0];
        ASSERT_THAT(hits, SizeIs(6000));
        for (int index = 0; index < 6000; ++index)
            ASSERT_EQ(hits[index], (RayHit{5, {0.25, 0.25}, index % 3000, index / 3000}));
    }
}

TEST_P(HardRays, ANanOrZeroRayMisses) {
    std::vector<Ray> rays{{Vec3(0), 0, Vec3(0)},      {Vec3(0), NAN, Vec3(1)},      {Vec3(0), 0, Vec3(1), NAN},
                          {Vec3(0), 2, Vec3(0.9), 1}, {Vec3(0), INFINITY, Vec3(1)}, {Vec3(0), -3, Vec3(1), -1e-3}};
    for (const float bad : {NAN, INFINITY, -INFINITY, 3e38F}) {
        for (int axis = 0; axis < 3; ++axis) {
            rays.emplace_back(Ray{Vec3(0), 0, Vec3(1)}).origin[axis] = bad;
            rays.emplace_back(Ray{Vec3(0), 0, Vec3(1)}).direction[axis] = bad;
        }
    }
    EXPECT_THAT(closest_hits(ray_scene_of(device, cube()), rays), Each(RayHit{}));
    EXPECT_THAT(closest_hits(ray_scene_of(device, cube(), {{}, {}}), rays), Each(RayHit{}));
}

TEST_P(HardRays, TrianglesThatAreNotFiniteAreLeftOutUntilARefitMendsThem) {
    Random random(4);
    const Primitive whole = random_soup(random, 200);
    Primitive broken = whole, rest = whole;
    for (int index = 0; index < 200; index += 2) {
        broken.positions[3 * index + index % 3][index % 5 % 3] = index % 4 == 0   ? NAN
                                                                 : index % 3 == 0 ? 3e38F
                                                                                  : -INFINITY;
        rest.triangles[index] = Triangle(0);
    }
    const std::vector<Ray> rays = random_rays(random, 1000);
    for (const TreeQuality quality : both_qualities) {
        RayScene scene = ray_scene_of(device, broken, quality);
        EXPECT_EQ(all_hits(scene, rays), all_hits(ray_scene_of(device, rest), rays));
        scene.refit(DeviceMesh(device, whole));
        EXPECT_EQ(all_hits(scene, rays), all_hits(ray_scene_of(device, whole), rays));
    }
}

TEST_P(HardRays, BothEndsOfTheRangeCount) {
    const auto within = [](float t_min, float t_max) {
        return Ray{downwards.origin, t_min, downwards.direction, t_max};
    };
    const float before = std::nextafter(5.0F, 0.0F), after = std::nextafter(5.0F, 9.0F);
    const std::vector<Ray> rays{
        within(5, 5), within(0, before), within(after, 9), within(-INFINITY, 5), {{0.25, 0.25, 0}, 0, {0, 0, 1}}};
    EXPECT_THAT(all_hits(ray_scene_of(device, unit_triangle()), rays),
                ElementsAre(SizeIs(1), SizeIs(0), SizeIs(0), SizeIs(1), SizeIs(1)));
}

}  // namespace
}  // namespace gridlight::test
