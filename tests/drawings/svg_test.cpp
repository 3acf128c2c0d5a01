// Reading SVG: paths, shapes, transforms, structure and style.
#include <fmt/core.h>

#include "drawings/outlines.h"

namespace gridlight::test {
namespace {

struct Svg : DrawingTest {
    double area(const std::string& body) { return area_of(io::read_svg(svg(body), warn)); }
    std::vector<Points> path(const std::string& data) { return svg_rings("<path d='" + data + "'/>"); }
    auto reading(const std::string& body) {
        return [this, body] { svg_rings(body); };
    }

    const std::string square = "<rect width='2' height='2'/>";
};

TEST_F(Svg, AllSpellingsOfAPathAgree) {
    for (const char* data : {"M .5,-1 L 2.5,-1 L 2.5,.5 L .5,.5 Z", "M.5-1 2.5-1 2.5.5.5.5z", "m.5-1 2 0 0 1.5-2 0",
                             "M+5e-1-1E0H2.5V.5h-1e+0-1 0v0z"}) {
        const std::vector<Points> rings = path(data);
        EXPECT_EQ(signed_area(rings.at(0)), 3) << data;
        EXPECT_THAT(rings.at(0), testing::IsSupersetOf({DVec2(0.5, -1), DVec2(2.5, 0.5)})) << data;
    }
}

TEST_F(Svg, ASubpathAfterACloseStartsWhereTheLastBegan) {
    EXPECT_THAT(path("M1 1h2v2h-2z h-1v-1h1z m5 0h1v1h-1z"),
                ElementsAre(is_box(1, 1, 3, 3), is_box(0, 0, 1, 1), is_box(6, 1, 7, 2)));
}

TEST_F(Svg, SmoothCurvesMirrorOnlyAControlOfTheirOwnDegree) {
    EXPECT_EQ(path("M0 0C1 2 3 2 4 0s3-2 4 0V9H0"), path("M0 0C1 2 3 2 4 0C5-2 7-2 8 0V9H0"));
    EXPECT_EQ(path("M0 0Q2 2 4 0t4 0 4 0V9H0"), path("M0 0Q2 2 4 0Q6-2 8 0Q10 2 12 0V9H0"));
    EXPECT_EQ(path("M0 0Q2 2 4 0S7-2 8 0T9 0V9H0"), path("M0 0Q2 2 4 0C4 0 7-2 8 0L9 0V9H0"));
}

TEST_F(Svg, CurvesEncloseTheirAnalyticAreas) {
    EXPECT_NEAR(area("<path d='M0 0Q3 9 6 0'/>"), 2.0 / 3 * 6 * 4.5, area_error);
    EXPECT_NEAR(area("<path d='M0 0C0 5 4 5 4 0'/>"), 3.0 / 5 * 4 * 5, area_error);
    EXPECT_NEAR(area("<circle r='5'/>"), 25 * pi, area_error);
    EXPECT_NEAR(area("<ellipse rx='5' ry='2' transform='skewX(40) rotate(10) scale(-2 1)'/>"), 20 * pi, area_error);
    EXPECT_NEAR(area("<rect width='10' height='8' ry='2'/>"), 80 - 4 * (4 - pi), area_error);
    EXPECT_NEAR(area("<rect width='10' height='8' rx='99'/>"), 20 * pi, area_error);
}

TEST_F(Svg, ArcFlagsChooseAmongFourArcs) {
    EXPECT_NEAR(area("<path d='M0 0H4a4 4 0 01-4 4'/>"), 4 * pi, area_error);
    EXPECT_NEAR(area("<path d='M0 0H4a4 4 0 00-4 4'/>"), 16 - 4 * pi, area_error);
    EXPECT_NEAR(area("<path d='M0 0H4A4 4 0 100 4'/>"), 12 * pi, area_error);
    EXPECT_NEAR(area("<path d='M0 0H4A4 4 0 110 4'/>"), 16 + 12 * pi, area_error);
}

TEST_F(Svg, RadiiThatAreTooSmallGrowAndZeroGivesALine) {
    EXPECT_NEAR(area("<path d='M0 0A1 2 90 0 1 8 0'/>"), 4 * pi, area_error);
    EXPECT_THAT(path("M0 0A0 1 0 0 1 2 0A1e30 1e30 0 0 1 2 2H0"), ElementsAre(is_box(0, 0, 2, 2)));
}

TEST_F(Svg, TransformsComposeAndQuarterTurnsAreExact) {
    EXPECT_THAT(svg_rings("<g transform='translate(10),scale(2 3)'><a><rect width='2' height='1' "
                          "transform='rotate(-270 1 1)'/></a></g>"),
                ElementsAre(is_box(12, 0, 14, 6)));
    EXPECT_THAT(svg_rings("<polygon points='0,0 .1,0 .1,.7 0,.7' transform='matrix(0 1 1 0 0 0)rotate(180)'/>"),
                ElementsAre(is_box(-0.7, -0.1, 0, 0)));
}

TEST_F(Svg, ThePageHasTheUnitOfItsWidth) {
    const io::Drawing drawing = io::read_svg(
        svg("<polygon points='.1,.3 .7,.3 .7,.9 .1,.9'/>", "width='210mm' height='297mm' viewBox='0 0 210 297'"), warn);
    EXPECT_EQ(drawing.frame.unit, unit_named("mm"));
    EXPECT_TRUE(drawing.frame.is_y_down);
    EXPECT_THAT(rings_of(drawing), ElementsAre(is_box(0.1, 0.3, 0.7, 0.9)));
    EXPECT_EQ(io::read_svg(svg(square, "width='100%' viewBox='0 0 9 9'"), warn).frame.unit, unit_named("px"));
    EXPECT_NEAR(area_of(io::read_svg(svg("<rect width='96' height='36pt'/>", "width='4in'"), warn)), 0.5, 1e-14);
}

TEST_F(Svg, AViewBoxIsFittedAsPreserveAspectRatioSays) {
    const auto fitted = [&](const std::string& fit) {
        return svg_rings("<rect x='1' y='1' width='100%' height='50%'/>",
                         "width='8' height='4' viewBox='1 1 2 2' preserveAspectRatio='" + fit + "'");
    };
    EXPECT_THAT(fitted(""), ElementsAre(is_box(2, 0, 6, 2)));
    EXPECT_THAT(fitted("xMaxYMin"), ElementsAre(is_box(4, 0, 8, 2)));
    EXPECT_THAT(fitted("xMinYMax slice"), ElementsAre(is_box(0, -4, 8, 0)));
    EXPECT_THAT(fitted("none"), ElementsAre(is_box(0, 0, 8, 2)));
}

TEST_F(Svg, UsePlacesShapesAndSymbols) {
    EXPECT_THAT(svg_rings("<use href='#a' x='1' transform='scale(2)'/><use xlink:href='#s' y='9' width='6' height='6'/>"
                          "<svg x='20' width='4' height='4' viewBox='0 0 2 2'>" +
                          square +
                          "</svg>"
                          "<defs><g id='a'>" +
                          square + "</g></defs><symbol id='s' viewBox='0 0 2 2'>" + square + "</symbol>"),
                ElementsAre(is_box(2, 0, 6, 4), is_box(0, 9, 6, 15), is_box(20, 0, 24, 4)));
    EXPECT_THAT(warnings, ElementsAre());
}

TEST_F(Svg, HiddenElementsAreLeftOut) {
    EXPECT_THAT(
        svg_rings("<style>/* } */ @font-face{src:url(a)} .a,.b{display:none} #shown{display:inline}</style>"
                  "<circle r='1' class='c b' display='inline'/><g style='fill:red; DISPLAY : none'><circle r='2'/></g>"
                  "<g visibility='hidden'><circle r='3'/><rect id='shown' class='a' visibility='visible' width='1' "
                  "height='1'/></g>"
                  "<switch><foreignObject requiredExtensions='x'/><rect x='5' width='1' height='1'/><circle "
                  "r='4'/></switch>"),
        ElementsAre(is_box(0, 0, 1, 1), is_box(5, 0, 6, 1)));
    EXPECT_THAT(warnings, ElementsAre());
}

TEST_F(Svg, TheFillRuleDecidesOnlyWithinAFilledPath) {
    const std::string outer = "M0 0h9v9h-9z", same_way = "M1 1h7v7h-7z", other_way = "M2 2v5h5v-5z";
    EXPECT_EQ(path(outer + other_way).size(), 2U);
    EXPECT_EQ(svg_rings("<g fill-rule='evenodd'><path d='" + outer + same_way + "'/></g>").size(), 2U);
    EXPECT_EQ(svg_rings("<path fill='none' stroke='red' d='" + outer + same_way + "'/>").size(), 2U);
    EXPECT_EQ(svg_rings("<path d='" + outer + "'/><path d='" + same_way + "'/>").size(), 2U);
    EXPECT_THAT(warnings, ElementsAre());
    EXPECT_THAT(path(other_way + outer + same_way), ElementsAre(is_box(0, 0, 9, 9)));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("subpath 1 of path 1, subpath 3 of path 1")));
}

