// Reading DXF: entities, blocks, and the file around them.
#include <fmt/core.h>

#include <glm/geometric.hpp>

#include "drawings/outlines.h"
#include "io/text.h"

namespace gridlight::test {
namespace {

/// Takes codes and values between spaces. `others` are whole sections, which follow the entities.
std::string dxf(const std::string& entities, const std::string& others = "", const std::string& line_end = "\n") {
    const std::string words = "0 SECTION 2 ENTITIES " + entities + " 0 ENDSEC " + others + " 0 EOF";
    std::string text;
    for (const std::string_view word : io::pieces_of(words, " ")) text.append(word).append(line_end);
    return text;
}

std::string section(const std::string& name, const std::string& records) {
    return " 0 SECTION 2 " + name + " " + records + " 0 ENDSEC ";
}

struct Dxf : DrawingTest {
    std::vector<Points> rings(const std::string& entities, const std::string& blocks = "") {
        return rings_of(io::read_dxf(dxf(entities, section("BLOCKS", blocks)), warn));
    }
    double area(const std::string& entities) { return area_of(io::read_dxf(dxf(entities), warn)); }
    auto reading(const std::string& entities, const std::string& blocks = "") {
        return [=, this] { rings(entities, blocks); };
    }

    const std::string box = " 0 LWPOLYLINE 90 4 70 1 10 1 20 1 10 3 20 1 10 3 20 2 10 1 20 2 ";
    const std::string box_block = " 0 BLOCK 2 Box 10 1 20 1" + box + "0 ENDBLK ";
    const std::string from_below = " 210 0 220 0 230 -1 ";
};

TEST_F(Dxf, PositiveBulgesTurnCounterClockwise) {
    EXPECT_NEAR(area("0 LWPOLYLINE 70 1 10 0 20 0 10 4 20 0 42 1 10 4 20 4 10 0 20 4"), 16 + 2 * pi, area_error);
    EXPECT_NEAR(area("0 LWPOLYLINE 70 1 10 0 20 0 10 4 20 0 10 4 20 4 10 0 20 4 42 -1"), 16 - 2 * pi, area_error);
    EXPECT_NEAR(area(fmt::format(
                    "0 POLYLINE 70 1 0 VERTEX 10 0 20 0 42 1e-17 0 VERTEX 10 9 20 9 70 16 0 VERTEX 10 4 20 0 42 {} "
                    "0 VERTEX 10 0 20 -4 0 SEQEND",
                    std::tan(3 * pi / 8))),
                12 * pi, area_error);
}

TEST_F(Dxf, ArcsAndEllipsesRunCounterClockwiseAboutTheirExtrusion) {
    const std::string corner = " 0 LINE 10 0 20 2 11 0 21 0 0 LINE 10 0 20 0 11 4 21 0 ";
    EXPECT_NEAR(area(corner + "0 ELLIPSE 10 0 20 0 11 4 21 0 40 .5 41 0 42 1.570796"), 2 * pi, area_error);
    EXPECT_NEAR(area(corner + "0 ELLIPSE 10 0 20 0 11 4 21 0 40 .5 41 0 42 4.712389" + from_below), 6 * pi, area_error);
    EXPECT_NEAR(area("0 ELLIPSE 10 1 20 1 11 3 21 4 40 .2 41 0 42 6.283185307179586"), 5 * pi, area_error);
    EXPECT_THAT(
        rings("0 ARC 10 5 20 0 40 2 50 270 51 90" + from_below + "0 LINE 10 -5 20 2 11 -5 21 -2" + from_below).at(0),
        testing::IsSupersetOf({DVec2(-7, 0), DVec2(-5, 2), DVec2(-5, -2)}));
    EXPECT_THAT(rings(box + from_below), ElementsAre(is_box(-3, 1, -1, 2)));
}

TEST_F(Dxf, ARationalSplineCanBeACircle) {
    std::string spline = "0 SPLINE 70 5 71 2";
    for (const int knot : {0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4}) spline += fmt::format(" 40 {}", knot);
    const DVec2 controls[] = {{5, 0}, {5, 5}, {0, 5}, {-5, 5}, {-5, 0}, {-5, -5}, {0, -5}, {5, -5}, {5, 0}};
    for (const DVec2 point : controls)
        spline += fmt::format(" 10 {} 20 {} 41 {}", point.x, point.y, 5 / glm::length(point));
    const Points points = rings_of(io::read_dxf(dxf(spline), warn), 0.01).at(0);
    for (std::size_t index = 0; index < points.size(); ++index) {
        EXPECT_NEAR(glm::length(points[index]), 5, 1e-6);
        EXPECT_GE(glm::length(points[index] + points[(index + 1) % points.size()]) / 2, 5 - 0.01);
    }
}

TEST_F(Dxf, APeriodicSplineClosesOnItself) {
    // Four parabolas between the middles of a square's sides: each cuts off a third of its corner's triangle.
    EXPECT_NEAR(area("0 SPLINE 70 3 71 2 40 0 40 1 40 2 40 3 40 4 40 5 40 6 40 7 40 8 "
                     "10 0 20 0 10 6 20 0 10 6 20 6 10 0 20 6 10 0 20 0 10 6 20 0"),
                36 - 4 * 4.5 / 3, area_error);
}

TEST_F(Dxf, InsertsScaleTurnAndMirrorAboutTheBasePoint) {
    EXPECT_THAT(rings("0 INSERT 2 BOX 10 10 20 20 41 -2 42 3 50 90", box_block), ElementsAre(is_box(7, 16, 10, 20)));
    EXPECT_THAT(rings("0 INSERT 2 Box 10 10 20 20" + from_below, box_block), ElementsAre(is_box(-12, 20, -10, 21)));
    EXPECT_THAT(
        rings("0 INSERT 2 Outer 10 0 20 0 41 2", "0 BLOCK 2 Outer 0 INSERT 2 Box 10 5 20 0 50 90 0 ENDBLK" + box_block),
        ElementsAre(is_box(8, 0, 10, 2)));
}

TEST_F(Dxf, AnArraysSpacingTurnsButDoesNotScale) {
    EXPECT_THAT(rings("0 INSERT 2 Box 10 0 20 0 41 2 50 90 70 2 44 10 71 2 45 5", box_block),
                ElementsAre(is_box(-1, 0, 0, 4), is_box(-1, 10, 0, 14), is_box(-6, 0, -5, 4), is_box(-6, 10, -5, 14)));
}

TEST_F(Dxf, InsertedCurvesStayCurvesAndTakeTheInsertsLayer) {
    const io::Drawing drawing = io::read_dxf(
        dxf("0 INSERT 8 Cut 2 A 10 0 20 0 41 2", section("BLOCKS", "0 BLOCK 2 A 0 CIRCLE 8 0 10 0 20 0 40 1 0 ENDBLK")),
        warn);
    const io::Path& path = drawing.paths.at(0);
    EXPECT_EQ(path.name, "CIRCLE at line 28 in INSERT at line 6");
    EXPECT_EQ(path.layer, "Cut");
    EXPECT_EQ(std::get<io::Arc>(path.curves.at(0).shape).ellipse.cosine_axis, DVec2(2, 0));
}

TEST_F(Dxf, CyclesDepthAndExpansionAreRefused) {
    EXPECT_THAT(reading("0 INSERT 2 A 10 0 20 0", "0 BLOCK 2 A 0 INSERT 2 A 10 0 20 0 0 ENDBLK"),
                fails_with("block \"A\" contains itself"));
    EXPECT_THAT(reading("0 INSERT 2 Box 10 0 20 0 70 30000 71 30000 44 9 45 9", box_block),
                fails_with("are past the limit"));
    std::string doubling = "0 BLOCK 2 0 0 ENDBLK";
    for (int level = 0; level < 200; ++level) {
        doubling += fmt::format(" 0 BLOCK 2 {} 0 INSERT 2 {} 10 0 20 0 70 2 44 1 0 ENDBLK", level + 1, level);
    }
    EXPECT_THAT(reading("0 INSERT 2 60 10 0 20 0", doubling), fails_with("are past the limit"));
    EXPECT_THAT(reading("0 INSERT 2 200 10 0 20 0", doubling), fails_with("deeper than the limit"));
}

TEST_F(Dxf, AnnotationPaperSpaceAndHiddenLayersAreLeftOut) {
    const std::string others = section("TABLES", "0 LAYER 2 Off 62 -7 0 LAYER 2 Frozen 70 1") +
                               section("BLOCKS", "0 BLOCK 2 Unused 0 SOLID 0 ENDBLK");
    EXPECT_THAT(rings_of(io::read_dxf(
                    dxf(box + "0 TEXT 0 DIMENSION 0 TEXT 0 SOLID 67 1 0 HATCH 8 OFF 0 HATCH 8 Frozen", others), warn)),
                ElementsAre(is_box(1, 1, 3, 2)));
    EXPECT_THAT(warnings, ElementsAre("annotation is left out: DIMENSION, TEXT", HasSubstr("\"Frozen\", \"OFF\"")));
}

TEST_F(Dxf, TheHeaderGivesTheUnit) {
    const auto unit = [&](const std::string& variables) {
        return io::read_dxf(dxf(box, section("HEADER", variables)), warn).frame.unit;
    };
    EXPECT_EQ(unit("9 $LUNITS 70 2 9 $INSUNITS 70 1"), unit_named("in"));
    EXPECT_EQ(unit("9 $INSUNITS 70 4"), unit_named("mm"));
    EXPECT_EQ(unit("9 $INSUNITS 70 0"), std::nullopt);
    EXPECT_EQ(unit(""), std::nullopt);
}

TEST_F(Dxf, ErrorsNameTheEntityAndTheValue) {
    EXPECT_THAT(reading("0 HATCH"), fails_with("HATCH at line 6 on layer \"0\": this kind of entity is not supported"));
    EXPECT_THAT(reading("0 CIRCLE 10 0 20 0 40 nan"),
                fails_with("CIRCLE at line 6 on layer \"0\": group 40: \"nan\" is not a finite"));
    EXPECT_THAT(reading("0 LINE 10 0 20 0 11 1"), fails_with("group 21 is missing"));
    EXPECT_THAT(reading(box + "210 1 230 0"), fails_with("its extrusion is (1, 0, 0)"));
    EXPECT_THAT(reading(box + "10 0 20 0"), fails_with("it states 4 vertices and has 5"));
    EXPECT_THAT(reading("0 POLYLINE 70 64"), fails_with("it is a mesh"));
    EXPECT_THAT(reading("0 SPLINE 11 0 21 0 11 1 21 1"), fails_with("it has only fit points"));
    EXPECT_THAT(reading("0 SPLINE 71 1 40 0 10 0 20 0 10 1 20 1"), fails_with("it has 1 knots"));
    EXPECT_THAT(reading("0 INSERT 2 Tab"), fails_with("there is no block \"Tab\""));
    EXPECT_THAT([&] { io::read_dxf("AutoCAD Binary DXF\r\n\x1A", warn); }, fails_with("save the drawing as ASCII"));
}

TEST_F(Dxf, EveryCutOffFileIsAnError) {
    const std::string text = dxf(box, section("BLOCKS", box_block));
    for (std::size_t length = 0; length + 1 < text.size(); ++length) {
        EXPECT_THROW(io::read_dxf(text.substr(0, length), warn), Error) << length;
    }
}

TEST_F(Dxf, LineEndsPaddingAndCommentsChangeNothing) {
    for (const std::string& text : {dxf(box, "", "\r"), dxf(box, "", " \r\n  "),
                                    "\xEF\xBB\xBF"
                                    "999\n\n" +
                                        dxf(box)}) {
        EXPECT_THAT(rings_of(io::read_dxf(text, warn)), ElementsAre(is_box(1, 1, 3, 2)));
    }
}

TEST_F(Dxf, OnlyChosenLayersAreRead) {
    const auto chosen = [&](const std::string& entities, const std::vector<std::string>& layers) {
        const std::string others =
            section("BLOCKS", box_block + "0 BLOCK 2 Fill 0 HATCH 0 ENDBLK") + section("TABLES", "0 LAYER 2 Cold 70 1");
        return rings_of(io::read_dxf(dxf(entities, others), warn, layers));
    };
    const std::string sheet =
        "0 INSERT 8 Cut 2 Box 10 1 20 1 0 INSERT 8 Art 2 Fill 10 0 20 0 0 LINE 8 Bend 10 2 20 1 11 2 21 2";
    EXPECT_THAT(chosen(sheet, {"other", "CUT"}), ElementsAre(is_box(1, 1, 3, 2)));
    EXPECT_THAT(chosen(box, {"Cut"}), ElementsAre(is_box(1, 1, 3, 2)));
    EXPECT_THAT([&] { chosen(sheet, {"other"}); }, fails_with("the layers are \"Art\", \"Bend\", \"Cut\""));
    EXPECT_THAT([&] { chosen(sheet, {}); }, fails_with("on layer \"Art\": this kind of entity is not supported"));
    EXPECT_THAT([&] { chosen(sheet, {"cut", "bend"}); },
                fails_with("on layer \"Bend\": the line from (2, 1) to (2, 2) is part of no closed outline"));
    EXPECT_THAT([&] { chosen(box + "0 HATCH 8 Cold", {"Cold"}); }, fails_with("no outline"));
}

TEST_F(Dxf, NamesAreInTheStatedCodePageUntil2007) {
    const auto layer = [&](const std::string& version, const std::string& page, const std::string& name) {
        const std::string header = fmt::format("9 $ACADVER 1 {} 9 $DWGCODEPAGE 3 {}", version, page);
        return io::read_dxf(dxf(box + "8 " + name, section("HEADER", header)), warn).paths.at(0).layer;
    };
    EXPECT_EQ(layer("AC1015", "ANSI_1252", "Gr\xFCn"), "Gr\u00FCn");
    EXPECT_EQ(layer("AC1015", "ANSI_1252", "x\x81y\x81z"), "xyz");
    EXPECT_EQ(layer("AC1015", "ANSI_936", "x\xD6"), "x");
    EXPECT_EQ(layer("AC1009", "ansi_1251", "\xFC"), "\u044C");
    EXPECT_EQ(layer("AC1021", "ANSI_1252", "Gr\u00FCn"), "Gr\u00FCn");
}

TEST_F(Dxf, AnInsertsLayerHidesAllIfFrozenButOnlyLayer0IfOff) {
    const std::string others = section("TABLES", "0 LAYER 2 Off 62 -7 0 LAYER 2 Frozen 70 1") +
                               section("BLOCKS", "0 BLOCK 2 A 0 HATCH" + box + "8 Cut 0 ENDBLK");
    const std::string entities =
        "0 INSERT 8 Off 2 A 10 0 20 0 0 INSERT 8 Frozen 2 A 10 9 20 0 0 CIRCLE 8 DEFPOINTS 10 0 20 0 40 99";
    EXPECT_THAT(rings_of(io::read_dxf(dxf(entities, others), warn)), ElementsAre(is_box(1, 1, 3, 2)));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("\"DEFPOINTS\", \"Frozen\", \"Off\"")));
}

