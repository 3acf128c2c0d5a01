// The passes other than colour.
#include <algorithm>

#include "render/scenes.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(Passes);

TEST_P(Passes, AnOrthographicCameraFacingAPlaneAtDistanceOneGivesDepthOne) {
    const Frame frame = render(device, wall_of({}), {.size = {33, 33}});
    EXPECT_EQ(frame.depth().download(), std::vector(33 * 33, 1.0F));
    EXPECT_EQ(frame.distance().download(), std::vector(33 * 33, 1.0F));
}

TEST_P(Passes, DepthIsAlongTheViewAxisEvenFarFromTheOrigin) {
    Scene scene = wall_of({});
    scene.instances[0].transform = glm::translate(Mat4(1), {4e6, 0, -5e6});
    const Camera camera = Camera::look_at({4e6, 0, -5e6 + 0.123}, {4e6, 0, -6e6}, {0, 1, 0}, 60);
    for (const float depth : render(device, scene, {.size = {9, 9}}, camera).depth().download())
        EXPECT_FLOAT_EQ(depth, 1.123F);
}

TEST_P(Passes, EachIsWhatTheRayThroughThePixelsCentreMeets) {
    const Mat4 transform = glm::scale(glm::rotate(glm::translate(Mat4(1), {1, 2, 3}), 0.6F, {1, 2, 0}), {-9, 7, 1});
    Scene scene = dark_scene();
    scene.materials.emplace_back();
    add(scene, wall(0), {.base_color = {0.25, 0.5, 0.75, 1}}, transform);
    const Camera camera = Camera::look_at({1.5, 2, 7}, {1, 2.2, 3}, {0.1, 1, 0}, 50);
    constexpr int width = 21, height = 14;
    const Frame frame = render(device, scene, {.size = {width, height}}, camera);
    const auto depth = frame.depth().download(), distance = frame.distance().download();
    const auto normals = frame.normal().download(), positions = frame.position().download();
    const auto uvs = frame.uv().download();

    const DVec3 eye(camera.pose[3]), normal = glm::normalize(DVec3(transform[2]));
    const double focal = height / 2.0 / std::tan(glm::radians(25.0));
    for (int pixel = 0; pixel < width * height; ++pixel) {
        const int x = pixel % width, y = pixel / width;
        const DVec3 ray(camera.pose *
                        glm::dvec4((x + 0.5 - width / 2.0) / focal, (height / 2.0 - y - 0.5) / focal, -1, 0));
        const double along = glm::dot(DVec3(transform[3]) - eye, normal) / glm::dot(ray, normal);
        const DVec3 point = eye + ray * along, local(glm::inverse(DMat4(transform)) * glm::dvec4(point, 1));
        ASSERT_NEAR(depth[pixel], along, 2e-5);
        ASSERT_NEAR(distance[pixel], glm::distance(eye, point), 2e-5);
        ASSERT_TRUE(is_near(positions[pixel], point, 2e-5));
        ASSERT_TRUE(is_near(normals[pixel], normal, 1e-5));
        ASSERT_TRUE(is_near(Vec3(uvs[pixel], 0), {(1 + local.x) / 2, (1 - local.y) / 2, 0}, 1e-5));
    }
    EXPECT_EQ(frame.albedo().download(), std::vector(width * height, Vec3(0.25, 0.5, 0.75)));
    EXPECT_EQ(frame.material().download(), std::vector(width * height, 1));
}

TEST_P(Passes, TheBackgroundIsTransparentWithZerosAndNoIds) {
    const Frame frame = render(device, dark_scene(), {.size = {3, 2}});
    EXPECT_EQ(frame.color().download(), std::vector(6, Rgba8{}));
    EXPECT_EQ(frame.linear_color().download(), std::vector(6, Vec4(0)));
    for (const auto* pass : {&frame.depth(), &frame.distance()}) EXPECT_EQ(pass->download(), std::vector(6, 0.0F));
    for (const auto* pass : {&frame.normal(), &frame.position(), &frame.albedo()})
        EXPECT_EQ(pass->download(), std::vector(6, Vec3(0)));
    for (const auto* pass : {&frame.triangle(), &frame.instance(), &frame.material()})
        EXPECT_EQ(pass->download(), std::vector(6, -1));
}