TEST_F(Svg, UnfilledStrokesAreChained) {
    EXPECT_THAT(
        svg_rings("<line x2='3'/><g fill='none' stroke='red'><polyline points='0 0 0 2 1 2'/><path d='M3 0V2H1'/></g>")
            .at(0),
        testing::SizeIs(5));
}

TEST_F(Svg, WhatIsNotUnderstoodIsNamed) {
    svg_rings(
        "<rect id='tab' width='2' height='2' filter='url(#f)'/><text>A</text><image/><circle r='9' fill='none'/>");
    EXPECT_THAT(warnings,
                testing::UnorderedElementsAre("filters are ignored: rect \"tab\"", HasSubstr("image 1, text 1"),
                                              HasSubstr("without fill or stroke are left out: circle 1")));
}

TEST_F(Svg, PaintWithoutOpacityOrWidthIsNone) {
    for (const std::string style :
         {"fill-opacity:0", "fill:rgba(0, 0, 0, 0)", "fill:#12345600", "fill:none;stroke:red;stroke-opacity:0%",
          "fill:none;stroke:red;stroke-width:0.0mm"}) {
        EXPECT_EQ(svg_rings("<g style='" + style + "'><circle r='9'/></g>" + square).size(), 1U) << style;
    }
    EXPECT_EQ(svg_rings("<g fill-opacity='0'><circle r='9' fill-opacity='.5'/></g>").size(), 1U);
}