TEST_F(Dxf, AClippedInsertIsAnError) {
    const auto read = [&](const std::string& is_enabled) {
        const std::string objects = "0 DICTIONARY 5 A 0 DICTIONARY 5 B 330 A 0 SPATIAL_FILTER 330 B 71 " + is_enabled;
        io::read_dxf(dxf("0 INSERT 360 A 2 Box 10 0 20 0", section("BLOCKS", box_block) + section("OBJECTS", objects)),
                     warn);
    };
    EXPECT_THAT([&] { read("1"); }, fails_with("INSERT at line 6 on layer \"0\": it is clipped by XCLIP"));
    EXPECT_NO_THROW(read("0"));
}

TEST_F(Dxf, ASweepWithinRoundingOfAWholeTurnIsWhole) {
    const std::string arc = "0 ARC 10 0 20 0 40 5 ", ellipse = "0 ELLIPSE 10 0 20 0 11 4 21 0 40 .5 ";
    for (const char* angles : {"50 357.32 51 717.32", "50 30 51 29.9999999", "50 360 51 0"}) {
        EXPECT_EQ(rings(arc + angles), rings("0 CIRCLE 10 0 20 0 40 5")) << angles;
    }
    for (const char* angles : {"41 .3 42 6.58318530718", "41 0 42 6.2832", "41 0 42 6.283", "41 0 42 6.29"}) {
        EXPECT_EQ(rings(ellipse + angles), rings(ellipse)) << angles;
    }
    EXPECT_THAT(reading(arc + "50 359.995 51 0"), fails_with("the outline is open"));
    EXPECT_THAT(reading(box + arc + "50 0 51 0"), fails_with("as nothing or as a whole turn"));
}

TEST_F(Dxf, WeightsThatDifferVastlyAreRefused) {
    EXPECT_THAT(reading("0 SPLINE 71 1 10 0 20 0 41 1 10 1 20 1 41 1e7"), fails_with("the limit of 10000 times"));
}

}  // namespace
}  // namespace gridlight::test
