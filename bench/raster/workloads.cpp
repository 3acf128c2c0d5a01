#include "raster/workloads.h"

#include <cmath>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "real_scenes.h"
#include "support/meshes.h"
#include "support/random.h"

namespace gridlight::bench {
namespace {

using Point = glm::dvec2;
using std::numbers::pi;
using test::Random;

constexpr Size screen{1920, 1080};
constexpr Point screen_size{screen.width, screen.height};
constexpr double fov = 60;
constexpr double sphere_distance = 2.3, sphere_bump = 0.1;

RasterWorkload from_origin(Primitive mesh) {
    return {std::move(mesh), {{.fov = fov}}, screen};
}

/// The point that a camera at the origin sees at a pixel and a depth.
Vec3 unproject(Point pixel, double depth) {
    const Point from_middle = (pixel - screen_size / 2.0) * (std::tan(glm::radians(fov) / 2) / (screen.height / 2.0));
    return DVec3(from_middle.x, -from_middle.y, -1) * depth;
}

Point direction(double angle) {
    return {std::cos(angle), std::sin(angle)};
}

Point on_screen(Random& random) {
    return Point{random.uniform(0, 1), random.uniform(0, 1)} * screen_size;
}

RasterWorkload sheets(int layers, int columns, int rows) {
    constexpr double margin = 2, jitter = 0.2;
    Random random(1);
    Primitive mesh;
    for (int layer = 0; layer < layers; ++layer) {
        test::add_sheet(mesh, columns, rows, [&](int column, int row) {
            const bool is_inner = column > 0 && column < columns && row > 0 && row < rows;
            const Point uv = (Point(column, row) + Point(random.in_cube(is_inner ? jitter : 0))) / Point(columns, rows);
            const double depth = 5 + std::sin(19 * uv.x + 2.4 * layer) * std::cos(13 * uv.y + 1.7 * layer);
            return unproject(margin + uv * (screen_size - 2 * margin), depth);
        });
    }
    return from_origin(std::move(mesh));
}

/// Unconnected triangles with the given corners in the image, each at a depth from 2 to 10, ±5% for each vertex.
RasterWorkload scatter(int count, const std::function<glm::dmat3x2(Random&)>& make_corners) {
    Random random(2);
    Primitive mesh;
    for (int index = 0; index < count; ++index) {
        const glm::dmat3x2 corners = make_corners(random);
        const double mean_depth = random.uniform(2, 10);
        const DVec3 depths = mean_depth * (1.0 + random.in_cube(0.05));
        test::add_triangle(mesh, unproject(corners[0], depths.x), unproject(corners[1], depths.y),
                           unproject(corners[2], depths.z));
    }
    return from_origin(std::move(mesh));
}

double area_of(const glm::dmat3x2& corners) {
    const Point one = corners[1] - corners[0], other = corners[2] - corners[0];
    return (one.x * other.y - one.y * other.x) / 2;
}

glm::dmat3x2 roughly_equilateral(Random& random, double area) {
    const Point center = on_screen(random);
    const double turn = random.uniform(0, 2 * pi);
    const DVec3 angles = turn + DVec3(0, 2 * pi / 3, 4 * pi / 3) + random.in_cube(0.3);
    const glm::dmat3x2 unit(direction(angles.x), direction(angles.y), direction(angles.z));
    return glm::dmat3x2(center, center, center) + unit * std::sqrt(area / area_of(unit));
}

/// The share of a coarse lattice over the screen that lies in the triangle.
double screen_share(const glm::dmat3x2& corners) {
    constexpr int steps = 32;
    int inside = 0;
    for (int row = 0; row < steps; ++row) {
        for (int column = 0; column < steps; ++column) {
            const Point point = (Point(column, row) + 0.5) / double{steps} * screen_size;
            const auto side = [&](int from) { return area_of({corners[from], corners[(from + 1) % 3], point}) > 0; };
            inside += side(0) == side(1) && side(1) == side(2) ? 1 : 0;
        }
    }
    return inside / double{steps * steps};
}

glm::dmat3x2 huge_triangle(Random& random) {
    for (;;) {
        const auto corner = [&] { return on_screen(random) * 1.5 - screen_size / 4.0; };
        const glm::dmat3x2 corners{corner(), corner(), corner()};
        if (const double share = screen_share(corners); share >= 0.1 && share <= 0.5) return corners;
    }
}

/// Six decades from half a pixel, each a fifth as common as the one before.
glm::dmat3x2 mixed_triangle(Random& random) {
    constexpr int decades = 6;
    const double decade = std::floor(-std::log(1 - random.uniform(0, 1 - std::pow(5, -decades))) / std::log(5));
    return roughly_equilateral(random, 0.5 * std::pow(10, decade + random.uniform(0, 1)));
}

glm::dmat3x2 sliver(Random& random) {
    const Point center = on_screen(random), along = direction(random.uniform(0, 2 * pi)), across(-along.y, along.x);
    return {center + 200.0 * along, center - 200.0 * along + 0.5 * across, center - 200.0 * along - 0.5 * across};
}

RasterWorkload batch() {
    constexpr int count = 1024;
    RasterWorkload workload{test::sphere(250, 140, sphere_bump), {}, {128, 128}};
    for (int index = 0; index < count; ++index) {  // A Fibonacci lattice.
        const double height = 1 - (2 * index + 1.0) / count;
        const Point ring = direction(2 * pi * std::numbers::phi * index) * std::sqrt(1 - height * height);
        workload.cameras.push_back(
            Camera::look_at(DVec3(ring.x, height, ring.y) * sphere_distance, DVec3(0), {0, 1, 0}, fov));
    }
    return workload;
}

/// As one mesh, which is what every peer can draw in one call.
RasterWorkload flattened(const RealScene& real, Size size) {
    const Scene scene = real.load();
    Primitive flat;
    for (const Instance& instance : scene.instances) {
        for (const Primitive& primitive : scene.meshes[instance.mesh].primitives) {
            const auto first = static_cast<unsigned>(flat.positions.size());
            for (const Vec3 position : primitive.positions)
                flat.positions.emplace_back(instance.transform * glm::dvec4(position, 1));
            for (const Triangle triangle : primitive.triangles) flat.triangles.push_back(triangle + first);
        }
    }
    return {std::move(flat), {real.camera(scene, size)}, size};
}

}  // namespace

std::vector<NamedWorkload> raster_workloads() {
    const auto of_area = [](double area) {
        return [area](Random& random) { return roughly_equilateral(random, area); };
    };
    std::vector<NamedWorkload> workloads{
        {"micro", [] { return sheets(1, 3771, 2121); }},
        {"layers", [] { return sheets(8, 1333, 750); }},
        {"mid",
         [] {
             const Camera camera = Camera::look_at({0, 0, sphere_distance}, DVec3(0), {0, 1, 0}, fov);
             return RasterWorkload{test::sphere(1000, 500, sphere_bump), {camera}, screen};
         }},
        {"soup", [=] { return scatter(100'000, of_area(200)); }},
        {"huge", [] { return scatter(1000, huge_triangle); }},
        {"mixed", [] { return scatter(1'000'000, mixed_triangle); }},
        {"batch", batch},
        {"sliver", [] { return scatter(100'000, sliver); }},
        {"few", [=] { return scatter(100, of_area(2000)); }},
    };
    for (const RealScene& real : real_scenes) {
        for (const auto& named_size : real_sizes) {
            workloads.push_back(
                {std::string(real.name) + "/" + named_size.first, [=] { return flattened(real, named_size.second); }});
        }
    }
    return workloads;
}

}  // namespace gridlight::bench
