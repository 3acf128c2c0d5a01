// glTF's nodes, materials and extensions.
#include <fmt/core.h>

#include <numbers>

#include "io/gltf_builder.h"

namespace gridlight::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr double tolerance = 1e-6;

class GltfTexture : public Gltf {
protected:
    GltfTexture() {
        file.set("/images/0/bufferView", file.add_view(png_of(orange))).set("/textures/0/source", "0");
        file.set(info + "/index", "0").set_in_primitive("/material", "0");
        file.set_in_primitive("/attributes/TEXCOORD_0", file.add_accessor("VEC2", std::vector(6, 0.0F)));
    }

    const Rgba8 orange{255, 128, 0, 200};
    const std::string info = "/materials/0/pbrMetallicRoughness/baseColorTexture";
};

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

TEST_F(Gltf, RefusesARequiredExtensionUnlessItOnlyAffectsShading) {
    EXPECT_THAT(error_with("/extensionsRequired", R"(["KHR_texture_basisu"])"),
                HasSubstr("\"KHR_texture_basisu\" is not supported"));
    load(file.set("/extensionsRequired", R"(["KHR_materials_unlit", "KHR_mesh_quantization"])").glb());
    EXPECT_THAT(warnings, ElementsAre(testing::EndsWith("extensions are not applied: \"KHR_materials_unlit\"")));
}

TEST_F(Gltf, WarnsOnceOfEachKindOfThingThatItLeavesOut) {
    file.set("/meshes/0/primitives/1/mode", "0").set("/meshes/0/primitives/2/mode", "1");
    file.set_in_primitive("/targets", "[{}]").set("/nodes/0/skin", "0");
    file.set("/materials", R"([{"alphaMode": "BLEND"}, {"alphaMode": "MASK"}])");
    EXPECT_EQ(world_corners(load(file.glb())), unit_triangle());
    EXPECT_THAT(warnings, testing::UnorderedElementsAre(HasSubstr("points and lines"), HasSubstr("morph targets"),
                                                        HasSubstr("skins"), HasSubstr("BLEND")));
}

TEST_F(GltfTexture, ReadsTheBaseColorAndItsSampler) {
    file.set("/materials/0/pbrMetallicRoughness/baseColorFactor", "[0.5, 0.25, 1, 1]");
    file.set("/textures/0/sampler", "0").set("/samplers/0", R"({"wrapS": 33071, "wrapT": 33648})");
    const Scene scene = load(file.set("/materials/1/doubleSided", "true").glb());
    const Material& material = scene.materials.at(0);
    EXPECT_EQ(material.base_color, Vec4(0.5, 0.25, 1, 1));
    EXPECT_EQ(material.base_color_texture.wrap_u, Wrap::clamp);
    EXPECT_EQ(material.base_color_texture.wrap_v, Wrap::mirror);
    EXPECT_THAT(scene.textures.at(material.base_color_texture.texture).texels, ElementsAre(orange));
    EXPECT_FALSE(material.double_sided);
    EXPECT_TRUE(scene.materials.at(1).double_sided);
}

TEST_F(GltfTexture, TakesTheUvSetThatTheTextureNames) {
    file.set_in_primitive("/attributes/TEXCOORD_1", file.add_accessor("VEC2", std::vector(6, 1.0F)));
    EXPECT_EQ(only_primitive(load(file.set(info + "/texCoord", "1").glb())).uv_sets.at(0).at(0), Vec2(1));
    file.set(info + "/extensions/KHR_texture_transform/texCoord", "0");
    EXPECT_EQ(only_primitive(load(file.glb())).uv_sets.at(0).at(0), Vec2(0));
}

TEST_F(GltfTexture, WarnsIfThatUvSetIsMissing) {
    load(file.set(info + "/texCoord", "1").glb());
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("without UVs: material 0")));
}

TEST_F(GltfTexture, TransformsUvsIntoTheLowerLeftQuadrantByAQuarterTurn) {
    file.set(info + "/extensions/KHR_texture_transform",
             fmt::format(R"({{"offset": [0, 1], "rotation": {}, "scale": [0.5, 0.5]}})", std::numbers::pi / 2));
    const glm::mat3x2 transform = load(file.glb()).materials.at(0).base_color_texture.transform;
    EXPECT_THAT(transform * Vec3(1, 0, 1), is_near(Vec2(0, 0.5), tolerance));
    EXPECT_THAT(transform * Vec3(0, 1, 1), is_near(Vec2(0.5, 1), tolerance));
}

TEST_F(GltfTexture, DecodesAnImageOnceAndOnlyForBaseColors) {
    file.set("/textures/1/source", "0").set("/materials/1/pbrMetallicRoughness/baseColorTexture/index", "1");
    file.set("/images/1/uri", R"("never read.png")");
    EXPECT_EQ(load(file.glb()).textures.size(), 1);
    EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(GltfTexture, GoesWithoutAMissingOrDamagedImage) {
    folder.write("cut.png", png_of(orange).substr(0, 50));
    file.set("/images/1", R"({"bufferView": 1})").set("/textures/1/source", "1");
    file.set("/materials/1/pbrMetallicRoughness/baseColorTexture/index", "1");
    for (const std::string name : {"gone.png", "cut.png"}) {
        const Scene scene = load(file.set("/images/0", fmt::format(R"({{"uri": "{}"}})", name)).glb());
        EXPECT_EQ(scene.materials.at(0).base_color_texture.texture, -1);
        EXPECT_EQ(scene.materials.at(1).base_color_texture.texture, 0);
        EXPECT_THAT(warnings, ElementsAre(HasSubstr(name)));
    }
}

}  // namespace
}  // namespace gridlight::test
