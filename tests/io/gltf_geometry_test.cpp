// glTF's containers, buffers, accessors and primitives.
#include "io/gltf_builder.h"

namespace gridlight::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(Gltf, ReadsATriangleWithoutIndices) {
    EXPECT_EQ(world_corners(load(file.glb())), unit_triangle());
    EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(Gltf, ReadsABufferFromAPercentEncodedPath) {
    folder.write("my data/100%é.bin", file.buffer());
    file.set("/buffers/0/uri", R"("my%20data/100%%C3%a9.bin")");
    EXPECT_EQ(world_corners(load("\xEF\xBB\xBF" + file.json())), unit_triangle());
}

TEST_F(Gltf, ReadsABufferFromADataUri) {
    file.set("/buffers/0", R"({"byteLength": 10, "uri": "data:application/octet-stream;base64,AAAAAQAAAAEA/w=="})");
    file.set("/bufferViews/0/byteLength", "9").set("/accessors/0/componentType", "5121");
    EXPECT_EQ(world_corners(load(file.json())), unit_triangle());
    EXPECT_THAT(error_with("/buffers/0/uri", R"("data:;base64,AA*A")"), HasSubstr("\"*\" is not a base64 digit"));
}

TEST_F(Gltf, ReadsInterleavedAttributes) {
    file.add_accessor<float>("VEC3", {0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 2, 0, 1, 0, 0, 0, 3});
    file.set("/bufferViews/1/byteStride", "24").set("/accessors/0/bufferView", "1");
    file.set("/accessors/1/count", "3").set("/accessors/1/byteOffset", "12");
    const Scene scene = load(file.set_in_primitive("/attributes/NORMAL", "1").glb());
    EXPECT_EQ(world_corners(scene), unit_triangle());
    EXPECT_THAT(only_primitive(scene).normals, ElementsAre(Vec3(0, 0, 1), Vec3(0, 0, 2), Vec3(0, 0, 3)));
}

TEST_F(Gltf, ScalesNormalizedIntegersToTheUnitRange) {
    file.set_in_primitive("/attributes/TEXCOORD_0", file.add_accessor<std::int8_t>("VEC2", {-128, -127, 0, 127, 0, 0}));
    file.set_in_primitive("/attributes/COLOR_0",
                          file.add_accessor<std::uint16_t>("VEC3", {65535, 0, 13107, 0, 0, 0, 0, 0, 0}));
    file.set("/accessors/1/normalized", "true").set("/accessors/2/normalized", "true");
    const Primitive primitive = only_primitive(load(file.glb()));
    EXPECT_THAT(primitive.uv_sets.at(0), ElementsAre(Vec2(-1, -1), Vec2(0, 1), Vec2(0, 0)));
    EXPECT_EQ(primitive.colors.at(0), Vec4(1, 0, 0.2F, 1));
}

TEST_F(Gltf, AppliesSparseValuesOverAViewOrOverZeros) {
    file.add_accessor<std::uint8_t>("SCALAR", {2});
    file.add_accessor<float>("VEC3", {7, 8, 9});
    file.set("/accessors/0/sparse",
             R"({"count": 1, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 2}})");
    EXPECT_THAT(world_corners(load(file.glb())), ElementsAre(DVec3(0), DVec3(1, 0, 0), DVec3(7, 8, 9)));
    file.set("/accessors/0/bufferView", "null");
    EXPECT_THAT(world_corners(load(file.glb())), ElementsAre(DVec3(0), DVec3(0), DVec3(7, 8, 9)));
    EXPECT_THAT(error_with("/accessors/0/count", "2"), HasSubstr("index 2 is past the accessor's 2 elements"));
    EXPECT_THAT(error_with("/accessors/0/count", "900000000"), HasSubstr("past the limit"));
}

TEST_F(Gltf, UnrollsStripsAndFansAndKeepsDegenerateTriangles) {
    file.set_in_primitive("/attributes/POSITION", file.add_accessor("VEC3", std::vector<float>(12)));
    file.set_in_primitive("/indices", file.add_accessor<std::uint16_t>("SCALAR", {0, 1, 2, 3, 3}));
    EXPECT_THAT(only_primitive(load(file.set_in_primitive("/mode", "5").glb())).triangles,
                ElementsAre(Triangle(0, 1, 2), Triangle(1, 3, 2), Triangle(2, 3, 3)));
    EXPECT_THAT(only_primitive(load(file.set_in_primitive("/mode", "6").glb())).triangles,
                ElementsAre(Triangle(1, 2, 0), Triangle(2, 3, 0), Triangle(3, 3, 0)));
}

TEST_F(Gltf, ReadsPointsLinesLoopsAndLineStrips) {
    file.set_in_primitive("/indices", file.add_accessor<std::uint16_t>("SCALAR", {2, 0, 1, 0}));
    const auto in_mode = [&](const char* mode) {
        return only_primitive(load(file.set_in_primitive("/mode", mode).glb()));
    };
    EXPECT_THAT(in_mode("0").points, ElementsAre(2, 0, 1, 0));
    EXPECT_THAT(in_mode("2").lines, ElementsAre(Line(2, 0), Line(0, 1), Line(1, 0), Line(0, 2)));
    EXPECT_THAT(in_mode("3").lines, ElementsAre(Line(2, 0), Line(0, 1), Line(1, 0)));
    EXPECT_THAT(in_mode("1").lines, ElementsAre(Line(2, 0), Line(1, 0)));
    EXPECT_THAT(error_with("/accessors/1/count", "3"), HasSubstr("3 ends do not make whole lines"));
}

TEST_F(Gltf, ReadsTangentsOnlyBesideNormalsAndOnlyIfFinite) {
    std::vector<float> tangents{1, 0, 0, 1, 0, 1, 0, -1, 1, 0, 0, 1};
    file.set_in_primitive("/attributes/TANGENT", file.add_accessor("VEC4", tangents));
    EXPECT_THAT(only_primitive(load(file.glb())).tangents, testing::IsEmpty());
    EXPECT_EQ(only_primitive(load(file.set_in_primitive("/attributes/NORMAL", "0").glb())).tangents.at(1),
              Vec4(0, 1, 0, -1));
    tangents[0] = std::numeric_limits<float>::quiet_NaN();
    file.set_in_primitive("/attributes/TANGENT", file.add_accessor("VEC4", tangents));
    EXPECT_THAT(only_primitive(load(file.glb())).tangents, testing::IsEmpty());
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("tangents that are not finite")));
}

