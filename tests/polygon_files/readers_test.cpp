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

TEST_F(PolygonFiles, AnAngleIsUnderstoodOrRefused) {
    for (const std::string heading :
         {"rotationDeg", "angleDeg", "angle_degree", "degree", "angles", "rotations", "part_rotation", "rot_z",
          "Rotation Z", "Winkel", "yaw (deg)", "\u03B8 [\u00B0]", "Winkel [\xB0]", "angle\u00A0(deg)"}) {
        EXPECT_THAT(offsets("offsetX,YOffset," + heading + "\n1,2,90").degrees, ElementsAre(90)) << heading;
    }
    for (const std::string heading :
         {"yaw", "heading", "heading (deg)", "phi", "dtheta", "\u03B8", "rotation_index", "PARTANGLE", "rot_x",
          "angle (turns)", "Rotaci\u00F3n", "angle (\u0440\u0430\u0434)", "angle (\u00D7\u03C0)"}) {
        expect_refusals("o.csv", {{"dx,dy," + heading + "\n1,2,3", "may be a rotation"}});
    }
    expect_refusals("o.csv", {{"x,y,angle (degrees CW)\n1,2,3", "states a direction"},
                              {"x;y;angle (clockwise, deg)\n1;2;3", "states a direction"}});
}

TEST_F(PolygonFiles, UnknownColumnsOfNumbersBringOneWarning) {
    std::vector<std::string> warnings;
    load_offsets(folder.write("o.csv", ",partId,x,y,scale,triangle,kind,note\n0,7,1,2,3,4,big,5\n"), {},
                 [&](const std::string& message) { warnings.push_back(message); });
    EXPECT_THAT(warnings, ElementsAre(testing::EndsWith(R"(ignored: "scale", "triangle")")));
    load_offsets(
        folder.write("o.csv", "N\u00B0,\u0394x,\u0394y,\u89D2\u5EA6,Direcci\u00F3n,T (\u00B0C)\n1,2,3,4,5,6\n"), {},
        [&](const std::string& message) { warnings = {message}; });
    EXPECT_THAT(warnings,
                ElementsAre(testing::EndsWith("ignored: \"\u89D2\u5EA6\", \"Direcci\u00F3n\", \"T (\u00B0C)\"")));
}

TEST_F(PolygonFiles, TheUnitInAHeaderCounts) {
    const auto inches = folder.write("in.csv", "x (in),y (in)\n0,0\n2,0\n0,1\n");
    const auto millimetres = folder.write("mm.csv", "x_mm,y_mm\n0,0\n2,0\n0,1\n");
    const LoadedPolygons loaded = load_polygons(std::array{inches, millimetres});
    EXPECT_EQ(loaded.frame.unit, unit_named("mm"));
    EXPECT_EQ(loaded.polygons[0].rings[0].points, (Points{{0, 0}, {50.8, 0}, {0, 25.4}}));
    EXPECT_THAT(loaded.converted, ElementsAre(inches));
    const auto load_in_millimetres = [&](const std::string& remark) {
        load_offsets(folder.write("o.csv", fmt::format("dx{0};dy{0}\n1;2\n", remark)), unit_named("mm"));
    };
    for (const char* remark :
         {" (feet)", "_meters", " (\")", " (')", " [\u00B5m]", " (in cm, from the left)", " (Zoll)", " (\u0441\u043C)"})
        EXPECT_THAT([&] { load_in_millimetres(remark); }, fails_with("gives offsets in")) << remark;
    for (const char* remark : {" (0.1 mm)", " (1/100 mm)", " [mm/100]", " (10mm)"})
        EXPECT_THAT([&] { load_in_millimetres(remark); }, fails_with("a multiple of a unit")) << remark;
    for (const char* remark : {" (in mm)", " (in the sheet)", " (in sheet 2)", " (start point)"})
        EXPECT_NO_THROW(load_in_millimetres(remark)) << remark;
}

