// OBJ files, and how they find their MTL files.
#include "io/loading.h"

namespace gridlight::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Obj : public Loading {
protected:
    Obj() : Loading("scene.obj") {}

    const std::string vertices = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
    const std::string triangle = vertices + "f 1 2 3\n";
};

TEST_F(Obj, CountsNegativeIndicesFromTheLatestVertex) {
    EXPECT_EQ(world_corners(load("v 9 9 9\n" + vertices + "f -3 -2 -1\nv 8 8 8\n")), unit_triangle());
}

TEST_F(Obj, ReadsFacesThatComeBeforeTheirVertices) {
    EXPECT_EQ(world_corners(load("f 1 2 3\n" + vertices)), unit_triangle());
}

TEST_F(Obj, ReadsTheSameWhateverWayTheTextIsSaved) {
    for (const std::string& text :
         {"\xEF\xBB\xBF" + triangle, replace_all(triangle, "\n", "\r\n"), replace_all(triangle, "\n", "\r"),
          replace_all(triangle, " ", " \t"), replace_all(triangle, "v", "V"), replace_all(triangle, "0", "+0,0e0"),
          replace_all(triangle, "\n", " # note\n"), replace_all(triangle, "2 3", "2 \\\r\n 3")}) {
        EXPECT_EQ(world_corners(load(text)), unit_triangle()) << text;
    }
}

TEST_F(Obj, SharesAVertexOnlyBetweenEqualCornersAndFlipsV) {
    const Primitive primitive =
        only_primitive(load(vertices + "vt 0 0.25\nvt 1 1\nvn 0 0 2\nf 1/1/1 2/1/1 3/1/1\nf 1/2/1 2/1/1 3/1/1\n"));
    EXPECT_THAT(primitive.triangles, ElementsAre(Triangle(0, 1, 2), Triangle(3, 1, 2)));
    EXPECT_THAT(primitive.uv_sets.at(0), ElementsAre(Vec2(0, 0.75), Vec2(0, 0.75), Vec2(0, 0.75), Vec2(1, 0)));
    EXPECT_EQ(primitive.normals, std::vector(4, Vec3(0, 0, 2)));
}

TEST_F(Obj, ReplacesAnUnusableNormalByTheFaces) {
    const Scene scene = load(vertices + "vn nan nan nan\nvn 0 0 0\nf 1//1 2//2 3//1\n");
    EXPECT_EQ(only_primitive(scene).normals, std::vector(3, Vec3(0, 0, 1)));
}

TEST_F(Obj, DecodesVertexColorsFromSrgb) {
    for (const std::string color : {"1 0.50196 0", "255 128 0"}) {
        const Scene scene = load("v 0 0 0 " + color + "\nv 1 0 0\nv 0 1 0 1\nf 1 2 3\n");
        EXPECT_THAT(only_primitive(scene).colors, ElementsAre(is_near(Vec4(1, 0.21586, 0, 1), 1e-4), Vec4(1), Vec4(1)));
    }
}

TEST_F(Obj, MakesANamedInstanceOfEachObjectOrGroupWithFaces) {
    const Scene scene = load(triangle + "o left wheel\nf 1 2 3\ng empty\ng door\nf 1 2 3\n");
    const auto named = [](const char* name) { return testing::Field(&Instance::name, name); };
    EXPECT_THAT(scene.instances, ElementsAre(named("scene"), named("left wheel"), named("door")));
    EXPECT_EQ(scene.meshes.at(2).name, "door");
}

TEST_F(Obj, ContinuesAGroupThatIsNamedAgainWithinItsObject) {
    const Scene scene = load(vertices + "g a\nf 1 2 3\ng b\nf 1 2 3\ng a\nf 3 2 1\no other\ng a\nf 1 2 3\n");
    EXPECT_EQ(scene.instances.size(), 3);
    EXPECT_EQ(world_corners(scene).at(3), DVec3(0, 1, 0));
}

TEST_F(Obj, KeepsTrianglesInFileOrderAcrossMaterials) {
    folder.write("a.mtl", "newmtl a\nKd 1 0 0\n");
    folder.write("b.mtl", "newmtl b\nKD 0,5\n");
    const Scene scene =
        load("mtllib a.mtl b.mtl\n" + vertices + "usemtl a\nf 1 2 3\nusemtl b\nf 2 3 1\nusemtl a\nf 3 1 2\n");
    std::vector<Vec4> colors;
    for (const Primitive& part : scene.meshes.at(0).primitives)
        colors.push_back(scene.materials.at(part.material).base_color);
    EXPECT_THAT(colors, ElementsAre(Vec4(1, 0, 0, 1), Vec4(0.5, 0.5, 0.5, 1), Vec4(1, 0, 0, 1)));
    EXPECT_EQ(world_corners(scene).at(6), DVec3(0, 1, 0));
}