TEST_F(Gltf, TakesOnlyItsOwnVerticesFromASharedAccessor) {
    std::vector<float> coordinates(3000);
    for (std::size_t n = 0; n < coordinates.size(); ++n) coordinates[n] = static_cast<float>(n);
    file.set_in_primitive("/attributes/POSITION", file.add_accessor("VEC3", coordinates));
    file.set_in_primitive("/indices", file.add_accessor<std::uint32_t>("SCALAR", {900, 1, 50}));
    const Scene scene = load(file.glb());
    EXPECT_EQ(only_primitive(scene).positions.size(), 3);
    EXPECT_THAT(world_corners(scene), ElementsAre(DVec3(2700, 2701, 2702), DVec3(3, 4, 5), DVec3(150, 151, 152)));
}

TEST_F(Gltf, NamesTheMeshAndTheIndexThatIsOutOfRange) {
    file.set_in_primitive("/indices", file.add_accessor<std::uint8_t>("SCALAR", {0, 1, 9}));
    EXPECT_THAT(error_with("/meshes/0/name", R"("wheel")"),
                testing::EndsWith("scene.glb: mesh \"wheel\": index 9 is past its 3 vertices"));
}

TEST_F(Gltf, NamesThePlaceAndTheValueOfAnInconsistency) {
    EXPECT_THAT(error_with("/accessors/0/count", "4"), HasSubstr("accessors[0]: bytes 0 to 48 are past the 36"));
    EXPECT_THAT(error_with("/accessors/0/count", "2"), HasSubstr("2 corners do not make whole triangles"));
    EXPECT_THAT(error_with("/accessors/0/count", "-3"), HasSubstr("accessors[0].count: -3 is not a count"));
    EXPECT_THAT(error_with("/accessors/0/count", "2000000000"), HasSubstr("past the limit of 1000000000"));
    EXPECT_THAT(error_with("/accessors/0/type", R"("VEC2")"), HasSubstr("POSITION: its elements have 2 components"));
    EXPECT_THAT(error_with("/accessors/0/bufferView", "5"), HasSubstr("bufferView: 5 is past the 1 bufferViews"));
    EXPECT_THAT(error_with("/bufferViews/0/byteOffset", "4"), HasSubstr("bufferViews[0]: bytes 4 to 40"));
    EXPECT_THAT(error_with("/bufferViews/0/byteStride", "4"), HasSubstr("byteStride: 4 is not from 12 to 252"));
    EXPECT_THAT(error_with("/buffers/0/byteLength", "40"), HasSubstr("cut off after 36 of 40 bytes"));
    EXPECT_THAT(error_with("/buffers/0/uri", R"("gone.bin")"), HasSubstr("uri: \"gone.bin\": cannot be read"));
    EXPECT_THAT(error_with("/meshes", "{}"), HasSubstr("meshes: an object is not an array"));
    EXPECT_THAT(error_with("/asset/version", R"("1.0")"), HasSubstr("\"1.0\" is not glTF 2"));
}

TEST_F(Gltf, RefusesEveryTruncation) {
    expect_every_truncation_to_fail(file.glb());
    folder.write("data.bin", file.buffer());
    expect_every_truncation_to_fail(file.set("/buffers/0/uri", R"("data.bin")").json());
}

TEST_F(Gltf, SurvivesDamage) {
    file.set_in_primitive("/indices", file.add_accessor<std::uint16_t>("SCALAR", {0, 1, 2}));
    expect_damage_to_be_survived(file.glb());
}

}  // namespace
}  // namespace gridlight::test
