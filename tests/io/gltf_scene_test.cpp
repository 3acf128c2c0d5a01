// glTF's nodes, cameras, lights and extensions.
#include <fmt/core.h>

#include <cmath>

#include "io/gltf_builder.h"

namespace gridlight::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr double tolerance = 1e-6;

TEST_F(Gltf, ScalesThenRotatesThenTranslatesFromChildToParent) {
    file.set("/nodes", R"([{"children": [1], "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5,1]},
        {"mesh": 0, "scale": [2, 3, 1], "rotation": [0, 0, 0.70710678, 0.70710678], "translation": [10, 0, 0]}])");
    EXPECT_THAT(world_corners(load(file.glb())),
                ElementsAre(is_near(DVec3(10, 0, 5), tolerance), is_near(DVec3(10, 2, 5), tolerance),
                            is_near(DVec3(7, 0, 5), tolerance)));
}

TEST_F(Gltf, ComposesTransformsInDoublePrecision) {
    file.set("/nodes", R"([{"children": [1], "translation": [1e9, 0, 0]},
                           {"mesh": 0, "translation": [-999999999.75, 0, 0]}])");
    EXPECT_EQ(world_corners(load(file.glb())).at(0), DVec3(0.25, 0, 0));
}

TEST_F(Gltf, DrawsOnlyTheDefaultSceneDepthFirst) {
    file.set("/scene", "1").set("/scenes/1/nodes", "[3, 1]");
    file.set("/meshes", R"([{"primitives": "never read"}, {"primitives": [{"attributes": {"POSITION": 0}}]}])");
    file.set("/nodes", R"([{"mesh": 0}, {"mesh": 1, "name": "c"}, {"mesh": 1, "name": "b"},
                           {"mesh": 1, "name": "a", "children": [2]}])");
    const Scene scene = load(file.glb());
    std::string names;
    for (const Instance& instance : scene.instances) names += instance.name;
    EXPECT_EQ(names, "abc");
    EXPECT_EQ(scene.meshes.size(), 1);
}

TEST_F(Gltf, FollowsAVeryDeepHierarchy) {
    constexpr int depth = 50'000;
    std::string nodes = "[";
    for (int child = 1; child <= depth; ++child) nodes += fmt::format(R"({{"children": [{}]}},)", child);
    EXPECT_EQ(world_corners(load(file.set("/nodes", nodes + R"({"mesh": 0}])").glb())), unit_triangle());
}

TEST_F(Gltf, RefusesAHierarchyThatIsNotAForest) {
    EXPECT_THAT(error_with("/nodes", R"([{"mesh": 0}, {"children": [2]}, {"children": [1]}])"),
                HasSubstr("nodes[1]: is its own ancestor"));
    EXPECT_THAT(error_with("/nodes", R"([{"children": [1, 2]}, {"children": [2]}, {"mesh": 0}])"),
                HasSubstr("node 2 is already a child of node 0"));
    EXPECT_THAT(error_with("/scenes/0/nodes", "[0, 0]"), HasSubstr("node 0 is listed twice"));
}

TEST_F(Gltf, PlacesGpuInstancesWithinTheirNode) {
    const std::string attributes = "/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes";
    file.set(attributes + "/TRANSLATION", file.add_accessor<float>("VEC3", {0, 0, 1, 0, 0, 2}));
    file.set(attributes + "/ROTATION", file.add_accessor<float>("VEC4", {0, 0, 0, 1, 0, 0, 1, 0}));
    const std::vector<DVec3> corners = world_corners(load(file.set("/nodes/0/scale", "[10, 10, 10]").glb()));
    ASSERT_EQ(corners.size(), 6);
    EXPECT_EQ(corners[1], DVec3(10, 0, 10));
    EXPECT_EQ(corners[4], DVec3(-10, 0, 20));
    EXPECT_THAT(error_with(attributes + "/SCALE", "0"), HasSubstr("SCALE: has 3 elements, not 2"));
}

TEST_F(Gltf, RefusesARequiredExtensionThatItLacksAndWarnsOnceOfOptionalOnes) {
    EXPECT_THAT(error_with("/extensionsRequired", R"(["KHR_materials_unlit", "KHR_materials_iridescence"])"),
                HasSubstr("\"KHR_materials_iridescence\" is not supported"));
    load(file.set("/extensionsUsed", R"(["KHR_materials_sheen", "KHR_xmp_json_ld", "A_b", "C_d"])").glb());
    EXPECT_THAT(warnings, ElementsAre(testing::EndsWith("extensions are not applied: \"A_b\", \"C_d\"")));
}

