// From paths to rings: flattening, chaining, and the change of frame.
#define GLM_ENABLE_EXPERIMENTAL

#include <algorithm>
#include <glm/gtx/closest_point.hpp>

#include "drawings/outlines.h"
#include "io/drawings/arcs.h"
#include "io/drawings/flatten.h"
#include "io/drawings/units.h"
#include "support/random.h"

namespace gridlight::test {
namespace {

struct Outline : DrawingTest {
    std::vector<Points> strokes(const std::string& data) {
        return svg_rings("<path fill='none' stroke='red' d='" + data + "'/>");
    }
    DVec2 random_point() { return random.in_cube(10); }

    Random random{1};
};

/// The furthest that a curve, over parameters from 0 to 1, gets from a line through the points.
double deviation(const std::function<DVec2(double)>& curve, const Points& points) {
    constexpr int samples = 200;
    double furthest = 0;
    for (int sample = 0; sample <= samples; ++sample) {
        const DVec2 point = curve(static_cast<double>(sample) / samples);
        double nearest = glm::distance(point, points[0]);
        for (std::size_t index = 1; index < points.size(); ++index) {
            const DVec2 foot = glm::closestPointOnLine(point, points[index - 1], points[index]);
            nearest = std::min(nearest, glm::distance(point, foot));
        }
        furthest = std::max(furthest, nearest);
    }
    return furthest;
}

TEST_F(Outline, SkewedArcsStayWithinTheTolerance) {
    for (int trial = 0; trial < 50; ++trial) {
        const io::Ellipse ellipse{random_point(), random_point(), random_point()};
        const double start = random.uniform(-360, 360), sweep = random.uniform(1, 360),
                     tolerance = random.log_uniform(0.01, 1);
        const std::vector curves{io::arc_between_angles(ellipse, start, start + sweep)};
        const Points points = io::flattened(curves, {tolerance});
        EXPECT_EQ(points.size() - 1, io::edge_count(curves, {tolerance}));
        EXPECT_LE(deviation([&](double t) { return ellipse.at(io::direction_at(start + t * sweep)); }, points),
                  tolerance);
    }
}

TEST_F(Outline, RationalCubicsStayWithinTheTolerance) {
    for (int trial = 0; trial < 50; ++trial) {
        std::vector<io::ControlPoint> controls(4);
        for (io::ControlPoint& control : controls) control = {random_point(), random.log_uniform(0.3, 3)};
        const auto curve = [&](double t) {
            const double s = 1 - t, basis[] = {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
            DVec3 sum(0);
            for (int index = 0; index < 4; ++index)
                sum += basis[index] * controls[index].weight * DVec3(controls[index].position, 1);
            return DVec2(sum) / sum.z;
        };
        const double tolerance = random.log_uniform(0.01, 1);
        EXPECT_LE(deviation(curve, io::flattened(std::vector{io::bezier_curve(controls)}, {tolerance})), tolerance);
    }
}

TEST_F(Outline, ACircleReachesItsSquareExactlyHoweverItIsDrawn) {
    for (const char* circle :
         {"<circle cx='5' cy='5' r='5'/>", "<rect width='10' height='10' rx='5'/>",
          "<path d='M0 5a5 5 0 0 0 10 0a5 5 0 0 0-10 0'/>", "<path d='M8 9A5 5 0 0 1 2 1A5 5 0 0 1 8 9'/>",
          "<circle r='1' transform='translate(5 5) rotate(90) scale(-5 5)'/>"}) {
        const Points points = svg_rings(circle).at(0);
        EXPECT_THAT(points, testing::IsSupersetOf({DVec2(0, 5), DVec2(10, 5), DVec2(5, 0), DVec2(5, 10)})) << circle;
        const PolygonBounds bounds = bounds_of({.rings = {{points}}});
        EXPECT_EQ(bounds.max - bounds.min, DVec2(10)) << circle;
    }
}

TEST_F(Outline, RoundingLeavesNoNearDuplicatesOrHooks) {
    EXPECT_THAT(strokes("M0 0h.1h.2L.3 0V1H0z").at(0), testing::SizeIs(5));
    EXPECT_THAT(strokes("M0 0H9V9H0V-.0001z"), ElementsAre(is_box(0, 0, 9, 9)));
    EXPECT_THAT(strokes("M0 0C0 0 9 0 9 0C9 3 9 6 9 9H0z"), ElementsAre(is_box(0, 0, 9, 9)));
    EXPECT_THAT(strokes("M.0001 0H9V9H0V.0001z").at(0), testing::SizeIs(5));
}

TEST_F(Outline, ACurveThatOvershootsItsStartIsValidAtAnyTolerance) {
    const io::Drawing drawing = io::read_svg(svg("<path d='M5 0Q9 0 9 9H0Q0 0 5.004 0z'/>"), warn);
    for (const double tolerance : {0.1, 1e-4, 1e-7}) {
        EXPECT_NO_THROW(enclosing_rings(io::outline_of(drawing, {}, tolerance, warn))) << tolerance;
    }
}

TEST_F(Outline, PiecesChainInAnyOrderAndDirection) {
    constexpr int corners = 12;
    constexpr double radius = 10, slip = 1e-6;
    for (int trial = 0; trial < 30; ++trial) {
        const auto corner = [&](int index) {
            return radius * io::direction_at(360.0 * index / corners) + slip * random_point();
        };
        io::Drawing drawing;
        for (int side = 0; side < corners; ++side) {
            const int flip = random.integer(0, 1);
            const double bulge = side % 2 * (flip ? -1 : 1) * std::tan(pi / 2 / corners);
            drawing.paths.insert(drawing.paths.begin() + random.integer(0, side),
                                 {.curves = {io::bulged_segment(corner(side + flip), corner(side + 1 - flip), bulge)}});
        }
        EXPECT_NEAR(area_of(drawing), radius * radius * (pi + 3) / 2, area_error);
        EXPECT_NO_THROW(enclosing_rings(io::outline_of(drawing, {}, {}, warn)));
    }
}

TEST_F(Outline, AnArcsEndGivesWayToALines) {
    EXPECT_THAT(strokes("M0 .0001A5 5 0 0 1 10 .0001M0 0H10").at(0),
                testing::IsSupersetOf({DVec2(0, 0), DVec2(10, 0)}));
}

TEST_F(Outline, ChainsThatTouchStaySeparateLoops) {
    EXPECT_THAT(strokes("M0 0H1V1 M1 1H2V2 M2 2H1V1 M1 1H0V0"),
                testing::UnorderedElementsAre(is_box(0, 0, 1, 1), is_box(1, 1, 2, 2)));
}

TEST_F(Outline, DuplicatesAreDroppedWithAWarning) {
    EXPECT_THAT(strokes("M0 0H2 M2 0V2H0V0 M2 0H0 M2 2V0H0V2z"), ElementsAre(is_box(0, 0, 2, 2)));
    EXPECT_THAT(warnings, ElementsAre("duplicates are left out: subpath 3 of path 1, subpath 4 of path 1"));
}

TEST_F(Outline, GapsAndBranchesAreErrorsWithTheirPlace) {
    const io::Drawing open = io::read_svg(svg("<path id='tab' fill='none' stroke='red' d='M0 0H9V9H0V.25'/>"), warn);
    EXPECT_THAT([&] { rings_of(open); }, fails_with("path \"tab\": the outline is open between (0, 0) and (0, 0.25)"));
    EXPECT_THAT(rings_of(open, 0.3), ElementsAre(is_box(0, 0, 9, 9)));
    EXPECT_THAT([&] { strokes("M0 0H9V9 M0 0V9H9 M0 0L9 9"); }, fails_with("branches at (0, 0), where 3 ends meet"));
}

TEST_F(Outline, TheTargetSetsTheUnitTheDirectionAndTheTolerancesUnit) {
    const std::string page = "width='4in' height='3in' viewBox='0 0 4 3'";
    const io::Drawing box = io::read_svg(svg("<rect width='2' height='1'/>", page), warn);
    EXPECT_THAT(io::outline_of(box, {}, {}, warn).rings.at(0).points, is_box(0, 2, 2, 3));
    EXPECT_THAT(io::outline_of(box, {unit_named("mm"), true}, {}, warn).rings.at(0).points, is_box(0, 0, 50.8, 25.4));
    const io::Drawing circle = io::read_svg(svg("<circle r='1'/>", page), warn);
    EXPECT_EQ(io::outline_of(circle, {unit_named("mm")}, 0.254, warn).rings.at(0).points.size(),
              rings_of(circle, 0.01).at(0).size());
    EXPECT_THAT([] { unit_named("ell"); }, fails_with("\"ell\" is not a unit; the units are nm, um, mm"));
}

TEST_F(Outline, ToleranceMustBePositiveAndAffordable) {
    for (const char* shape : {"<circle r='1'/>", "<path d='M0 0Q1 1 2 0'/>"}) {
        const io::Drawing drawing = io::read_svg(svg(shape), warn);
        EXPECT_THAT([&] { rings_of(drawing, 0); }, fails_with("above 0, not 0"));
        EXPECT_THAT([&] { rings_of(drawing, 1e-300); }, fails_with("vertices are past the limit of 10000000"));
    }
}

TEST_F(Outline, UnitsHaveSpelledOutNames) {
    for (const char* name : {"IN", "inch", "Inches", "\""}) EXPECT_EQ(find_unit(name), unit_named("in")) << name;
    EXPECT_EQ(find_unit("Meters"), unit_named("m"));
    EXPECT_EQ(find_unit("\u00B5m"), unit_named("um"));
    EXPECT_EQ(find_unit(""), std::nullopt);
}

TEST_F(Outline, AChangeOfUnitRoundsOnce) {
    for (int count = 1; count < 1000; ++count) {
        EXPECT_EQ(io::converted(count / 8.0, unit_named("in"), unit_named("mm")), count * 254 / 80.0);
        EXPECT_EQ(io::converted(count, unit_named("ft"), unit_named("in")), count * 12);
    }
}

TEST_F(Outline, EqualCurvesGetEqualCornersInAnyDrawing) {
    const auto corners = [&](const std::string& body, DVec2 center = {0, 0}) {
        Points points = svg_rings(body).at(0);
        for (DVec2& point : points) point -= center;
        std::ranges::sort(points, {}, [](DVec2 point) { return std::pair(point.x, point.y); });
        return points;
    };
    const std::string sheet = "<rect x='-1500' y='-750' width='3000' height='1500'/>";
    const Points circle = corners("<circle r='5'/>");
    EXPECT_NEAR(std::abs(signed_area(svg_rings("<circle r='5'/>" + sheet).at(0))), 25 * pi, 25 * pi * 2e-4);
    EXPECT_EQ(corners("<circle r='5'/>" + sheet), circle);
    EXPECT_EQ(corners("<circle r='4.9' transform='rotate(41)'/>"), corners("<circle r='4.9'/>"));
    EXPECT_EQ(corners("<circle r='5' transform='rotate(17) scale(-1 1)'/>"), circle);
    EXPECT_EQ(corners("<path d='M0 5A5 5 0 0 0 0-5A5 5 0 0 0 0 5'/>"), circle);
    EXPECT_EQ(corners("<circle r='5' cx='1000.5' cy='-37'/>", {1000.5, -37}), circle);
    EXPECT_EQ(corners("<path d='M0 0C1.1 5.3 7.7 3.1 9 0'/>" + sheet), corners("<path d='M9 0C7.7 3.1 1.1 5.3 0 0'/>"));
}

TEST_F(Outline, TooManyCurvesForTheDefaultToleranceGetACoarserOne) {
    io::Drawing drawing;
    for (int index = 0; index < 50'000; ++index) {
        const io::Ellipse circle = io::upright_ellipse(3.0 * DVec2(index % 250, index / 250), DVec2(1));
        drawing.paths.push_back({.curves = {io::arc_between_angles(circle, 0, 360)}, .is_closed = true});
    }
    EXPECT_EQ(io::outline_of(drawing, {}, {}, warn).rings.size(), drawing.paths.size());
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("coarser: 0.0002 of each one's size")));
}

TEST_F(Outline, ACurveThatRunsOutAndBackAddsNothing) {
    EXPECT_THAT(strokes("M0 0H9V9H0V0C.1 0 0 0 0 0z"), ElementsAre(is_box(0, 0, 9, 9)));
}

TEST_F(Outline, APathWithoutExtentIsNamed) {
    strokes("M0 0H9V9z M5 1h0");
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("without area are left out: subpath 2")));
}

}  // namespace
}  // namespace gridlight::test