TEST_F(Svg, ABackgroundIsLeftOutButAPlateIsNot) {
    const auto count = [&](const std::string& body) { return svg_rings(body, "viewBox='-1 -1 9 9'").size(); };
    const std::string page = "<rect x='-1' y='-1' width='9' height='9' ";
    EXPECT_EQ(count(page + "fill='red'/>" + square), 2U);
    EXPECT_EQ(count(page + "fill='white' stroke='red'/>" + square), 2U);
    EXPECT_EQ(count("<rect x='-1' y='-1' width='8' height='9' fill='white'/>" + square), 2U);
    EXPECT_EQ(count(page + "fill='white'/>"), 1U);
    EXPECT_THAT(warnings, ElementsAre());
    EXPECT_EQ(count(page + "fill='#FFF'/>" + square), 1U);
    EXPECT_EQ(count("<path d='M-1-1h9v9h-9z' fill='rgb(255, 255, 255)'/>" + square), 1U);
    EXPECT_EQ(count("<rect x='-1' y='-1' width='100%' height='100%' fill='red'/>" + square), 1U);
    EXPECT_THAT(warnings, testing::Each(HasSubstr("background is left out")));
}

TEST_F(Svg, StrokesThatAreFilledOnlyByDefaultAreChained) {
    EXPECT_THAT(svg_rings("<g stroke='red'><path d='M0 0H2V2'/><path d='M2 2H0V0'/></g>"),
                ElementsAre(is_box(0, 0, 2, 2)));
    EXPECT_THAT(reading(square + "<path d='M.5 .5h1v1' stroke='red'/>"), fails_with("path 1: the outline is open"));
    EXPECT_EQ(svg_rings("<path d='M0 0h1v1' stroke='red' fill='black'/>").size(), 1U);
    EXPECT_EQ(svg_rings("<path d='M0 0H9V9H0V0 M1 1H2V2H1V1' stroke='red'/>").size(), 1U);
}

