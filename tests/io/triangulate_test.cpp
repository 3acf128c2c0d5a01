// Triangles cover a polygon exactly if none is folded over and their areas add up to its own.
#include "io/mesh/triangulate.h"

#include <gmock/gmock.h>

#include <glm/geometric.hpp>
#include <numbers>
#include <random>

namespace gridlight::test {
namespace {

using Outline = std::vector<glm::dvec2>;

/// Lays a counter-clockwise outline in a slanted plane, and triangulates it from each corner in turn.
void expect_exact_cover(const Outline& outline, double area) {
    const DVec3 x_axis(0.6, 0, 0.8);
    const DVec3 y_axis(0, -1, 0);
    std::vector<DVec3> corners;
    for (const glm::dvec2& point : outline) corners.push_back(point.x * x_axis + point.y * y_axis);
    std::vector<Triangle> triangles;
    for (std::size_t start = 0; start < corners.size(); ++start) {
        std::rotate(corners.begin(), corners.begin() + 1, corners.end());
        io::triangulate(corners, triangles);
        ASSERT_EQ(triangles.size(), corners.size() - 2);
        double covered = 0;
        for (const Triangle& triangle : triangles) {
            const DVec3& first = corners[triangle.x];
            const DVec3 normal = glm::cross(corners[triangle.y] - first, corners[triangle.z] - first);
            EXPECT_GE(glm::dot(normal, glm::cross(x_axis, y_axis)), -1e-9);
            covered += glm::length(normal) / 2;
        }
        EXPECT_NEAR(covered, area, 1e-9);
    }
}

TEST(Triangulate, CoversAConcaveQuadrilateral) {
    expect_exact_cover({{0, 0}, {2, 1}, {4, 0}, {2, 3}}, 4);
}

TEST(Triangulate, CoversACombWithCollinearAndRepeatedCorners) {
    expect_exact_cover({{0, 0},
                        {2, 0},
                        {5, 0},
                        {5, 0},
                        {5, 3},
                        {4, 3},
                        {4, 1},
                        {3, 1},
                        {3, 3},
                        {2, 3},
                        {2, 1},
                        {1, 1},
                        {1, 3},
                        {0, 3}},
                       11);
}

TEST(Triangulate, LeavesABridgedHoleOpen) {
    expect_exact_cover({{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}, 8);
}

TEST(Triangulate, CoversRandomStars) {
    std::mt19937 random(1);
    for (int count = 4; count < 40; ++count) {
        const double step = 2 * std::numbers::pi / count;
        std::vector<double> radii(count);
        for (double& radius : radii) radius = std::uniform_real_distribution(0.1, 1.0)(random);
        Outline outline;
        double area = 0;
        for (int n = 0; n < count; ++n) {
            outline.push_back(radii[n] * glm::dvec2(std::cos(n * step), std::sin(n * step)));
            area += radii[n] * radii[(n + 1) % count] * std::sin(step) / 2;
        }
        expect_exact_cover(outline, area);
    }
}

TEST(Triangulate, GivesTheUsualCountForAnOutlineThatCrossesItself) {
    std::mt19937 random(1);
    std::vector<DVec3> corners(100);
    for (DVec3& corner : corners) corner = {random() % 10, random() % 10, random() % 10};
    std::vector<Triangle> triangles;
    io::triangulate(corners, triangles);
    EXPECT_EQ(triangles.size(), 98);
}

}  // namespace
}  // namespace gridlight::test
