#include <fmt/core.h>

#include "gridlight/polygon_files.h"
#include "io/bytes.h"
#include "support/errors.h"
#include "support/files.h"

namespace gridlight::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using Points = std::vector<DVec2>;
using Cases = std::vector<std::pair<std::string, std::string>>;
using enum Ring::Role;

const Points triangle = {{0, 0}, {4.5, 0}, {0, -3}};

struct PolygonFiles : testing::Test {
    Polygon polygon(const std::string& name, const std::string& text) const {
        return load_polygon(folder.write(name, text));
    }
    OffsetList offsets(const std::string& text, const std::string& name = "o.csv") const {
        return load_offsets(folder.write(name, text));
    }
    /// Each case is a file's text and a part of its error.
    void expect_refusals(const std::string& name, const Cases& cases) const {
        for (const auto& refused : cases) {
            const auto load = [&] {
                name.starts_with("o.") ? void(offsets(refused.first, name)) : void(polygon(name, refused.first));
            };
            EXPECT_THAT(load, testing::AllOf(fails_with(name + ": "), fails_with(refused.second))) << refused.first;
        }
    }

    ScratchFolder folder;
};

std::vector<Ring::Role> roles_in(const Polygon& polygon) {
    std::vector<Ring::Role> roles(polygon.rings.size());
    std::ranges::transform(polygon.rings, roles.begin(), &Ring::role);
    return roles;
}

template <class Value>
std::string npy(const std::string& type, const std::string& shape, const std::vector<Value>& values,
                const std::string& fortran_order = "False", char version = 1) {
    const std::string header =
        fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': ({}), }}\n", type, fortran_order, shape);
    return "\x93NUMPY"s + version + '\0' + static_cast<char>(header.size()) + std::string(version == 1 ? 1 : 3, '\0') +
           header + std::string(io::bytes_of(values));
}

TEST_F(PolygonFiles, EveryFormatAndSpellingGivesTheSamePoints) {
    for (const auto& [name, text] :
         Cases{{"a.wkt", "POLYGON((0 0,4.5 0,0 -3))"},
               {"a.WKT", "\xEF\xBB\xBFSRID=4326;polygon z (\r\n(0 0 9, +45e-1 0 9,\t0 -3 9))\r\n"},
               {"a.wkt", "GeometryCollection (MultiPolygonZM (((0 0 1 2, 4.5 0 1 2, 0 -3 1 2))))"},
               {"a.geojson", R"({"type": "Polygon", "coordinates": [[[0, 0, 7], [4.5, 0, 7], [0, -3, 7]]]})"},
               {"a.csv", "0,0\n4.5,0\n0,-3"},
               {"a.csv", "Corner;Y;X\nA;0;0\nB;0;4,5\nC;-3;0\n"}}) {
        const Polygon read = polygon(name, text);
        ASSERT_EQ(read.rings.size(), 1) << text;
        EXPECT_EQ(read.rings[0].points, triangle) << text;
        EXPECT_EQ(read.name, folder.path() / name);
    }
}

TEST_F(PolygonFiles, TheFirstRingOfEachPartIsItsOutline) {
    const std::string wkt = fmt::format("MULTIPOLYGON(({0},{0}),({0}))\nPOLYGON({0})", "(0 0,1 0,0 1)");
    EXPECT_THAT(roles_in(polygon("a.wkt", wkt)), ElementsAre(outline, hole, outline, outline));
    const std::string features = fmt::format(R"({{"type": "FeatureCollection", "features": [
        {{"type": "Feature", "geometry": {{"type": "MultiPolygon", "coordinates": [[{0}, {0}], [{0}]]}}}},
        {{"type": "Feature", "geometry": null}},
        {{"type": "Feature", "geometry": {{"type": "Polygon", "coordinates": [{0}]}}}}]}})",
                                             "[[0, 0], [1, 0], [0, 1]]");
    const Polygon read = polygon("a.json", features);
    EXPECT_THAT(roles_in(read), ElementsAre(outline, hole, outline, outline));
    EXPECT_EQ(read.rings.back().name, "features[2].geometry.coordinates[0]");
}

TEST_F(PolygonFiles, AVertexListStartsARingWhereALabelChanges) {
    const Polygon read = polygon("a.csv", "part,ring_id,x,y\n1,a,0,0\n1,a,1,0\n1,b,2,0\n2,b,3,0\n");
    ASSERT_THAT(roles_in(read), ElementsAre(by_nesting, by_nesting, by_nesting));
    EXPECT_EQ(read.rings[0].points, (Points{{0, 0}, {1, 0}}));
    EXPECT_EQ(read.rings[2].name, R"(part "2", ring "b")");
}

