// The writers, and gridlight relate as users run it.
#include <fmt/core.h>

#include "cli/command.h"
#include "gridlight/polygon_files.h"
#include "gridlight/save_relations.h"
#include "io/decode_image.h"
#include "io/polygons/palette.h"
#include "support/errors.h"

namespace gridlight::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Polygon box(double width, double height) {
    return {{{{{0, 0}, {width, 0}, {width, height}, {0, height}}}}};
}

/// Of the box to (6, 4) and the one to (2, 1), moved.
Relation relation_of_boxes(DVec2 offset) {
    const auto [x, y] = std::pair(offset.x, offset.y);
    if (x < -2 || x > 6 || y < -1 || y > 4) return Relation::apart;
    if (x == -2 || x == 6 || y == -1 || y == 4) return Relation::touch;
    return x >= 0 && x <= 4 && y >= 0 && y <= 3 ? Relation::b_in_a : Relation::overlap;
}

TEST(RelationOutput, ATableReadsBackAsTheSameDoubles) {
    const ScratchFolder folder;
    OffsetList list{{{0.1 + 0.2, 5e-324}}, {-1.7976931348623157e308}};
    for (int row = 0; row < 140'000; ++row) {
        list.offsets.emplace_back(row / 7.0, -row);
        list.degrees.push_back(row % 360);
    }
    const std::vector answers(list.offsets.size(), Relation::b_in_a);
    const RelationOutput output{folder.path() / "a.CSV"};
    save_answers(output, {list.offsets, list.degrees}, answers);
    const OffsetList read = load_offsets(output.path);
    EXPECT_TRUE(read.offsets == list.offsets && read.degrees == list.degrees);
    EXPECT_TRUE(read_bytes(output.path).ends_with(",-139999,319,b_in_a\n"));
    EXPECT_THAT([&] { save_answers(output, {list.offsets}, std::span(answers).first(1)); }, fails_with("1 answers"));
}

TEST(RelationOutput, ADrawingIsTheRightWayUpAndEscapesNames) {
    const ScratchFolder folder;
    const RelationOutput output{folder.path() / "a.svg"};
    Polygon named = box(2, 1);
    named.name = "parts/<b>&\\\"\x01\xFF.wkt";
    save_placement(output, named, box(1, 1), {.offset = {2, 1}, .degrees = 90, .caption = "touch"});
    EXPECT_THAT(
        read_bytes(output.path),
        testing::AllOf(HasSubstr("M20.000 780.000L780.000 780.000"), HasSubstr("M780.000 400.000L780.000 20.000"),
                       HasSubstr(">touch<"), HasSubstr(">A: &lt;b&gt;&amp;\\\"\\u0001\uFFFD.wkt<")));
    save_placement(output, named, box(1, 1), {.frame = {.is_y_down = true}});
    EXPECT_THAT(read_bytes(output.path), HasSubstr("M20.000 20.000L780.000 20.000"));
    EXPECT_THAT([&] { load_polygon(output.path); }, fails_with("it is a picture of a placement"));
}

TEST_P(Command, AMapHasTheRelationAtEachOffsetOfItsLattice) {
    for (const bool is_y_down : {false, true}) {
        const OffsetLattice lattice =
            save_map({folder.path() / "a.npy"}, device, box(6, 4), box(1, 2),
                     {.size = {40, 31}, .degrees = 90, .frame = {.is_y_down = is_y_down}, .strip_pixels = 100});
        const std::vector<Relation> codes = array<Relation>("a.npy", "31,40,)");
        ASSERT_EQ(codes.size(), 31 * 40);
        for (int pixel = 0; pixel < std::ssize(codes); ++pixel)
            ASSERT_EQ(codes[pixel], relation_of_boxes(lattice.offset(pixel % 40, pixel / 40) - DVec2(2, 0))) << pixel;
        // The offsets that touch are the whole outline of 8 by 5 units, at 4 pixels to each.
        EXPECT_EQ(std::ranges::count(codes, Relation::touch), 2 * (8 + 5) * 4);
        EXPECT_EQ(lattice.offset(1, 1) - lattice.offset(0, 0), DVec2(0.25, is_y_down ? 0.25 : -0.25));
    }
}

TEST_P(Command, AMapsPictureOutlinesWhatIsNotApartAboveALegend) {
    const RelationOutput output{folder.path() / "a.png"};
    const auto picture_in_strips = [&](std::size_t pixels) {
        const MapOptions options{.size = {200, 160}, .strip_pixels = pixels};
        const OffsetLattice lattice = save_map(output, device, box(600, 400), box(200, 100), options);
        return std::pair(io::decode_image(read_bytes(output.path)), lattice.size.area());
    };
    const auto [picture, map_pixels] = picture_in_strips(1 << 20);
    ASSERT_EQ(picture.size, (Size{200, 160}));
    EXPECT_TRUE(picture_in_strips(1).first.texels == picture.texels);

    using namespace io::palette;
    std::vector<Rgba8> middle_column;
    for (std::int64_t pixel = 100; pixel < map_pixels; pixel += 200) middle_column.push_back(picture.texels[pixel]);
    middle_column.erase(std::unique(middle_column.begin(), middle_column.end()), middle_column.end());
    EXPECT_THAT(middle_column, ElementsAre(pale_grey, black, sky_blue, yellow, sky_blue, black, pale_grey));
    for (const io::Swatch& swatch : io::relation_swatches())
        EXPECT_GT(std::count(picture.texels.begin() + map_pixels, picture.texels.end(), swatch.color), 0);
}