TEST_F(Svg, IllustratorsPixelIsAPoint) {
    const std::string comment = "<!-- Generator: Adobe Illustrator 25.0 -->";
    const auto unit = [&](const std::string& text) { return io::read_svg(text, warn).frame.unit; };
    EXPECT_EQ(unit(comment + svg(square, "viewBox='0 0 9 9'")), unit_named("pt"));
    EXPECT_EQ(unit(svg(comment + square, "width='9px'")), unit_named("pt"));
    EXPECT_EQ(unit(comment + svg(square, "width='9mm'")), unit_named("mm"));
}

TEST_F(Svg, AClipMustBeARectangleThatHoldsItsShapes) {
    const auto clipped = [&](const std::string& clip) {
        return reading("<defs><rect id='R' width='2' height='2'/></defs><clipPath id='C'>" + clip +
                       "</clipPath><g transform='rotate(30)' style='clip-path:url(\"#C\")'>" + square + "</g>");
    };
    EXPECT_NO_THROW(clipped("<use href='#R'/>")());
    EXPECT_NO_THROW(clipped("<path d='M5 5h3v3H5z' transform='translate(-5 -5)'/>")());
    EXPECT_THAT(clipped("<use href='#R' x='1'/>"), fails_with("g 1: clip-path: it hides all or part of rect 2"));
    EXPECT_THAT(clipped("<path d='M0 0h2v2z'/>"), fails_with("is not one plain rectangle"));
    EXPECT_THAT(clipped(""), fails_with("is not one plain rectangle"));
    EXPECT_THAT(reading("<g mask='url(#m)'>" + square + "</g>"), fails_with("g 1: its mask may hide"));
    EXPECT_THAT(reading("<svg width='1' height='1'>" + square + "</svg>"), fails_with("svg 2: viewport: it hides"));
}

TEST_F(Svg, OtherSelectorsAreErrorsIfTheyMatter) {
    EXPECT_THAT(reading("<style>#a rect{display:none}</style>" + square), fails_with("selector \"#a rect\""));
    EXPECT_THAT(reading("<style>.a.b{fill:none}</style>" + square), fails_with("selector \".a.b\""));
    EXPECT_NO_THROW(svg_rings("<style>g text{font-size:2px} rect:hover{fill:none}</style>" + square));
}

TEST_F(Svg, TheLastOfManyEquallySpecificRulesWins) {
    std::string body;
    for (int index = 0; index < 4000; ++index) {
        body += fmt::format(
            "<style>.b{{fill:none}} .a{{fill:none}} .b{{fill:red}} rect{{fill:none}}</style>"
            "<rect class='b a' x='{}' width='1' height='1'/>",
            2 * index);
    }
    EXPECT_EQ(svg_rings(body).size(), 4000U);
}

TEST_F(Svg, ErrorsNameTheElementAndTheValue) {
    EXPECT_THAT(reading("<path id='tab' d='M0 0L1 x'/>"), fails_with("path \"tab\": d: a number is missing at \"x\""));
    EXPECT_THAT(reading("<path d='M0 0h1v1z 4'/>"), fails_with("path 1: d: a command is missing at \"4\""));
    EXPECT_THAT(reading(square + "<rect width='-1'/>"), fails_with("rect 2: width: -1 is negative"));
    EXPECT_THAT(reading("<circle r='2em'/>"), fails_with("circle 1: r: \"em\" is not a unit"));
    EXPECT_THAT(reading("<circle r='2%'/>"), fails_with("the page, which has no size"));
    EXPECT_THAT(reading("<g transform='rotate(1 2)'/>"), fails_with("g 1: transform: \"rotate\" with 2 numbers"));
    EXPECT_THAT(reading("<g style='transform:scale(2)'/>"), fails_with("not from CSS: \"scale(2)\""));
    EXPECT_THAT(reading("<g transform='scale(2)' transform-origin='center'/>"),
                fails_with("transform-origin \"center\""));
    EXPECT_THAT(reading("<use href='a.svg#b'/>"), fails_with("use 1: \"a.svg#b\" is not an element of this file"));
    EXPECT_THAT(reading("<circle r='1e200'/>"), fails_with("circle 1: (1e+200, 0) is past the limit"));
    EXPECT_THAT(reading("<g>"), fails_with("cut off or malformed"));
    EXPECT_THAT(reading(""), fails_with("no outline"));
}