TEST_F(PolygonFiles, ShapesInOneTableStayApart) {
    const auto two_triangles = [](std::string_view heading, std::string_view first, std::string_view second) {
        return fmt::format("long,lat,{0}\n0,0,{1}\n1,0,{1}\n0,1,{1}\n5,0,{2}\n6,0,{2}\n5,1,{2}\n", heading, first,
                           second);
    };
    for (const std::string& text : {two_triangles("shape_id", "1", "2"), two_triangles("L1,L2,L3", "1,1,1", "1,2,1"),
                                    two_triangles("id,hole,piece,group", "a,FALSE,1,a.1", "a,TRUE,2,a.2"),
                                    "0,0\r\n1,0\r\n0,1\r\n0,0\r\n\r\n5,0\r\n6,0\r\n5,1\r\n"s}) {
        EXPECT_EQ(polygon("a.csv", text).rings.size(), 2) << text;
    }
    for (const std::string& text : {two_triangles("name", "a", "a"), two_triangles("note", "cut", "bend"),
                                    "id,x,y\n1,0,0\n\n2,1,0\n3,1,1\n\n4,0,1\n5,0,0\n\n"s}) {
        EXPECT_EQ(polygon("a.csv", text).rings.size(), 1) << text;
    }
    expect_refusals("a.csv", {{two_triangles("id", "A", "B"), R"(line 5: the column "id" changes to "B")"},
                              {two_triangles("name,ring", "A,1", "B,1"), "as if a new shape began"},
                              {"name,x,y\nA,0,0\n,1,0\n,0,1\nB,5,0\n,6,0\n,5,1\n", "as if a new shape began"}});
}

TEST_F(PolygonFiles, AnEmptyRowNeverJoinsTwoShapes) {
    // Joined, these two triangles would be a valid polygon.
    const std::string left = "0,1\n-1,0\n0,-1\n", right = "2,-1\n3,0\n2,1\n";
    expect_refusals("a.csv", {{left + "\n" + right, "line 5: the empty row above may part two shapes"},
                              {"x,y\n" + left + ",\n" + right + "2,-1", "line 6: the empty row above"}});
    EXPECT_EQ(polygon("a.csv", left + "0,1\n\n" + right).rings.size(), 2);
    const std::string single_rings[] = {left + "\n" + right + "0,1\n", "x,y\n\n" + left + right + "\n\n",
                                        left + "2,-1\n\n3,0\n2,1\n", "0,1\r\r\n-1,0\r\r\n0,-1\r\r\n2,0\r\r\n"s};
    for (const std::string& text : single_rings) {
        EXPECT_EQ(polygon("a.csv", text).rings.size(), 1) << text;
    }
}

TEST_F(PolygonFiles, NoRowIsAddedLostOrSwapped) {
    for (const char* text : {"0,1\n5,7\n", "# dy dx\n1.0,0.0\n7.0,5.0\n", "# offsetY offsetX\n1 0\n7 5\n",
                             "# dy (in mm) dx (mm)\n1 0\n7 5\n", "# moves in x and y\n0,1\n5,7\n",
                             "# moves in x and y\n# dy dx\n1,0\n7,5\n", "Offset x, y\ndy,dx\n1,0\n7,5\n",
                             "Job 12\n2024,5\ndx,dy\n0,1\n5,7\n", "dx,dy,note\n0,1,in x and y\n5,7\n"}) {
        EXPECT_EQ(offsets(text).offsets, (Points{{0, 1}, {5, 7}})) << text;
    }
    EXPECT_EQ(offsets("name,x,y\nright,5,0\nup,0,5\ndiagonal,5,5\n").offsets.size(), 3);
    EXPECT_EQ(offsets("dx,dy,relation\n0,0,equal\n1,0,touch\n0,1,touch\n0,0,equal\n1,1,touch\n").offsets.size(), 5);
    expect_refusals("o.csv", {{"0,1\n5.0,7.5\n1e-05,2.0\n", "line 1: \"0,1\" may be the header that pandas writes"},
                              {"# moves in y and x\n1,2\n", "names y before x"},
                              {"Nr;dx;dy\n1;1;2\n2;3;4\nGesamt;4;6\n", "line 4: the row \"Gesamt\" seems to hold sums"},
                              {"id,dx,dy\n1,1,2\n2,3,4\nAverage,2,3\n", "seems to hold sums"},
                              {"NA\t\n1\t2\n", "line 1: "},
                              {"1,2\n3,4\ndx,dy\n5,6\n", "line 3: \"dx\" is not a number"}});
}

TEST_F(PolygonFiles, OtherKindsOfTextAreNamed) {
    expect_refusals("a.txt", {{"POLYGON ((0 0,1 0,0 1))", "it holds WKT"},
                              {"WKT,id\n\"MultiPolygon Z (((0 0 0,1 0 0,0 1 0)))\",1\n", "it holds WKT"},
                              {"\"x\" \"y\"\n\"1\" 1 2\n", "row.names = FALSE"},
                              {"x,y\n+-1,2\n", "is not a number"}});
}

TEST_F(PolygonFiles, TooManyPositionsAreRefusedBeforeParsing) {
    std::string unfinished;
    for (std::size_t count = 0; count <= max_polygon_vertices; ++count) unfinished += "[0,0],";
    EXPECT_THAT([&] { polygon("a.json", unfinished); }, fails_with("10000001 vertices are past the limit"));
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
