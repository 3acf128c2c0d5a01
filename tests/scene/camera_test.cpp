// Aiming and framing.
#include "gridlight/camera.h"

#include <glm/ext/matrix_transform.hpp>

#include "gridlight/draw_list.h"
#include "support/errors.h"
#include "support/meshes.h"
#include "support/random.h"

namespace gridlight::test {
namespace {

glm::dvec2 pixel_of(const Camera& camera, Size size, DVec3 point) {
    const glm::dvec4 clip = Projection::of(camera, size).matrix * glm::dvec4(point, 1);
    EXPECT_GT(clip.w, 0);
    return glm::dvec2(clip) / clip.w;
}

TEST(Camera, HasAVerticalFieldOfViewAndRowZeroAtTheTop) {
    const Camera camera = Camera::look_at({0, 0, 5}, {0, 0, 0}, {0, 1, 0}, 90);
    EXPECT_LT(glm::distance(pixel_of(camera, {200, 100}, {0, 5, 0}), {100, 0}), 1e-9);
    EXPECT_LT(glm::distance(pixel_of(camera, {200, 100}, {10, 0, 0}), {200, 50}), 1e-9);
}

TEST(Camera, LooksStraightDownWithXToTheRight) {
    const Camera camera = Camera::look_at({0, 1, 0}, {0, 0, 0}, {0, 1, 0}, 90);
    EXPECT_LT(glm::distance(pixel_of(camera, {2, 2}, {1, 0, -1}), {2, 0}), 1e-9);
}

TEST(Camera, FramesAnySceneWholeAndClosely) {
    Random random(1);
    for (int trial = 0; trial < 40; ++trial) {
        const double scale = random.log_uniform(1e-4, 1e4);
        const Mat4 moved = glm::translate(Mat4(1), Vec3(random.in_cube(100 * scale)));
        Scene scene = scene_of(sphere(12, 6, 0.3));
        scene.instances[0].transform = glm::scale(moved, Vec3(random.in_cube(scale)));
        scene.meshes[0].primitives[0].positions.emplace_back(1e6);  // No triangle uses it.
        const Size size{random.integer(100, 1000), random.integer(100, 1000)};
        const DVec3 up = trial % 2 == 0 ? DVec3(0, 1, 0) : DVec3(0, 0, 1);
        const Camera camera = Camera::framing(scene, {.aspect = 1.0 * size.width / size.height, .up = up});

        double reach = 0;
        for (const Vec3 position : sphere(12, 6, 0.3).positions) {
            const DVec3 point(DMat4(scene.instances[0].transform) * glm::dvec4(position, 1));
            const glm::dvec2 from_middle =
                glm::abs(pixel_of(camera, size, point) / glm::dvec2(size.width, size.height) - 0.5);
            reach = std::max({reach, from_middle.x, from_middle.y});
        }
        EXPECT_NEAR(reach, 0.45, 1e-6);
        EXPECT_GT(glm::dot(DVec3(camera.pose[2]), up), 0.2);
    }
}

TEST(Camera, OrbitsALevelCircleFromWhichTheSceneAlwaysFitsAndOnceJustSo) {
    Random random(2);
    for (int trial = 0; trial < 12; ++trial) {
        Primitive cloud;
        const DVec3 middle = random.in_cube(50), stretch = random.in_cube(3);
        for (std::uint32_t index = 0; index < 10; ++index) {
            cloud.positions.emplace_back(middle + stretch * random.in_cube(1));
            cloud.points.push_back(index);
        }
        const Scene scene = scene_of(cloud);
        const Size size{random.integer(100, 400), random.integer(100, 400)};
        const FramingOptions options{.aspect = 1.0 * size.width / size.height, .up = {0, trial % 2, 1 - trial % 2}};
        const std::vector<Camera> cameras = orbit(scene, 180, options);
        EXPECT_LT(glm::distance(cameras[0].pose[2], Camera::framing(scene, options).pose[2]), 1e-12);

        double reach = 0;
        const glm::dvec2 sides(size.width, size.height);
        for (const Camera& camera : cameras) {
            EXPECT_NEAR(glm::dot(DVec3(camera.pose[3] - cameras[0].pose[3]), options.up), 0, 1e-9);
            EXPECT_LT(glm::distance(pixel_of(camera, size, bounds(scene).center()), sides / 2.0), 1e-6);
            for (const Vec3 point : cloud.positions) {
                const glm::dvec2 from_middle = glm::abs(pixel_of(camera, size, point) / sides - 0.5);
                reach = std::max({reach, from_middle.x, from_middle.y});
            }
        }
        EXPECT_THAT(reach, testing::AllOf(testing::Gt(0.449), testing::Lt(0.45 + 1e-9)));
    }
}

TEST(Camera, OrbitsCounterClockwiseThroughAGivenEye) {
    const std::vector<Camera> cameras = orbit(Camera::look_at({1, 2, 4}, {1, 0, 1}), 4, {1, 0, 1});
    const Camera second = Camera::look_at({4, 2, 1}, {1, 0, 1});
    for (int column = 0; column < 4; ++column)
        EXPECT_LT(glm::distance(cameras[1].pose[column], second.pose[column]), 1e-12);
}

TEST(Camera, UprightAxesTurnYUpIntoZUpAsBlendersImporterDoes) {
    EXPECT_EQ(upright_axes({0, 3, 0}), glm::dmat3(1));
    EXPECT_EQ(upright_axes({0, 0, 2}) * DVec3(1, 2, 3), DVec3(1, -3, 2));
}

TEST(Camera, IsFoundByNameAndThenByIndex) {
    const std::vector<Camera> cameras{{.name = "1"}, {}, {.name = "twin"}, {.name = "twin"}};
    EXPECT_EQ(&find_camera(cameras, "1"), &cameras[0]);
    EXPECT_EQ(&find_camera(cameras, "3"), &cameras[3]);
    EXPECT_THAT([&] { find_camera(cameras, "4"); }, fails_with(R"(the cameras are 0 "1", 1, 2 "twin", 3 "twin")"));
    EXPECT_THAT([&] { find_camera(cameras, "twin"); }, fails_with("give an index"));
}

TEST(Camera, FramesAnEmptyScene) {
    EXPECT_NO_THROW(Projection::of(orbit(Scene{}, 2)[1], {8, 8}));
    EXPECT_NO_THROW(Projection::of(Camera::framing({}), {8, 8}));
}

TEST(Camera, ThatCannotSeeIsRefused) {
    const auto projecting = [](const Camera& camera) { return [=] { Projection::of(camera, {8, 8}); }; };
    EXPECT_THAT([] { Camera::look_at({1, 2, 3}, {1, 2, 3}); }, fails_with("the same point"));
    EXPECT_THAT([] { Camera::look_at({1, 2, 3}, {0, 0, 0}, {0, 0, 0}); }, fails_with("up direction"));
    EXPECT_THAT(projecting({.fov = 180}), fails_with("180 degrees"));
    EXPECT_THAT(projecting({.near = 2, .far = 1}), fails_with("near plane at 2"));
    EXPECT_THAT(projecting({.pose = DMat4(0)}), fails_with("no inverse"));
    EXPECT_THAT(projecting({.pose = glm::scale(DMat4(1), {1, -1, 1})}), fails_with("mirrored"));
    EXPECT_THAT(projecting({.kind = Camera::Kind::orthographic}), fails_with("finite near and far"));
}

TEST(Scene, BoundsHoldEveryInstance) {
    Scene scene = scene_of(cube());
    scene.instances.push_back({.transform = glm::translate(Mat4(1), {5, 0, -2})});
    EXPECT_EQ(bounds(scene).low, DVec3(-1, -1, -3));
    EXPECT_EQ(bounds(scene).high, DVec3(6, 1, 1));
}

TEST(Scene, BoundsHoldLinesAndPointsAndCheckWhatTheyFollow) {
    Scene scene =
        scene_of({.positions = {{1, 0, 0}, {0, 2, 0}, {0, 0, 3}, {9, 9, 9}}, .lines = {{0, 1}}, .points = {2}});
    EXPECT_EQ(bounds(scene).high, DVec3(1, 2, 3));
    scene.meshes[0].primitives[0].lines[0].y = 4;
    EXPECT_THAT([&] { bounds(scene); }, fails_with("mesh \"mesh\": index 4 is past its 4 vertices"));
    scene.instances[0].mesh = -1;
    EXPECT_THAT([&] { bounds(scene); }, fails_with("instance 0: mesh -1 is not among"));
}

TEST(Scene, BoundsOfManyLargeInstancesHoldTheirBoxes) {
    Scene scene = scene_of(sphere(200, 100));
    for (int step = 1; step <= 300; ++step)
        scene.instances.push_back({.transform = glm::translate(Mat4(1), {step, 0, 0})});
    EXPECT_LT(glm::distance(bounds(scene).high, DVec3(301, 1, 1)), 1e-6);
}

TEST(Scene, InconsistenciesAreNamed) {
    const auto validating = [](auto damage) {
        Scene scene = scene_of(cube());
        damage(scene, scene.meshes[0].primitives[0]);
        return [=] { validate(scene); };
    };
    EXPECT_THAT(validating([](Scene&, Primitive& mesh) { mesh.triangles[3].y = 24; }),
                fails_with("mesh \"mesh\": index 24 is past its 24 vertices"));
    EXPECT_THAT(validating([](Scene&, Primitive& mesh) { mesh.normals.resize(2); }), fails_with("2 normals for 24"));
    EXPECT_THAT(validating([](Scene&, Primitive& mesh) { mesh.positions[5].x = NAN; }),
                fails_with("vertex 5 is not finite"));
    EXPECT_THAT(validating([](Scene&, Primitive& mesh) { mesh.material = 0; }), fails_with("material 0 is not among"));
    EXPECT_THAT(validating([](Scene& scene, Primitive&) { scene.instances[0].mesh = 1; }),
                fails_with("mesh 1 is not among"));
    EXPECT_THAT(validating([](Scene& scene, Primitive&) { scene.textures = {{"", {2, 2}}}; }),
                fails_with("0 texels for a size of 2x2"));
}

}  // namespace
}  // namespace gridlight::test