TEST_F(Svg, CyclesDepthAndExpansionAreRefused) {
    EXPECT_THAT(reading("<g id='a'><use href='#a'/></g>"), fails_with("g \"a\" contains itself"));
    std::string opening, closing, chain = "<g id='0'/>", doubling = chain;
    for (int level = 0; level < 20'000; ++level) {
        opening += "<g>";
        closing += "</g>";
        chain += fmt::format("<use id='{}' href='#{}'/>", level + 1, level);
        if (level < 40)
            doubling += fmt::format("<g id='{0}'><use href='#{1}'/><use href='#{1}'/></g>", level + 1, level);
    }
    EXPECT_THAT(reading(opening + closing), fails_with("deeper than the limit"));
    EXPECT_THAT(reading("<use href='#200'/><defs>" + chain + "</defs>"), fails_with("deeper than the limit"));
    EXPECT_THAT(reading(doubling), fails_with("bytes that use elements copy are past the limit"));
}

TEST_F(Svg, EditorsMarkupAndEncodingsChangeNothing) {
    const std::string text =
        "<?xml version='1.0'?>\r\n<!DOCTYPE svg [<!ENTITY ns 'x'>]><s:svg xmlns:s='&ns;' xmlns:i='editor'><i:rect "
        "width='9' height='9'/>"
        "<s:g inkscape:groupmode='layer' inkscape:label='Cut'><s:path d='M0,0\r\n\th2v2h-2z'/></s:g></s:svg>";
    std::string wide = "\xFF\xFE";
    for (const char letter : text) wide += {letter, '\0'};
    for (const std::string& bytes : {text, "\xEF\xBB\xBF" + text, wide}) {
        const io::Drawing drawing = io::read_svg(bytes, warn);
        EXPECT_THAT(rings_of(drawing), ElementsAre(is_box(0, 0, 2, 2)));
        EXPECT_EQ(drawing.paths.at(0).layer, "Cut");
    }
    EXPECT_THAT(warnings, ElementsAre());
}

TEST_F(Svg, OnlyChosenLayersAreReadWithThoseWithinThem) {
    const auto chosen = [&](const std::string& body, const std::string& layer) {
        return rings_of(io::read_svg(svg(body), warn, {&layer, 1}));
    };
    const std::string cut = "<g id='Cut'><g inkscape:groupmode='layer' inkscape:label='Tab'>" + square + "</g></g>",
                      art = "<g id='Art'><line x2='1' stroke='red'/></g>";
    EXPECT_THAT(chosen(cut + art + "<circle r='9'/>", "cut"), ElementsAre(is_box(0, 0, 2, 2)));
    EXPECT_THAT(chosen("<switch><g id='Frame'>" + cut + art + "</g></switch>", "cut"), ElementsAre(is_box(0, 0, 2, 2)));
    EXPECT_THAT(chosen(art + "<rect id='cut' width='2' height='2'/>", "cut"), ElementsAre(is_box(0, 0, 2, 2)));
    EXPECT_THAT(warnings, ElementsAre());
    EXPECT_THAT(chosen(cut, "other"), ElementsAre(is_box(0, 0, 2, 2)));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("all of it is read")));
    EXPECT_THAT([&] { chosen(cut + art, "other"); }, fails_with("the layers are \"Art\", \"Tab\""));
    EXPECT_THAT([&] { chosen("<g>" + cut + art + "</g>", "other"); }, fails_with("the layers are \"Art\", \"Tab\""));
    EXPECT_THAT(reading(cut + art), fails_with("line 1 on layer \"Art\""));
}

}  // namespace
}  // namespace gridlight::test