TEST_P(Passes, TrianglesCountThroughTheirMeshsPrimitivesAndNoMaterialHasAnId) {
    Scene scene = dark_scene();
    scene.materials.resize(2);
    scene.meshes = {{}, {"", {wall(2), {}, wall()}}};
    scene.instances = {{"", 0}, {"", 1}};
    const Frame frame = render(device, scene, {.size = {2, 2}});
    EXPECT_EQ(frame.triangle().download(), (std::vector{2, 3, 3, 3}));
    EXPECT_EQ(frame.instance().download(), std::vector(4, 1));
    EXPECT_EQ(frame.material().download(), std::vector(4, 2));
}

TEST_P(Passes, OfTwoIntersectingAntiAliasedBoxesEachPixelHasTheNearerOnesIdAndDepth) {
    Scene both = dark_scene();
    add(both, cube(), {});
    add(both, cube(), {}, glm::rotate(glm::translate(Mat4(1), {0.5, 0.3, 0}), 0.7F, {1, 2, 3}));
    Scene first = both, second = both;
    first.instances.pop_back();
    second.instances.erase(second.instances.begin());
    const Camera camera = Camera::framing(both);
    const Frame frame = render(device, both, {.size = {96, 96}, .samples = 8}, camera);
    const std::vector<float> depths = frame.depth().download();
    const std::vector<float> alone[] = {
        render(device, first, {.size = {96, 96}, .samples = 1}, camera).depth().download(),
        render(device, second, {.size = {96, 96}, .samples = 1}, camera).depth().download()};
    const std::vector<std::int32_t> ids = frame.instance().download();
    for (std::size_t pixel = 0; pixel < ids.size(); ++pixel) {
        if (ids[pixel] < 0) {
            ASSERT_EQ(alone[0][pixel] + alone[1][pixel], 0);
            continue;
        }
        const float other = alone[1 - ids[pixel]][pixel];
        ASSERT_EQ(depths[pixel], alone[ids[pixel]][pixel]);
        ASSERT_TRUE(other == 0 || depths[pixel] < other + 1e-3);
    }
}

TEST_P(Passes, BacksFaceTheCameraOrAreHiddenAndMirroringKeepsTheFront) {
    const auto seen = [&](bool double_sided, Vec3 scale, bool reverse) {
        Scene scene = wall_of({.double_sided = double_sided});
        Primitive& mesh = scene.meshes[0].primitives[0];
        mesh.normals.assign(4, Vec3(0, 3, 4) * (reverse ? -1.0F : 1.0F));
        if (reverse) std::ranges::for_each(mesh.triangles, [](Triangle& corners) { std::swap(corners.x, corners.y); });
        scene.instances[0].transform = glm::scale(Mat4(1), scale);
        return render(device, scene, {.size = {1, 1}}).normal().download()[0];
    };
    const DVec3 front(0, 0.6, 0.8);
    EXPECT_TRUE(is_near(seen(false, Vec3(1), false), front));
    EXPECT_TRUE(is_near(seen(true, Vec3(1), true), front));
    EXPECT_EQ(seen(false, Vec3(1), true), Vec3(0));
    EXPECT_TRUE(is_near(seen(false, {-1, 1, 1}, false), front));
    EXPECT_TRUE(is_near(seen(true, {1, -1, 1}, true), {0, -0.6, 0.8}));
    EXPECT_EQ(seen(false, {-1, 1, 1}, true), Vec3(0));
}

TEST_P(Passes, NormalsOfAStretchedMirroredSphereAreThoseOfItsEllipsoid) {
    Scene scene = ball_of({}, {});
    const Mat4 transform = scene.instances[0].transform =
        glm::scale(glm::rotate(Mat4(1), 1.0F, {1, 1, 0}), {-2, 1, 0.7});
    const Camera camera = Camera::framing(scene);
    const Frame frame = render(device, scene, {.size = {48, 48}}, camera);
    const std::vector<Vec3> normals = frame.normal().download(), points = frame.position().download();
    const Mat3 to_sphere = glm::inverse(Mat3(transform));
    ASSERT_GT(std::ranges::count(frame.instance().download(), 0), 500);
    for (std::size_t pixel = 0; pixel < normals.size(); ++pixel) {
        if (normals[pixel] == Vec3(0)) continue;
        ASSERT_NEAR(glm::length(normals[pixel]), 1, 1e-5);
        ASSERT_GT(glm::dot(normals[pixel], Vec3(camera.pose[3]) - points[pixel]), 0);
        ASSERT_TRUE(is_near(normals[pixel], glm::normalize(to_sphere * points[pixel] * to_sphere), 0.03));
    }
}

