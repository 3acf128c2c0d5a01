// Binary and ASCII STL files.
#include "io/bytes.h"
#include "io/loading.h"

namespace gridlight::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Stl : public Loading {
protected:
    Stl() : Loading("scene.STL") {}

    /// Two triangles that share an edge, one end of which has a negative zero in the second.
    static std::string binary_square(std::string comment, std::uint32_t stated_facets = 2) {
        using Facet = std::array<float, 12>;
        comment.resize(80, ' ');
        comment += io::bytes_of(std::array{stated_facets});
        for (const Facet& facet :
             {Facet{0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0}, Facet{0, 0, 1, -0.0F, 1, 0, 1, 0, 0, 1, 1, 0}}) {
            comment.append(io::bytes_of(facet)).append(2, '\0');
        }
        return comment;
    }

    const std::string solid =
        "solid left part\n facet normal 0 0 1\n  outer loop\n   vertex 0 0 0\n   vertex 1 0 0\n   vertex 0 1 0\n"
        "  endloop\n endfacet\nendsolid";
};

TEST_F(Stl, WeldsEqualVerticesAndGivesNoNormals) {
    const Primitive primitive = only_primitive(load(binary_square("")));
    EXPECT_THAT(primitive.positions, ElementsAre(Vec3(0), Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(1, 1, 0)));
    EXPECT_THAT(primitive.triangles, ElementsAre(Triangle(0, 1, 2), Triangle(2, 1, 3)));
    EXPECT_THAT(primitive.normals, testing::IsEmpty());
}

TEST_F(Stl, ReadsABinaryFileThatBeginsLikeText) {
    EXPECT_EQ(only_primitive(load(binary_square("solid part"))).triangles.size(), 2);
}

TEST_F(Stl, MakesANamedInstanceOfEachSolid) {
    const Scene scene = load(solid + " left part\n" + replace_all(solid, "left", "right"));
    ASSERT_EQ(scene.instances.size(), 2);
    EXPECT_EQ(scene.instances[0].name, "left part");
    EXPECT_EQ(scene.instances[1].name, "right part");
}

TEST_F(Stl, ReadsTheSameWhateverWayTheTextIsSaved) {
    for (const std::string& text :
         {"\xEF\xBB\xBF" + solid, replace_all(solid, "\n", "\r\n"),
          replace_all(replace_all(solid, "solid", "SOLID"), "vertex", "Vertex"), replace_all(solid, "1", "1,000E+00"),
          replace_all(solid, "0 0 1", "-nan 1.#QNAN 0")}) {
        EXPECT_EQ(world_corners(load(text)), unit_triangle()) << text;
    }
}

TEST_F(Stl, KeepsMillimetresFarFromTheOrigin) {
    const Scene scene =
        load(replace_all(replace_all(solid, "vertex 0", "vertex 5e6"), "vertex 1", "vertex 5000000.001"));
    EXPECT_THAT(world_corners(scene).at(1), is_near(DVec3(5000000.001, 0, 0), 1e-6));
}

TEST_F(Stl, RefusesEveryTruncation) {
    expect_every_truncation_to_fail(binary_square(""));
    expect_every_truncation_to_fail(binary_square("solid part"));
    expect_every_truncation_to_fail(solid);
}

TEST_F(Stl, NamesThePlaceAndTheValueOfAFault) {
    EXPECT_THAT(error_of(binary_square("", 2'000'000'000)),
                HasSubstr("states 2000000000 facets, but the file holds 2"));
    EXPECT_THAT(error_of(binary_square("solid part", 1)), HasSubstr("states 1 facets, but the file holds 2"));
    EXPECT_THAT(error_of(replace_all(solid, "vertex 0 1 0", "")),
                HasSubstr("line 7: \"endloop\" stands where \"vertex\""));
}

TEST_F(Stl, SurvivesDamage) {
    expect_damage_to_be_survived(binary_square("solid"));
    expect_damage_to_be_survived(solid);
}

}  // namespace
}  // namespace gridlight::test
