// How much work a tree leaves to rays, counted in nodes.
#include <cmath>

#include "bvh/tracing.h"
#include "bvh/tree.h"

namespace gridlight::test {
namespace {

/// That node, and those below it whose boxes hold a point.
int nodes_around(const bvh::Node* nodes, std::uint32_t index, Vec3 point) {
    const bvh::Node& node = nodes[index];
    const Vec3 cells = (point - node.origin) * node.per_cell;
    int count = 1;
    std::uint32_t child = node.first_child;
    for (int slot = 0; slot < bvh::width; ++slot) {
        if ((node.contents >> slot & 1) == 0) continue;
        const auto holds = [&](int axis) {
            const bvh::Span span = node.spans[axis][slot];
            return cells[axis] >= static_cast<float>(span.low) && cells[axis] <= static_cast<float>(span.high);
        };
        if (holds(0) && holds(1) && holds(2)) count += nodes_around(nodes, child, point);
        ++child;
    }
    return count;
}

TEST(Trees, OfAFlatGridHaveAboutOneNodeOfEachLevelAtAPoint) {
    constexpr int side = 256, point_count = 1000;
    Primitive mesh;
    add_sheet(mesh, side, side, [](int x, int y) { return Vec3(x, y, 0); });
    const double levels = std::ceil(std::log(mesh.triangles.size()) / std::log(bvh::width));
    for (const TreeQuality quality : both_qualities) {
        const RayScene scene = ray_scene_of(Device::cpu(), mesh, quality);
        Random random(1);
        double nodes = 0;
        for (int point = 0; point < point_count; ++point) {
            nodes += nodes_around(scene.view().top.nodes, 0, {random.uniform(0, side), random.uniform(0, side), 0});
        }
        EXPECT_LT(nodes / point_count, levels + 0.5);
    }
}

}  // namespace
}  // namespace gridlight::test