TEST_P(Passes, ACardKeepsNormalsThatLeanBehindItUnlessTheyPointWellBehind) {
    const Camera from_above = Camera::look_at({0, 2, 1}, {0, 0, -1});
    const auto seen = [&](Vec3 normal, bool double_sided) {
        Scene scene = wall_of({.double_sided = double_sided});
        scene.meshes[0].primitives[0].normals.assign(4, normal);
        return render(device, scene, {.size = {1, 1}}, from_above).normal().download()[0];
    };
    for (const bool double_sided : {false, true}) {
        EXPECT_TRUE(is_near(seen({0, 0.96, -0.28}, double_sided), {0, 0.96, -0.28}));
        EXPECT_TRUE(is_near(seen({0, -0.6, -0.8}, double_sided), {0, 0.6, 0.8}));
        EXPECT_TRUE(is_near(seen(Vec3(0), double_sided), {0, 0, 1}));
    }
}

TEST_P(Passes, TheBackOfAStretchedSliverHasItsNormalReversedAtAGrazingAngle) {
    Scene scene = wall_of({.double_sided = true});
    Primitive& sliver = scene.meshes[0].primitives[0];
    for (Vec3& position : sliver.positions) position.x *= 1e-5F;
    sliver.normals.assign(4, {0, 0, 1});
    scene.instances[0].transform = glm::scale(DMat4(1), DVec3(1e5, 1, 1));
    for (const DVec3 target : {DVec3(0.5, 0, -1), DVec3(-0.5, 0, -1), DVec3(0, 0.5, -1), DVec3(0, -0.5, -1)}) {
        const Camera from_behind = Camera::look_at({5, 0, -2}, target);
        EXPECT_TRUE(is_near(render(device, scene, {.size = {1, 1}}, from_behind).normal().download()[0], {0, 0, -1}));
    }
}

TEST_P(Passes, FlatNormalsHoldForAMeshInAnyUnits) {
    for (const float unit : {1e-25F, 1e25F}) {
        Scene scene = wall_of({});
        for (Vec3& position : scene.meshes[0].primitives[0].positions)
            position = (position + Vec3(0, 0, position.x / 2)) * unit;
        scene.instances[0].transform = glm::scale(DMat4(1), DVec3(1.0 / unit));
        EXPECT_TRUE(
            is_near(render(device, scene, {.size = {1, 1}}).normal().download()[0], glm::normalize(DVec3(-1, 0, 2))));
    }
}

TEST_P(Passes, AnInstanceAndALampFarFromTheOriginLookAsTheyDoAtIt) {
    const auto seen = [&](DVec3 place) {
        Scene scene = wall_of({});
        scene.instances[0].transform = glm::translate(DMat4(1), place);
        scene.lights = {{.position = place + DVec3(0.3, 0.1, 0)}};
        return colors(device, scene, {.size = {16, 16}}, Camera::look_at(place + DVec3(0.4, 0, 3), place));
    };
    const std::vector<Vec4> near = seen(DVec3(0)), far = seen({4500000.3, -100000.1, 77777.7});
    for (std::size_t pixel = 0; pixel < near.size(); ++pixel) ASSERT_TRUE(is_near(far[pixel], near[pixel], 1e-4));
}

TEST_P(Passes, AnOrthographicCameraTellsACardFromTheVastFloorUnderIt) {
    Scene scene = dark_scene();
    add(scene, wall(), {}, glm::scale(Mat4(1), {1e5, 1e5, 1}));
    add(scene, wall(0.9999F), {});
    EXPECT_EQ(render(device, scene, {.size = {4, 4}}).instance().download(), std::vector(16, 1));
}

TEST_P(Passes, ADistantOrthographicCameraSeesTheNearerOfTwoCards) {
    Scene scene = dark_scene();
    add(scene, wall(), {});
    add(scene, wall(0.999F), {});
    for (const double distance : {1e2, 1e5, 1e7, 1e9}) {
        Camera camera = Camera::look_at(DVec3(0.3, 0.4, 1) * distance, {0, 0, -1});
        camera.kind = Camera::Kind::orthographic;
        camera.height = 1;
        EXPECT_EQ(render(device, scene, {.size = {4, 4}}, camera).instance().download(), std::vector(16, 1))
            << distance;
    }
}

