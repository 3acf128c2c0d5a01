#include <gmock/gmock.h>

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

#include "bvh/tracing.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(ClosestPoints);

double distance_to_segment(DVec3 point, DVec3 from, DVec3 to) {
    const double share = from == to ? 0 : glm::dot(point - from, to - from) / glm::dot(to - from, to - from);
    return glm::distance(point, from + (to - from) * std::clamp(share, 0.0, 1.0));
}

double brute_force_distance(const Primitive& mesh, DVec3 point) {
    double least = INFINITY;
    for (const Triangle& corners : mesh.triangles) {
        const DVec3 a = mesh.positions[corners.x], b = mesh.positions[corners.y], c = mesh.positions[corners.z];
        const DVec3 local =
            glm::inverse(glm::dmat3(b - a, c - a, glm::normalize(glm::cross(b - a, c - a)))) * (point - a);
        if (local.x >= 0 && local.y >= 0 && local.x + local.y <= 1) least = std::min(least, std::abs(local.z));
        least = std::min({least, distance_to_segment(point, a, b), distance_to_segment(point, b, c),
                          distance_to_segment(point, c, a)});
    }
    return least;
}

void expect_brute_force_points(const RayScene& scene, const Primitive& world, int per_instance, double scale = 1) {
    Random random(9);
    std::vector<Vec3> points(100);
    for (Vec3& point : points) point = random.direction() * random.log_uniform(0.1, 20) * scale;
    const std::vector<ClosestPoint> found = closest_points(scene, points);
    for (std::size_t index = 0; index < points.size(); ++index) {
        const auto& [position, distance, weights, triangle, instance] = found[index];
        const double tolerance = 1e-6 * (scale + distance);
        ASSERT_NEAR(distance, brute_force_distance(world, points[index]), tolerance);
        ASSERT_NEAR(glm::distance(DVec3(position), DVec3(points[index])), distance, tolerance);
        const Triangle corners = world.triangles[instance * per_instance + triangle];
        const DVec3 a = world.positions[corners.x], b = world.positions[corners.y], c = world.positions[corners.z];
        ASSERT_LT(glm::distance(a + (b - a) * double{weights.x} + (c - a) * double{weights.y}, DVec3(position)),
                  tolerance);
    }
}

TEST_P(ClosestPoints, AreThoseOfBruteForceAtAnyScale) {
    for (const double scale : {1.0, 1e-25, 1e25}) {
        Random random(1);
        Primitive soup = random_soup(random, 400), mesh;
        add_triangle(soup, {3, 0, 0}, {3, 1, 0}, {3, 2, 0});
        add_triangle(soup, {0, 3, 0}, {0, 3, 0}, {0, 3, 0});
        add_triangle(soup, {0, 0, 3}, {1, 0, 3}, {1, 0, 3});
        append(mesh, soup, glm::scale(DMat4(1), DVec3(scale)));
        for (const TreeQuality quality : both_qualities)
            expect_brute_force_points(ray_scene_of(device, mesh, quality), mesh, 0, scale);
    }
}

TEST_P(ClosestPoints, AreMeasuredInTheWorldUnderAnyTransform) {
    Random random(2);
    const Primitive mesh = random_soup(random, 40);
    Primitive world;
    std::vector<RayInstance> instances(20);
    for (RayInstance& instance : instances) append(world, mesh, instance.transform = random_transform(random));
    expect_brute_force_points(ray_scene_of(device, mesh, instances), world, 40);
}

TEST_P(ClosestPoints, DoNotDependOnTheTreeOrTheDevice) {
    Random random(3);
    const Primitive mesh = sphere(40, 20, 0.1);
    std::vector<Vec3> points = mesh.positions;
    for (int count = 0; count < 2000; ++count) points.emplace_back(random.in_cube(2));
    EXPECT_TRUE(closest_points(ray_scene_of(device, mesh), points) ==
                closest_points(ray_scene_of(Device::cpu(), mesh, TreeQuality::fast), points));
}

TEST_P(ClosestPoints, StopAtTheGreatestDistanceAndTieToTheLowestId) {
    const std::vector<ClosestPoint> found = closest_points(ray_scene_of(device, cube(), {{}, {}}),
                                                           {{0, 0, 0}, {2.5, 0, 0}, {NAN, 0, 0}, {INFINITY, 0, 0}}, 1);
    EXPECT_THAT(found, testing::ElementsAre(ClosestPoint{{-1, 0, 0}, 1, {0.5, 0.5}, 0, 0}, ClosestPoint{},
                                            ClosestPoint{}, ClosestPoint{}));
}

}  // namespace
}  // namespace gridlight::test
