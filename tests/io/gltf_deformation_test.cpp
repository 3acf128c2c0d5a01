// glTF's morph targets and skins.
#include <glm/geometric.hpp>

#include "io/gltf_builder.h"

namespace gridlight::test {
namespace {

using testing::HasSubstr;

constexpr double tolerance = 1e-6;

/// An accessor with the same value at all three vertices.
template <class Component>
std::string add_uniform(GltfBuilder& file, const std::vector<Component>& value) {
    std::vector<Component> components;
    for (int vertex = 0; vertex < 3; ++vertex) components.insert(components.end(), value.begin(), value.end());
    return file.add_accessor("VEC" + std::to_string(value.size()), components);
}

TEST_F(Gltf, MorphsByTheNodesWeightsOrElseTheMeshsAndSharesEqualResults) {
    file.set_in_primitive("/targets/0/POSITION", add_uniform<float>(file, {0, 0, 1}));
    file.set_in_primitive("/targets/1/POSITION", add_uniform<float>(file, {0, 0, 10}));
    file.set("/meshes/0/weights", "[1, 0.5]").set("/scenes/0/nodes", "[0, 1, 2]");
    file.set("/nodes", R"([{"mesh": 0}, {"mesh": 0, "weights": [-2, 0]}, {"mesh": 0, "weights": [1, 0.5]}])");
    const Scene scene = load(file.glb());
    const std::vector<DVec3> corners = world_corners(scene);
    EXPECT_EQ(DVec3(corners.at(0).z, corners.at(3).z, corners.at(6).z), DVec3(6, -2, 6));
    EXPECT_EQ(scene.meshes.size(), 2);
    EXPECT_THAT(error_with("/nodes/1/weights", "[1]"), HasSubstr("targets: 1 weights for 2 targets"));
}

TEST_F(Gltf, MorphsEveryAttributeButNotHandednessOrAnAbsentAlpha) {
    const std::string step = add_uniform<float>(file, {2, 0, 0});
    const std::string uv = add_uniform<float>(file, {2, 4});
    const std::string four = add_uniform<float>(file, {0.5, 1, 0, -1});
    file.set_in_primitive("/attributes/NORMAL", add_uniform<float>(file, {0, 0, 1}));
    file.set_in_primitive("/attributes/COLOR_0", add_uniform<float>(file, {0.5, 0.5, 0.5, 0.25}));
    file.set_in_primitive("/attributes/TANGENT", four).set_in_primitive("/attributes/TEXCOORD_0", uv);
    for (const std::string name : {"NORMAL", "TANGENT", "COLOR_0"}) file.set_in_primitive("/targets/0/" + name, step);
    file.set_in_primitive("/targets/0/TEXCOORD_0", uv).set("/meshes/0/weights", "[0.5]");
    const Primitive primitive = only_primitive(load(file.glb()));
    EXPECT_EQ(primitive.normals.at(2), Vec3(1, 0, 1));
    EXPECT_EQ(primitive.tangents.at(2), Vec4(1.5, 1, 0, -1));
    EXPECT_EQ(primitive.uv_sets.at(0).at(2), Vec2(3, 6));
    EXPECT_EQ(primitive.colors.at(2), Vec4(1, 0.5, 0.5, 0.25));
}

/// The triangle follows joint 1, which is node 2. Its own node is moved away, which must not count.
class GltfSkin : public Gltf {
protected:
    GltfSkin() {
        file.set("/nodes", R"([{"mesh": 0, "skin": 0, "translation": [0, 0, 50]}, {"children": [2]}, {}])");
        file.set("/scenes/0/nodes", "[0, 1]").set("/skins/0/joints", "[1, 2]");
        file.set_in_primitive("/attributes/JOINTS_0", add_uniform<std::uint8_t>(file, {1, 0, 0, 0}));
        file.set_in_primitive("/attributes/WEIGHTS_0", add_uniform<float>(file, {1, 0, 0, 0}));
    }
};

TEST_F(GltfSkin, MorphsThenUnbindsThenFollowsTheJoint) {
    file.set_in_primitive("/targets/0/POSITION", "0").set("/nodes/0/weights", "[2]");
    file.set("/skins/0/inverseBindMatrices",
             file.add_accessor<float>("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0,  0, 0, 1,  //
                                               1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1}));
    file.set("/nodes/1/scale", "[4, 4, 4]").set("/nodes/2", R"({"rotation": [0, 0, 1, 1], "translation": [1, 0, 0]})");
    const Scene scene = load(file.glb());
    EXPECT_THAT(world_corners(scene).at(1), is_near(DVec3(4, 8, 0), 1e-5));
    EXPECT_NEAR(scene.instances.at(0).transform[0][0], 4, tolerance);
}

TEST_F(GltfSkin, BlendsAllSetsOfJointsByTheirShareOfTheWeight) {
    file.set_in_primitive("/attributes/JOINTS_1", add_uniform<std::uint16_t>(file, {99, 0, 0, 0}));
    file.set_in_primitive("/attributes/WEIGHTS_1", add_uniform<float>(file, {0, 3, 0, 0}));
    EXPECT_EQ(world_corners(load(file.set("/nodes/2/translation", "[0, 8, 0]").glb())).at(1), DVec3(1, 2, 0));
}

TEST_F(GltfSkin, KeepsNormalsPerpendicularAndFrontsOutsideUnderAMirroringJoint) {
    file.set_in_primitive("/attributes/NORMAL", add_uniform<float>(file, {1, 0, 1}));
    file.set_in_primitive("/attributes/TANGENT", add_uniform<float>(file, {1, 0, -1, 1}));
    const Primitive primitive = only_primitive(load(file.set("/nodes/2/scale", "[-3, 1, 4]").glb()));
    EXPECT_THAT(primitive.normals.at(0), is_near(Vec3(-0.8, 0, 0.6), tolerance));
    EXPECT_THAT(primitive.tangents.at(0), is_near(Vec4(-0.6, 0, -0.8, -1), tolerance));
    const std::vector<Vec3> corners = at_corners(primitive, &Primitive::positions);
    EXPECT_GT(glm::cross(corners[1] - corners[0], corners[2] - corners[0]).z, 0);
}

TEST_F(GltfSkin, GivesEachSkinItsOwnMeshAndLetsPartsWithoutJointsFollowTheirNode) {
    file.set("/nodes/2/translation", "[0, 0, 1]").set("/nodes/3", R"({"mesh": 0, "skin": 1})");
    file.set("/skins/1/joints", "[2, 1]").set("/scenes/0/nodes/2", "3");
    const std::vector<DVec3> corners =
        world_corners(load(file.set("/meshes/0/primitives/1/attributes/POSITION", "0").glb()));
    EXPECT_EQ(Vec4(corners.at(0).z, corners.at(3).z, corners.at(6).z, corners.at(9).z), Vec4(1, 50, 0, 0));
}

TEST_F(GltfSkin, KeepsMillimetresFarFromTheOrigin) {
    file.set("/nodes/1/translation", "[5000000.001, 0, 0]");
    EXPECT_THAT(world_corners(load(file.glb())).at(1), is_near(DVec3(5000001.001, 0, 0), tolerance));
}

TEST_F(GltfSkin, NamesAFault) {
    EXPECT_THAT(error_with("/skins/0/joints", "[1]"), HasSubstr("mesh 0: joint 1 is past its skin's 1 joints"));
    EXPECT_THAT(error_with("/skins/0/joints", "[]"), HasSubstr("skins[0]: has no joints"));
    EXPECT_THAT(error_with("/skins/0/joints/1", "7"), HasSubstr("joints[1]: 7 is past the 3 nodes"));
    EXPECT_THAT(error_with("/meshes/0/primitives/0/attributes/WEIGHTS_0", "null"), HasSubstr("WEIGHTS_0: is missing"));
    file.set("/skins/0/inverseBindMatrices", file.add_accessor("MAT4", std::vector(32, 1.0F)));
    EXPECT_THAT(error_with("/accessors/3/count", "1"), HasSubstr("inverseBindMatrices: has 1 elements, not 2"));
    expect_damage_to_be_survived(file.glb());
}

}  // namespace
}  // namespace gridlight::test