TEST_P(Passes, AnOrthographicCameraKeepsATinyCardWithLargeCoordinates) {
    Primitive card = wall(1e7F);
    for (Vec3& position : card.positions) position *= Vec3(1e-3, 1e-3, 1);
    for (const float shift : {0.0F, 1e7F}) {
        Scene scene = dark_scene();
        add(scene, card, {}, glm::translate(Mat4(1), {0, 0, shift}));
        for (const double distance : {10.3, 11.45, 12.6, 13.75}) {
            const Camera camera{.pose = glm::translate(DMat4(1), {0, 0, distance - 1e7 + shift}),
                                .kind = Camera::Kind::orthographic,
                                .height = 1e-3};
            EXPECT_EQ(render(device, scene, {.size = {4, 4}}, camera).instance().download(), std::vector(16, 0));
        }
    }
}

TEST_P(Passes, AnObliqueOrthographicCameraKeepsACardBesideItsAxis) {
    Camera camera{.kind = Camera::Kind::orthographic, .height = 20};
    camera.pose[2] = {0.35, 0, 1, 0};
    camera.pose[3] = {17.5, 0, 49, 1};
    for (const float x : {-8.0F, 8.0F}) {
        Scene scene = dark_scene();
        add(scene, wall(), {}, glm::translate(Mat4(1), {x, 0, 0}));
        EXPECT_EQ(std::ranges::count(render(device, scene, {.size = {20, 20}}, camera).instance().download(), 0), 4);
    }
}

struct NormalMaps : DeviceTest {
    /// It leans to the right of its picture, and half as much to the top.
    Scene scene = wall_of({.normal_texture = {0}}, {texture_of({204, 166, 230, 255})});
    const DVec3 local = glm::normalize(DVec3(204, 166, 230) / 127.5 - 1.0);

    Primitive& mesh() { return scene.meshes[0].primitives[0]; }
    DVec3 normal(const Camera& camera = front_view) {
        return render(device, scene, {.size = {1, 1}}, camera).normal().download()[0];
    }
};
INSTANTIATE_TEST_SUITE_P(, NormalMaps, testing::Values("cpu", "cuda"), device_name);

TEST_P(NormalMaps, GivenAndMadeTangentsAgreeWithThePicturesRightAndTop) {
    EXPECT_TRUE(is_near(normal(), local));
    mesh().normals.assign(4, {0, 0, 1});
    EXPECT_TRUE(is_near(normal(), local));
    mesh().tangents.assign(4, {1, 0, 0, 1});
    EXPECT_TRUE(is_near(normal(), local));
    mesh().tangents.assign(4, {0, 1, 0, -1});
    EXPECT_TRUE(is_near(normal(), {local.y, local.x, local.z}));
}

TEST_P(NormalMaps, MirroredUvsAndInstancesMirrorTheBumps) {
    mesh().normals.assign(4, {0, 0, 1});
    for (Vec2& uv : mesh().uv_sets[0]) uv.x = -uv.x;
    EXPECT_TRUE(is_near(normal(), {-local.x, local.y, local.z}));
    scene.instances[0].transform = glm::scale(Mat4(1), {5, -3, 1});
    EXPECT_TRUE(is_near(normal(), {-local.x, -local.y, local.z}));
}

TEST_P(NormalMaps, FromBehindTheNormalIsReversed) {
    EXPECT_TRUE(is_near(normal(Camera::look_at({0, 0, -3}, {0, 0, 0})), -local));
}

TEST_P(NormalMaps, TheScaleTheUvSetAndTheTransformApply) {
    Material& material = scene.materials[0];
    material.normal_scale = 0.5F;
    EXPECT_TRUE(is_near(normal(), glm::normalize(local * DVec3(0.5, 0.5, 1))));
    material = {.normal_texture = {.texture = 0, .uv_set = 1}};
    EXPECT_TRUE(is_near(normal(), {0, 0, 1}));
    mesh().uv_sets.push_back({{1, 0}, {1, 1}, {0, 0}, {0, 1}});  // The picture's right is up, and its top is left.
    EXPECT_TRUE(is_near(normal(), {-local.y, local.x, local.z}));
    material.normal_texture.transform = glm::mat3x2(-1);
    EXPECT_TRUE(is_near(normal(), {local.y, -local.x, local.z}));
}

TEST_P(NormalMaps, UvsWithNoAreaLeaveTheNormalAlone) {
    mesh().uv_sets[0].assign(4, Vec2(0.5));
    EXPECT_TRUE(is_near(normal(), {0, 0, 1}));
}

}  // namespace
}  // namespace gridlight::test
