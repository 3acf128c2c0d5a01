#include "raster/reference.h"

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace gridlight::test {
namespace {

struct Point {
    std::int64_t x, y;
};

Point snapped(Vec2 position) {
    return {std::llrint(256.0 * position.x), std::llrint(256.0 * position.y)};
}

std::int64_t edge_function(Point from, Point to, Point sample) {
    return (to.x - from.x) * (sample.y - from.y) - (to.y - from.y) * (sample.x - from.x);
}

/// The top-left rule: a sample on an edge counts as lying a hair to its right, and a far smaller hair below.
bool is_inside(Point from, Point to, Point sample) {
    if (const std::int64_t side = edge_function(from, to, sample); side != 0) return side > 0;
    return to.y != from.y ? to.y < from.y : to.x > from.x;
}

}  // namespace

std::vector<std::vector<Covering>> coverings(const Primitive& mesh, Size size, Vec2 sample) {
    std::vector<std::vector<Covering>> pixels(size.area());
    const Point offset = snapped(sample);
    for (std::uint32_t index = 0; index < mesh.triangles.size(); ++index) {
        const Triangle corners = mesh.triangles[index];
        Vec3 a = mesh.positions[corners.x], b = mesh.positions[corners.y];
        const Vec3 c = mesh.positions[corners.z];
        if (edge_function(snapped(a), snapped(b), snapped(c)) < 0) std::swap(a, b);
        const Point p = snapped(a), q = snapped(b), r = snapped(c);
        const auto area = static_cast<double>(edge_function(p, q, r));
        if (area == 0) continue;
        const glm::ivec3 low(glm::max(glm::min(a, glm::min(b, c)) - 2.0F, 0.0F));
        const glm::ivec3 high(glm::max(a, glm::max(b, c)) + 2.0F);
        for (int y = low.y; y < std::min(high.y, size.height); ++y) {
            for (int x = low.x; x < std::min(high.x, size.width); ++x) {
                const Point at{256 * x + offset.x, 256 * y + offset.y};
                if (!is_inside(p, q, at) || !is_inside(q, r, at) || !is_inside(r, p, at)) continue;
                const DVec3 weights(edge_function(q, r, at), edge_function(r, p, at), edge_function(p, q, at));
                pixels[y * size.width + x].push_back({index, glm::dot(weights, DVec3(a.z, b.z, c.z)) / area});
            }
        }
    }
    return pixels;
}

RayHit cast_ray(const Primitive& mesh, const Camera& camera, Size size, glm::dvec2 pixel) {
    const double focal = size.height / 2.0 / std::tan(glm::radians(camera.fov) / 2);
    const DVec3 eye(camera.pose[3]);
    const DVec3 ray = glm::dmat3(camera.pose) *
                      DVec3((pixel.x - size.width / 2.0) / focal, (size.height / 2.0 - pixel.y) / focal, -1);
    RayHit nearest;
    for (int index = 0; index < std::ssize(mesh.triangles); ++index) {
        const Triangle corners = mesh.triangles[index];
        const DVec3 a = DVec3(mesh.positions[corners.x]) - eye, b = DVec3(mesh.positions[corners.y]) - eye,
                    c = DVec3(mesh.positions[corners.z]) - eye;
        const DVec3 volumes(glm::dot(ray, glm::cross(b, c)), glm::dot(ray, glm::cross(c, a)),
                            glm::dot(ray, glm::cross(a, b)));
        const double sum = volumes.x + volumes.y + volumes.z;
        const DVec3 weights = volumes / sum;
        const double depth = glm::dot(a, glm::cross(b, c)) / sum;
        const bool is_hit =
            weights.x >= 0 && weights.y >= 0 && weights.z >= 0 && depth > camera.near && depth < camera.far;
        if (is_hit && (nearest.triangle < 0 || depth < nearest.depth)) nearest = {index, depth, {weights.y, weights.z}};
    }
    return nearest;
}

std::optional<RayHit> clear_hit(const Primitive& mesh, const Camera& camera, Size size, int x, int y) {
    constexpr double margin = 0.02;
    const glm::dvec2 center(x + 0.5, y + 0.5);
    const RayHit hit = cast_ray(mesh, camera, size, center);
    for (const glm::dvec2 side : {glm::dvec2(1, 1), glm::dvec2(1, -1), glm::dvec2(-1, 1), glm::dvec2(-1, -1)}) {
        const RayHit beside = cast_ray(mesh, camera, size, center + margin * side);
        if (beside.triangle != hit.triangle || std::abs(beside.depth - hit.depth) > 0.01 * hit.depth)
            return std::nullopt;
    }
    return hit;
}

}  // namespace gridlight::test
