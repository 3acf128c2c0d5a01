// Faces that lie in one plane, and the backs of single-sided ones.
#include "support/meshes.h"
#include "trace/tracing.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(TracedContacts);

const Mat4 straight(1), tilted = glm::rotate(straight, 0.7F, Vec3(1, 2, 3));

Primitive reversed(Primitive primitive) {
    for (Triangle& triangle : primitive.triangles) std::swap(triangle.y, triangle.z);
    return primitive;
}

Material single_sided(Material material) {
    material.double_sided = false;
    return material;
}

Camera turned(Camera camera, const Mat4& turn) {
    camera.pose = DMat4(turn) * camera.pose;
    return camera;
}

TEST_P(TracedContacts, GlassOnTheFloorOfASealedRoomLetsNoLightIn) {
    for (const Mat4& turn : {straight, tilted}) {
        for (const float thickness : {0.0F, 1.0F}) {
            Scene scene{.environment = Environment{Vec3(1)}};
            add(scene, cube(), {.roughness = 0, .transmission = 1, .thickness = thickness},
                turn * placed_at({0, -0.5F, 0}, Vec3(0.5F)));
            add(scene, reversed(cube()), single_sided(matte(Vec3(0.6F))), turn);
            const Camera camera = turned(Camera::look_at({0.2, 0.8, 0.1}, {0, -1, 0}), turn);
            EXPECT_EQ(mean_light(device, scene, camera, 64), DVec3(0)) << thickness;
        }
    }
}

TEST_P(TracedContacts, ALampShinesTheSameWithAFaceOnItsBack) {
    for (const Mat4& turn : {straight, tilted}) {
        const auto light_with = [&](bool has_back) {
            Scene scene = dark_scene();
            if (has_back) add(scene, wall(-0.5F), single_sided(matte(Vec3(0))), turn);
            add(scene, reversed(wall(-0.5F)), lamp(Vec3(1), false), turn);
            add(scene, wall(0.5F), matte(Vec3(1)), turn);
            return mean_light(device, scene, turned(narrow_view, turn));
        };
        // The form factor of a square of side 2, from 1 below its middle.
        const double expected = 4 / pi * std::atan(std::sqrt(0.5)) * std::sqrt(0.5);
        EXPECT_NEAR(light_with(false).x, expected, 0.005);
        EXPECT_NEAR(light_with(true).x, expected, 0.005);
    }
}

TEST_P(TracedContacts, TheCameraSeesThroughBacksBehindAPane) {
    Scene scene = wall_of({.roughness = 0, .specular = 0, .transmission = 1});
    add(scene, reversed(wall(2)), single_sided(matte(Vec3(0))));
    add(scene, wall(3), lamp(Vec3(1)));
    EXPECT_NEAR(mean_light(device, scene, narrow_view).x, 1, 1e-3);
}

}  // namespace
}  // namespace gridlight::test
