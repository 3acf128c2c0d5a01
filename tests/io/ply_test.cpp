// PLY files, in all three encodings.
#include <fmt/core.h>

#include "io/bytes.h"
#include "io/loading.h"

namespace gridlight::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Writes a file in the given format, record by record.
class PlyWriter {
public:
    PlyWriter(const std::string& format, const std::string& declarations)
        : format_(format), bytes_("ply\nformat " + format + " 1.0\n" + declarations + "end_header\n") {}

    template <class... Values>
    PlyWriter& record(Values... values) {
        (append(values), ...);
        if (format_ == "ascii") bytes_ += '\n';
        return *this;
    }

    const std::string& bytes() const { return bytes_; }

private:
    template <class Value>
    void append(Value value) {
        std::string encoded(io::bytes_of(std::array{value}));
        if (format_ == "binary_big_endian") std::ranges::reverse(encoded);
        bytes_ += format_ == "ascii" ? fmt::format("{} ", static_cast<double>(value)) : encoded;
    }

    std::string format_;
    std::string bytes_;
};

class Ply : public Loading {
protected:
    Ply() : Loading("scene.ply") {}

    static std::string ascii(const std::string& declarations, const std::string& body) {
        return PlyWriter("ascii", declarations).bytes() + body;
    }

    const std::string vertex = "element vertex 3\nproperty float x\nproperty float y\nproperty float z\n";
    const std::string face = "element face 1\nproperty list uchar int vertex_indices\n";
    const std::string points = "0 0 0\n1 0 0\n0 1 0\n";
    const std::string triangle = ascii(vertex + face, points + "3 0 1 2\n");
};

class PlyFormat : public Ply, public testing::WithParamInterface<std::string> {
protected:
    /// A square at x = 5,000,000.001, with its faces first, an unknown element, and properties of many types.
    static std::string unusual_file() {
        PlyWriter file(GetParam(),
                       "element face 1\nproperty int flags\nproperty list ushort uint32 vertex_index\n"
                       "element camera 1\nproperty list char double view\n"
                       "element vertex 4\nproperty short z\nproperty float64 x\nproperty int8 y\n");
        file.record(7, std::uint16_t{4}, 0U, 1U, 2U, 3U).record(std::int8_t{2}, 0.5, 0.25);
        for (const auto& [y, z] : {std::pair(0, 0), std::pair(-1, 0), std::pair(-1, -300), std::pair(0, -300)}) {
            file.record(static_cast<std::int16_t>(z), far, static_cast<std::int8_t>(y));
        }
        return file.bytes();
    }

    static constexpr double far = 5'000'000.001;
};

INSTANTIATE_TEST_SUITE_P(All, PlyFormat, testing::Values("ascii", "binary_little_endian", "binary_big_endian"));

TEST_P(PlyFormat, ReadsAnyTypesInAnyOrderAndKeepsFarAwayDetail) {
    const auto at = [](double y, double z) { return is_near(DVec3(far, y, z), 1e-6); };
    EXPECT_THAT(world_corners(load(unusual_file())),
                ElementsAre(at(0, 0), at(-1, 0), at(-1, -300), at(0, 0), at(-1, -300), at(0, -300)));
}

TEST_P(PlyFormat, RefusesEveryTruncation) {
    const std::string bytes = unusual_file();
    const std::size_t blanks_at_end = GetParam() == "ascii" ? 2 : 0;
    expect_every_truncation_to_fail(bytes.substr(0, bytes.size() - blanks_at_end));
}

TEST_P(PlyFormat, RefusesACountThatTheFileCannotHold) {
    EXPECT_THAT(error_of(replace_all(unusual_file(), "vertex 4", "vertex 900000000")),
                HasSubstr("900000000 records do not fit"));
    EXPECT_THAT(error_of(replace_all(unusual_file(), "vertex 4", "vertex 2000000000")), HasSubstr("past the limit"));
}

TEST_P(PlyFormat, SurvivesDamage) {
    expect_damage_to_be_survived(unusual_file());
}

TEST_F(Ply, ReadsTheSameWhateverWayTheTextIsSaved) {
    for (const std::string& text : {"\xEF\xBB\xBF" + triangle, replace_all(triangle, "\n", " \r\n\r\n"),
                                    replace_all(replace_all(triangle, "ply", "PLY"), "float x", "FLOAT X"),
                                    replace_all(triangle, "1 0 0", "1,0 0,0 0,0")}) {
        EXPECT_EQ(world_corners(load(text)), unit_triangle()) << text;
    }
}

TEST_F(Ply, ReadsNormalsUvsAndSrgbColorsOfVertices) {
    const std::string attributes =
        "property float nx\nproperty float ny\nproperty float nz\nproperty float s\nproperty float t\n"
        "property uchar red\nproperty uchar green\nproperty uchar blue\nproperty uchar alpha\n";
    const std::string body = replace_all(points, "\n", " 0 1 0 0.5 0.25 255 128 0 51\n") + "3 0 1 2\n";
    const Primitive primitive = only_primitive(load(ascii(vertex + attributes + face, body)));
    EXPECT_EQ(primitive.normals.at(0), Vec3(0, 1, 0));
    EXPECT_EQ(primitive.uv_sets.at(0).at(0), Vec2(0.5, 0.75));
    EXPECT_THAT(primitive.colors.at(0), is_near(Vec4(1, 0.21586, 0, 0.2), 1e-5));
}