TEST_F(Gltf, ListsCamerasInTheOrderOfTheFileWithoutScaleOrMirroring) {
    file.set("/cameras", R"([
        {"type": "perspective", "perspective": {"yfov": 1.5707963268, "znear": 0.5, "aspectRatio": 1.5}},
        {"type": "orthographic", "name": "plan", "orthographic": {"xmag": 4, "ymag": 2, "znear": 0, "zfar": 9}}])");
    file.set("/nodes", R"([{"mesh": 0, "children": [1, 2], "translation": [1, 2, 3]}, {"camera": 1, "name": "unused"},
        {"camera": 0, "name": "eye", "scale": [-2, 3, 4], "rotation": [0, 1, 0, 1]}, {"camera": 0}])");
    const std::vector<Camera> cameras = load(file.glb()).cameras;
    ASSERT_EQ(cameras.size(), 2);
    EXPECT_EQ(cameras[0].name, "eye");
    EXPECT_NEAR(cameras[0].fov, 90, tolerance);
    EXPECT_EQ(DVec3(cameras[0].near, cameras[0].far, cameras[0].aspect), DVec3(0.5, INFINITY, 1.5));
    // A quarter turn about Y takes (x, y, z) to (z, y, -x).
    EXPECT_THAT(cameras[0].pose * glm::dvec4(10, 20, 30, 1), is_near(DVec3(31, 22, -7), tolerance));
    EXPECT_EQ(cameras[1].name, "plan");
    EXPECT_EQ(cameras[1].kind, Camera::Kind::orthographic);
    EXPECT_EQ(DVec3(cameras[1].height, cameras[1].far, cameras[1].aspect), DVec3(4, 9, 2));
}

TEST_F(Gltf, LeavesOutACameraThatMakesNoPicture) {
    file.set("/cameras/0", R"({"type": "perspective", "perspective": {"yfov": 45, "znear": 1}})");
    EXPECT_THAT(load(file.set("/nodes/0/camera", "0").glb()).cameras, testing::IsEmpty());
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("camera 0 is left out: cameras[0].perspective.yfov: 45 is not")));
    load(file.set("/cameras/0/perspective/yfov", "1").set("/nodes/0/scale", "[1, 0, 1]").glb());
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("flattens")));
}

TEST_F(Gltf, PlacesAndAimsLightsWithoutScalingThem) {
    const std::string lights = "/extensions/KHR_lights_punctual/lights";
    file.set(lights, R"([{"type": "spot", "color": [1, 0.5, 0], "intensity": 8, "range": 5,
                          "spot": {"innerConeAngle": 0.5, "outerConeAngle": 0.25}},
                         {"type": "directional", "range": 5}, {"type": "point", "range": 0}])");
    file.set("/nodes/0", R"({"mesh": 0, "children": [1, 2, 3], "scale": [2, 2, 2], "rotation": [1, 0, 0, 1]})");
    for (int light = 0; light < 3; ++light) {
        file.set(fmt::format("/nodes/{}/extensions/KHR_lights_punctual/light", light + 1), std::to_string(light));
    }
    const Scene scene = load(file.set("/nodes/1/translation", "[0, 1, 0]").glb());
    const Light& spot = scene.lights.at(0);
    EXPECT_EQ(spot.kind, Light::Kind::spot);
    EXPECT_EQ(spot.intensity, Vec3(8, 4, 0));
    EXPECT_THAT(spot.position, is_near(Vec3(0, 0, 2), tolerance));
    EXPECT_THAT(spot.direction, is_near(Vec3(0, 1, 0), tolerance));
    EXPECT_EQ(Vec3(spot.range, spot.inner_cone, spot.outer_cone), Vec3(5, 0.25, 0.25));
    EXPECT_EQ(scene.lights.at(1).kind, Light::Kind::directional);
    EXPECT_EQ(scene.lights.at(1).intensity, Vec3(1));
    EXPECT_EQ(Vec2(scene.lights.at(1).range, scene.lights.at(2).range), Vec2(INFINITY));
    EXPECT_THAT(error_with(lights + "/2/type", R"("area")"), HasSubstr("lights[2].type: \"area\" is not a kind"));
}

}  // namespace
}  // namespace gridlight::test