TEST_F(PolygonFiles, BrokenPolygonsAreRefusedWithPlaceAndCause) {
    std::string nested;
    for (int depth = 0; depth < 1000; ++depth) nested += "GEOMETRYCOLLECTION(";
    expect_refusals("a.wkt", {{"", "the file ends where POLYGON is due"},
                              {"POLYGON Z EMPTY", "EMPTY"},
                              {"GEOMETRYCOLLECTION(\nLINESTRING(0 0,1 1))", "line 2: \"LINESTRING\" is not"},
                              {"POLYGON((0 0,1 0 1 1,0 1))", "has 4 numbers, and those before it have 2"},
                              {"POLYGON((0 0,1 O,0 1))", "\"O\" stands where a number is due"},
                              {"POLYGON((0 0,1 0,0 1)", "the file ends"},
                              {nested, "nested too deeply"}});
    expect_refusals("a.json", {{R"({"type": "Point", "coordinates": [0, 0]})", "type: \"Point\" is not"},
                               {R"({"type": "Polygon", "coordinates": []})", "coordinates: is empty"},
                               {R"({"type": "Polygon", "coordinates": [[[0]]]})", "coordinates[0][0]: a position"},
                               {R"({"type": "Feature", "geometry": null})", "no feature has a geometry"}});
    expect_refusals("a.csv", {{"ring,x,y\n1,0,0\n2,0,0\n1,0,0", "line 4: ring \"1\" comes a second time"},
                              {"x,y\n", "no vertices"}});
    expect_refusals("a.shp", {{"", "the extension \".shp\""}});
}

TEST_F(PolygonFiles, DrawingsShareAUnitAndADirection) {
    const auto svg = [&](const std::string& unit) {
        return folder.write(unit + ".svg", fmt::format(R"(<svg width="10{0}" height="10{0}" viewBox="0 0 10 10">)"
                                                       R"(<rect width="2" height="1"/></svg>)",
                                                       unit));
    };
    const auto wkt = folder.write("a.wkt", "POLYGON((0 0,4.5 0,0 -3))");
    const auto dxf =
        folder.write("a.dxf", "0\nSECTION\n2\nENTITIES\n0\nCIRCLE\n10\n0\n20\n0\n40\n1\n0\nENDSEC\n0\nEOF\n");
    const auto expect_frame = [](const LoadedPolygons& loaded, std::string_view unit, bool is_y_down, DVec2 corner) {
        EXPECT_EQ(loaded.frame.unit, unit_named(unit));
        EXPECT_EQ(loaded.frame.is_y_down, is_y_down);
        EXPECT_DOUBLE_EQ(bounds_of(loaded.polygons[0]).max.x, corner.x);
        EXPECT_DOUBLE_EQ(bounds_of(loaded.polygons[0]).max.y, corner.y);
        EXPECT_EQ(loaded.mirrored.size(), is_y_down ? 0 : 1);
    };
    expect_frame(load_polygons(std::array{svg("in"), wkt}), "in", true, {2, 1});
    expect_frame(load_polygons(std::array{svg("in"), svg("cm"), svg("in")}), "mm", true, {50.8, 25.4});
    expect_frame(load_polygons(std::array{svg("cm"), dxf}, {.unit = unit_named("mm")}), "mm", false, {20, 100});
    EXPECT_EQ(load_polygons(std::array{wkt, wkt}).frame.unit, std::nullopt);
}

TEST_F(PolygonFiles, OffsetsAreReadAsSpreadsheetsSaveThem) {
    for (const char* text :
         {"1.5,-2\n3,4", "\xEF\xBB\xBF\"DY\",\"dx\"\r\n\"-2\",\"1.5\"\r\n4,3\r\n",
          "Trial 7, x and y,,\r,,\rid,X (mm),Y [mm]\r1,1.5,-2\r,,\r\r2,+3,4e0\r",
          "name;dx;dy\n\"a;\"\"b\"\"\nc\";1,5;-2\n5\" pipe;3;4\n", "sep=;\n1,500;\u22122\n3;4\n",
          "offset_x\toffset_y\tnote\n1,5\t-2\tfirst, too\n3\t4\n", ",dx,dy\n0,\"1,5\",-2\n1, 3 , 4 \n",
          "My offsets\n,1.5,-2,\n,3,4,\n", "# y x\n-2.0e+00   1.5e+00\n 4 3 \n"}) {
        const OffsetList list = offsets(text);
        EXPECT_EQ(list.offsets, (Points{{1.5, -2}, {3, 4}})) << text;
        EXPECT_THAT(list.degrees, testing::IsEmpty()) << text;
    }
    EXPECT_THAT(offsets("Rotation (\u00B0),x,y\n90,0,0\n-0.5,0,0").degrees, ElementsAre(90, -0.5));
    EXPECT_THAT(offsets("dx,dy\n").offsets, testing::IsEmpty());
}