TEST_F(Obj, FindsATextureBesideItsMtlThroughSpacesAndBackslashes) {
    const Rgba8 green{0, 255, 0, 255};
    folder.write("my looks/maps/old oak.png", png_of(green));
    folder.write("my looks/a b.mtl", "newmtl old oak \r\nmap_kd -s 2 4 1 -o 0 0.5 0 -clamp on maps\\old oak.png \r\n");
    const Scene scene = load("mtllib my looks\\a b.mtl\nusemtl old oak\n" + triangle);
    const Material& material = scene.materials.at(0);
    EXPECT_EQ(material.base_color, Vec4(1));
    EXPECT_TRUE(material.double_sided);
    EXPECT_THAT(scene.textures.at(material.base_color_texture.texture).texels, ElementsAre(green));
    EXPECT_EQ(material.base_color_texture.wrap_u, Wrap::clamp);
    // The file's (1, 0) maps to its (2, 0.5); both count from the bottom.
    EXPECT_EQ(material.base_color_texture.transform * Vec3(1, 1, 1), Vec2(2, 0.5));
}

TEST_F(Obj, RefusesAFileThatStopsWithinVertexData) {
    EXPECT_THAT([&] { load(triangle + "vt 0.36"); }, fails_with("cut off within the line \"vt 0.36\""));
    EXPECT_NO_THROW(load(triangle + "vt 0.36\n"));
}

TEST_F(Obj, WarnsOnceOfAMissingLibraryOrMaterialOrOfCurves) {
    load("mtllib gone.mtl\nusemtl a\nusemtl b\n" + triangle);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("gone.mtl")));
    load("usemtl a\ncurv 0 1 1 2\ncurv 0 1 2 3\n" + triangle);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("free-form"), HasSubstr("not defined: \"a\"")));
}

TEST_F(Obj, WarnsOfUnknownStatementsButNotOfCommentsOrSmoothingGroups) {
    load("#note\n# note\ns off\n" + triangle);
    EXPECT_THAT(warnings, ElementsAre());
    load("usemap wood\n" + triangle);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("not understood: \"usemap\"")));
}

TEST_F(Obj, ReadsPolylinesAndPoints) {
    const Primitive primitive = only_primitive(load(vertices + "l 1 2 -1\np 3 1\n"));
    EXPECT_THAT(primitive.lines, ElementsAre(Line(0, 1), Line(1, 2)));
    EXPECT_THAT(primitive.points, ElementsAre(2, 0));
    EXPECT_THAT(error_of(vertices + "l 1\n"), HasSubstr("line 4: a line has 1 vertices"));
}

TEST_F(Obj, WarnsOfAPoseTime) {
    options.pose_time = 1;
    load(triangle);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("the file has no animation")));
}

TEST_F(Obj, KeepsMillimetresFarFromTheOrigin) {
    const Scene scene = load("v 5000000.001 400000 7\nv 5000000.004 400000 7\nv 5000009 400000.002 7\nf 1 2 3\n");
    EXPECT_THAT(world_corners(scene),
                ElementsAre(is_near(DVec3(5000000.001, 400000, 7), 1e-6), is_near(DVec3(5000000.004, 400000, 7), 1e-6),
                            is_near(DVec3(5000009, 400000.002, 7), 1e-6)));
}

TEST_F(Obj, NamesTheLineAndTheValueOfAFault) {
    EXPECT_THAT(error_of(vertices + "f 1 2 4"), HasSubstr("line 4: index 4 is not among the 3 vertices"));
    EXPECT_THAT(error_of(vertices + "f 0 1 2"), HasSubstr("index 0 is not among"));
    EXPECT_THAT(error_of(vertices + "f -4 1 2"), HasSubstr("index -4 is not among"));
    EXPECT_THAT(error_of(vertices + "f 1/1 2/1 3/1"), HasSubstr("index 1 is not among the 0 UVs"));
    EXPECT_THAT(error_of(vertices + "f 1 2"), HasSubstr("line 4: a face has 2 corners"));
    EXPECT_THAT(error_of(vertices + "vt 0 0\nf 1/1 2/1 3/"), HasSubstr("line 5: corner \"3/\""));
    EXPECT_THAT(error_of(triangle + "v 1 2"), HasSubstr("line 5: a number is missing"));
    EXPECT_THAT(error_of(triangle + "v 1 2 x"), HasSubstr("line 5: \"x\" is not a number"));
    EXPECT_THAT(error_of(triangle + "v 1 2 inf"), HasSubstr("line 5: inf is not a finite number"));
    folder.write("cut.mtl", "newmtl a\nKd 1 0");
    EXPECT_THAT(error_of("mtllib cut.mtl\n" + triangle), HasSubstr("\"cut.mtl\": line 2: a number is missing"));
}

TEST_F(Obj, SurvivesDamage) {
    expect_damage_to_be_survived(triangle + "v 0.2 0.2 0 1 1 1\nvt 0 0\nvn 0 0 1\ng a\nf 1/1/1 2/1/1 -1/1/1 3/1/1\n");
}

}  // namespace
}  // namespace gridlight::test