TEST_F(Ply, ReadsTheUvsTextureAndColorOfAFace) {
    const Rgba8 blue{0, 0, 255, 255};
    folder.write("a.png", png_of({}));
    folder.write("b c.png", png_of(blue));
    const std::string declarations = "comment TextureFile a.png\ncomment TextureFile b c.png\n" + vertex + face +
                                     "property list uchar float texcoord\nproperty int texnumber\n"
                                     "property float red\nproperty float green\nproperty float blue\n";
    const Scene scene = load(ascii(declarations, points + "3 0 1 2 6 0 0 1 0 0 1 1 1 0 0\n"));
    const Primitive primitive = only_primitive(scene);
    EXPECT_THAT(primitive.uv_sets.at(0), ElementsAre(Vec2(0, 1), Vec2(1, 1), Vec2(0, 0)));
    EXPECT_THAT(primitive.colors.at(0), is_near(Vec4(1, 0, 0, 1), 1e-6));
    const int texture = scene.materials.at(primitive.material).base_color_texture.texture;
    EXPECT_THAT(scene.textures.at(texture).texels, ElementsAre(blue));
}

TEST_F(Ply, ReadsVerticesWithoutFacesAsPointsThatAreLitWhereTheyHaveANormal) {
    const std::string declarations = replace_all(vertex, "3", "4") +
                                     "property float nx\nproperty float ny\nproperty float nz\nproperty float "
                                     "r\nproperty float g\nproperty float b\n" +
                                     replace_all(face, "1", "0");
    const Scene scene =
        load(ascii(declarations, "1 0 0 0 0 1 0 1 0\n2 0 0 0 0 0 0 0 0\nnan 0 0 0 0 1 0 0 0\n3 0 0 1 0 0 0 0 0\n"));
    const std::vector<Primitive>& parts = scene.meshes.at(0).primitives;
    ASSERT_EQ(parts.size(), 2);
    EXPECT_THAT(parts[0].points, ElementsAre(0, 1));
    EXPECT_THAT(parts[0].normals, ElementsAre(Vec3(0, 0, 1), Vec3(1, 0, 0)));
    EXPECT_THAT(parts[0].colors.at(0), is_near(Vec4(0, 1, 0, 1), 1e-6));
    EXPECT_THAT(parts[1].positions, ElementsAre(Vec3(2, 0, 0)));
    EXPECT_THAT(parts[1].normals, testing::IsEmpty());
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("not finite are left out: 1")));
}

TEST_F(Ply, ReadsEdgesAloneOrBesideFaces) {
    const std::string edge = "element edge 1\nproperty int vertex1\nproperty int vertex2\n";
    EXPECT_THAT(only_primitive(load(ascii(vertex + face + edge, points + "3 0 1 2\n2 0\n"))).lines,
                ElementsAre(Line(2, 0)));
    const Primitive alone = only_primitive(load(ascii(edge + vertex, "2 1\n" + points)));
    EXPECT_THAT(alone.positions, ElementsAre(Vec3(0, 1, 0), Vec3(1, 0, 0)));
    EXPECT_THAT(alone.points, testing::IsEmpty());
    EXPECT_THAT(error_of(ascii(vertex + edge, points + "0 3\n")), HasSubstr("edge 0: index 3 is not among"));
}

TEST_F(Ply, WarnsOfValuesThatTheHeaderDoesNotDeclare) {
    EXPECT_EQ(world_corners(load(ascii(vertex + face, points + "3 0 1 2 9 9\n"))), unit_triangle());
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("more than the header declares")));
}

TEST_F(Ply, NamesThePlaceAndTheValueOfAFault) {
    const auto error_with = [&](const char* from, const char* to) { return error_of(replace_all(triangle, from, to)); };
    EXPECT_THAT(error_with("3 0 1 2", "3 0 1 3"), HasSubstr("face 0: index 3 is not among the 3 vertices"));
    EXPECT_THAT(error_with("3 0 1 2", "3 0 1 -1"), HasSubstr("index -1 is not among"));
    EXPECT_THAT(error_with("3 0 1 2", "2 0 1"), HasSubstr("face 0: a face has 2 corners"));
    EXPECT_THAT(error_with("3 0 1 2", "3 0 1 2\n3 0 1 2"), HasSubstr("goes on after the last element"));
    EXPECT_THAT(error_with("1 0 0", "1 0"), HasSubstr("vertex 1: line 11: a number is missing"));
    EXPECT_THAT(error_with("1 0 0", "1 nan 0"), HasSubstr("vertex 1: (1, nan, 0) is not finite"));
    EXPECT_THAT(error_with("float z", "real z"), HasSubstr("line 6: \"real\" is not a property type"));
    EXPECT_THAT(error_with("float z", "float w"), HasSubstr("x, y and z"));
}

}  // namespace
}  // namespace gridlight::test