TEST_F(PolygonFiles, DoubtfulTablesAreRefusedWithLineAndCause) {
    expect_refusals("o.csv", {{"", "neither rows of two numbers nor a header"},
                              {"1,2,3\n", "line 1: it has 3 numbers"},
                              {"1,2x\n3,4\n", "line 1: \"1,2x\" is neither"},
                              {"b,a\n3,4\n", "line 1: \"b,a\" is neither"},
                              {",1,2\n3,4,5\n", "line 2: \"3\" is in a column without a name"},
                              {"dx,dy\r\n1,2\r\n1,5,2\r\n", "line 3: \"2\" is in a column without a name"},
                              {"dx,dy\n1,2\n#N/A,2\n3,4\n", "line 3: \"#N/A\" is not a number"},
                              {"dx,dy\n1,\n", "line 2: y is missing"},
                              {"1,2\nnan,2\n", "line 2: \"nan\" is not a finite number"},
                              {"x,y\n\"1,234.5\",0\n", "thousands separators"},
                              {"x\ty\n1,234\t5\n", "line 2: \"1,234\" may have decimals or a thousands separator"},
                              {"x;y\n1.234;5\n", "line 2: \"1.234\" may have decimals"},
                              {"x;y\n1.234;5\n0,5;1\n", "line 3: \"0,5\" has a comma, and \"1.234\" on line 2"},
                              {"id,x,y\n1,1,2\nTotal,1,2\n", "line 3: the row \"Total\" seems to hold sums"},
                              {"x,y,dx\n1,2,3\n", "\"x\" and \"dx\" mean the same"},
                              {"x,y,angle_rad\n1,2,3\n", "has to be in degrees"},
                              {"x (mm),y (in)\n1,2\n", "differ in their units"},
                              {"\xFF\xFEx\0,\0y\0"s, "UTF-16"}});
    const auto inches = folder.write("inches.csv", "dx (in),dy (in)\n1,2\n");
    EXPECT_THAT([&] { load_offsets(inches, unit_named("mm")); }, fails_with("offsets in \"in\""));
    EXPECT_EQ(load_offsets(inches, unit_named("in")).offsets.size(), 1);
}

TEST_F(PolygonFiles, ALongTableKeepsItsOrderItsRingsAndItsLineNumbers) {
    constexpr int rows = 60'000;
    std::string text = "ring;x;y\r\n";
    Points expected;
    for (int row = 0; row < rows; ++row) {
        text += fmt::format("1;{},25;-{}\r\n", row, row);
        expected.emplace_back(row + 0.25, -row);
    }
    const Polygon read = polygon("a.csv", text);
    ASSERT_EQ(read.rings.size(), 1);
    EXPECT_TRUE(read.rings[0].points == expected);
    EXPECT_THAT([&] { offsets(text + "1;0.5;0"); }, fails_with("on line 60002 has a point"));
}

TEST_F(PolygonFiles, ArraysAreReadInAnyOrderAndType) {
    for (const std::string& bytes :
         {npy<double>("<f8", "2, 2", {1, -2, 3, 4}), npy<float>("<f4", "2, 2", {1, 3, -2, 4}, "True", 2),
          npy<std::int64_t>("<i8", "2, 2", {1, -2, 3, 4}, "False", 3),
          npy<std::uint8_t>(">i2", "2, 2", {0, 1, 255, 254, 0, 3, 0, 4})}) {
        EXPECT_EQ(offsets(bytes, "o.npy").offsets, (Points{{1, -2}, {3, 4}}));
    }
    EXPECT_THAT(offsets(npy<double>("<f8", "1, 3", {1, 2, 90}), "o.npy").degrees, ElementsAre(90));
}

TEST_F(PolygonFiles, BrokenArraysAreRefused) {
    expect_refusals("o.npy", {{"1,2\n", "not a NumPy array"},
                              {npy<double>("<f8", "4611686018427387904, 2", {1, 2}), "cut off"},
                              {npy<double>("<f8", "1, 2", {1, 2, 3}), "8 bytes follow"},
                              {npy<double>("<f8", "2,", {1, 2}), "shape \"(2,)\""},
                              {npy<double>("<c8", "1, 2", {1, 2}), "type \"<c8\""},
                              {npy<double>("<f8", "1, 2", {1, INFINITY}), "[0, 1]: inf is not a finite number"},
                              {npy<std::int64_t>("<i8", "1, 2", {0, (1LL << 53) + 1}), "exactly 9007199254740993"}});
    const std::string whole = npy<double>("<f8", "1, 2", {1, 2});
    for (std::size_t length = 0; length < whole.size(); ++length)
        EXPECT_THROW(offsets(whole.substr(0, length), "o.npy"), Error);
}

}  // namespace
}  // namespace gridlight::test
