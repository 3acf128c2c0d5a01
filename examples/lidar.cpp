// A spinning range sensor in the middle of a model: how far away is each thing that it sees?
#include <cmath>
#include <cstdio>
#include <numbers>
#include <vector>

#include "gridlight/load_scene.h"
#include "gridlight/ray_scene.h"

int main() {
    using namespace gridlight;
    const Device device = Device::best();
    const Scene model = load_scene("examples/knot.obj");
    const Primitive& mesh = model.meshes[0].primitives[0];
    const Buffer<Vec3> positions(device, mesh.positions);
    const Buffer<Triangle> triangles(device, mesh.triangles);
    const RayScene scene(device, {positions, triangles});

    constexpr int steps = 12;
    const Vec3 middle = bounds(model).center();
    std::vector<Ray> beams;
    for (int step = 0; step < steps; ++step) {
        const double angle = 2 * std::numbers::pi * step / steps;
        beams.push_back({.origin = middle, .direction = {std::cos(angle), std::sin(angle), 0}});
    }
    const Buffer<Ray> rays(device, beams);
    Buffer<RayHit> hits(device, rays.size());
    scene.closest_hits(rays, hits);
    for (const RayHit& hit : hits.download()) std::printf("%8.3f to triangle %d\n", hit.t, hit.triangle);
}