/// `relate` and two squares, whose sides are 0.3 and 0.1. They lie in another folder than the outputs.
std::string relate_squares(const Command& test) {
    const auto square = [&](const std::string& name, double side) {
        return test.logs.write(name, fmt::format("POLYGON((0 0,{0} 0,{0} {0},0 {0},0 0))", side)).string();
    };
    return "relate " + square("a.wkt", 0.3) + " " + square("b.wkt", 0.1) + " ";
}

TEST_P(Command, RelatesTwoPolygonsAtAnOffset) {
    for (const auto& [options, answer] : {std::pair{"", "b_in_a\n"},
                                          {"--offset -.1,0", "touch\n"},
                                          {"--offset 0.2,0", "overlap\n"},
                                          {"--offset 0.2,0 --resolution 0.1", "b_in_a\n"},
                                          {"--rotate -90", "touch\n"},
                                          {"--offset -1,0 --clearance 1", "close\n"}}) {
        const Outcome outcome = run_on_device(relate_squares(*this) + options);
        EXPECT_EQ(outcome.status, 0);
        EXPECT_EQ(outcome.errors + outcome.output, answer) << options;
    }
}

TEST_P(Command, WritesRelationsInTheFormatOfTheExtension) {
    const std::string command = relate_squares(*this) + "--offsets o.csv -o ";
    folder.write("o.csv", "dy;dx;angle\n0;-1,5;0\n0;0;90\n");
    for (const char* name : {"a.txt", "a.csv", "a.npy"}) EXPECT_EQ(run_on_device(command + name).status, 0);
    EXPECT_EQ(read_bytes(folder.path() / "a.txt"), "apart\ntouch\n");
    EXPECT_EQ(read_bytes(folder.path() / "a.csv"), "dx,dy,degrees,relation\n-1.5,0,0,apart\n0,0,90,touch\n");
    EXPECT_THAT(array<Relation>("a.npy", "2,)"), ElementsAre(Relation::apart, Relation::touch));
    EXPECT_THAT(run_on_device(command + "./o.csv").errors, HasSubstr("is an input"));
    EXPECT_EQ(run_on_device(command + "a.txt --rotate 1").status, 2);
}

TEST_P(Command, SaysWhatItChoseForPolygons) {
    const Outcome outcome = run(relate_squares(*this) + "--map 20x10 --clearance 1 --unit in -o a.png");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.errors, testing::AllOf(HasSubstr("warning: 20x10 is too small for a legend"),
                                               HasSubstr("20 columns go from dx -"), HasSubstr("using cpu"),
                                               HasSubstr("offsets are in \"in\", with y up")));
}

TEST_P(Command, ReadsOnlyTheChosenLayers) {
    const auto circle = [](std::string_view layer, int x) {
        return fmt::format("0\nCIRCLE\n8\n{}\n10\n{}\n20\n0\n40\n1\n", layer, x);
    };
    folder.write("a.dxf", "0\nSECTION\n2\nENTITIES\n" + circle("left", 0) + circle("middle", 5) + circle("right", 10) +
                              "0\nENDSEC\n0\nEOF\n");
    folder.write("b.wkt", "POLYGON((0 0,0.1 0,0 0.1))");
    EXPECT_EQ(run_on_device("relate a.dxf b.wkt --layer left,right").output, "b_in_a\n");
    EXPECT_EQ(run_on_device("relate a.dxf b.wkt --layer middle,right").output, "apart\n");
    const auto load = [&](const std::string& name, const std::vector<std::string>& layers) {
        return load_polygon(folder.path() / name, {.layers = layers});
    };
    EXPECT_EQ(load("a.dxf", {"left", " Right"}).rings.size(), 2);
    EXPECT_THAT([&] { load("a.dxf", {"left", "rihgt"}); }, fails_with(R"(layer "rihgt"; the layers are "left", "mid)"));
    EXPECT_THAT([&] { load("b.wkt", {"left"}); }, fails_with("there are no layers"));
}

TEST_P(Command, NamesTheFrameBeforeAnErrorAboutCoordinates) {
    folder.write("a.csv", "x (mm),y (mm)\n0,0\n1,0\n0,1\n");
    folder.write("bow.csv", "x (in),y (in)\n0,0\n2,2\n2,0\n0,2\n");
    EXPECT_THAT(run_on_device("relate a.csv bow.csv").errors,
                testing::ContainsRegex("offsets are in \"mm\".*bow.csv: converting.*--resolution.*error: bow.csv"));
    EXPECT_THAT(run_on_device("relate a.csv bow.csv --resolution 0.1").errors, testing::Not(HasSubstr("converting")));
}

TEST_P(Command, RefusesToRelateBeforeItWritesAnything) {
    const std::string squares = relate_squares(*this);
    expect_one_error(run(squares + "--offset 1"), 2, "two numbers");
    expect_one_error(run(squares + "--clearance 1e200"), 2, "at most 1e+150");
    expect_one_error(run(squares + "--map 9x9"), 2, "--map needs -o");
    expect_one_error(run(squares + "--map 9x99999 -o a.png"), 2, "32768");
    expect_one_error(run(squares + "-o a.png"), 2, "needs --map");
    expect_one_error(run(squares + "--offsets o.csv -o a.svg"), 2, "one --offset");
    expect_one_error(run(squares + "-o a.gif"), 1, "the extension picks the format");
    expect_one_error(run("relate none.wkt none.wkt -o none/a.txt"), 1, "there is no folder");
    const std::string bow_tie = logs.write("bow.wkt", "POLYGON((0 0,2 2,2 0,0 2))");
    expect_one_error(run_on_device("relate " + bow_tie + " " + bow_tie + " --map 9x9 -o a.png"), 1, "bow.wkt: ring 1");
}

}  // namespace
}  // namespace gridlight::test
