// What placements mean, and what is refused.
#include <cmath>
#include <limits>

#include "polygon/motion.h"
#include "polygon/shapes.h"
#include "support/devices.h"
#include "support/errors.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(PolygonQueries);

constexpr double infinity = std::numeric_limits<double>::infinity(),
                 not_a_number = std::numeric_limits<double>::quiet_NaN();

Polygon unit_square() {
    return {{rectangle({0, 0}, {1, 1})}};
}

auto preparing(Polygon polygon, PolygonOptions options = {}) {
    polygon.name = "part.wkt";
    return [=] { PolygonSet(Device::cpu(), polygon, options); };
}

TEST_P(PolygonQueries, AnOffsetIsAddedWithoutRounding) {
    const Polygon right{{rectangle({1, 0}, {2, 1})}};
    EXPECT_EQ(relation_at(device, unit_square(), right, {5e-324, 0}), Relation::apart);
    EXPECT_EQ(relation_at(device, unit_square(), right, {-0.0, 0}), Relation::touch);
    EXPECT_EQ(relation_at(device, unit_square(), right, {-5e-324, 0}), Relation::overlap);
    EXPECT_EQ(relation_at(device, unit_square(), right, {-std::numeric_limits<double>::max(), 1e300}), Relation::apart);
}

TEST_P(PolygonQueries, AResolutionReadsDecimals) {
    const Polygon a{{rectangle({0, 0}, {0.3, 1})}}, b{{rectangle({0.1, 0}, {1, 1})}};
    EXPECT_EQ(relation_at(device, a, b, {0.2, 0}), Relation::apart);
    for (const double resolution : {0.1, 0.05, 1e-3, 1e-13}) {
        const PolygonOptions options{resolution};
        EXPECT_EQ(relation_at(device, a, b, {0.2, 0}, options), Relation::touch) << resolution;
        EXPECT_EQ(relation_at(device, a, b, {1e308, 0}, options), Relation::apart) << resolution;
        const PolygonSet on_grid_a(device, a, options), on_grid_b(device, b, options);
        const std::vector<DVec2> offsets{{0.8, 0}, {0.9, 0}};
        for (const double distance : {0.7, 0.61}) {
            EXPECT_EQ(check_clearance(on_grid_a, on_grid_b, {offsets}, distance),
                      (std::vector{Clearance::close, Clearance::clear}));
        }
    }
}

TEST_P(PolygonQueries, AClearanceWhoseSquareUnderflowsIsExact) {
    constexpr double tiny = 1e-162;
    const PolygonSet a(device, Polygon{{rectangle({-tiny, -tiny}, {0, 0})}}),
        b(device, Polygon{{rectangle({0, 0}, {tiny, tiny})}});
    const std::vector<DVec2> offsets{DVec2(1.7 * tiny), DVec2(2 * tiny)};
    EXPECT_EQ(check_clearance(a, b, {offsets}, 2.7 * tiny), (std::vector{Clearance::close, Clearance::clear}));
}

TEST(ChoosingADevice, KeepsSmallJobsOnTheCpu) {
    EXPECT_FALSE(repays_starting_gpu(113));
    EXPECT_TRUE(repays_starting_gpu(100'000'000'000));
}

TEST(Resolutions, TakeEveryDecimalHalfUp) {
    for (int hundredths = -1995; hundredths < 2000; hundredths += 10) {
        ASSERT_EQ(polygon::whole_steps(hundredths / 100.0, 0.1) * 10, hundredths + 5);
        ASSERT_EQ(polygon::whole_steps((hundredths - 1e-6) / 100.0, 0.1) * 10, hundredths - 5);
    }
}

TEST_P(PolygonQueries, QuarterTurnsAreExact) {
    const PolygonSet b(device, Polygon{{rectangle({0.1, 0.2}, {0.7, 0.3})}}),
        a(device, Polygon{{rectangle({-0.3, 0.1}, {-0.2, 0.7})}});
    const std::vector<double> degrees{90, -270, 90 + 360 * 1e9, 180, std::nextafter(90, 0)};
    EXPECT_EQ(relate(a, b, {.degrees = degrees}),
              (std::vector{Relation::equal, Relation::equal, Relation::equal, Relation::apart, Relation::overlap}));
}

TEST(Turns, AreAsNearAsDoublesAllow) {
    const auto axis_at = [](double degrees) { return turned({{{{{1, 0}}}}}, degrees).rings[0].points[0]; };
    Random random(1);
    for (int round = 0; round < 2000; ++round) {
        const double degrees = random.uniform(-400, 400);
        const long double angle = degrees * std::numbers::pi_v<long double> / 180;
        ASSERT_LE(std::abs(axis_at(degrees).x - std::cos(angle)), 2e-16) << degrees;
        ASSERT_LE(std::abs(axis_at(degrees).y - std::sin(angle)), 2e-16) << degrees;
    }
    EXPECT_EQ(axis_at(30).y, 0.5);
    EXPECT_EQ(axis_at(45).x, axis_at(45).y);
}

TEST_P(PolygonQueries, WindingRepeatsAndPointsInALineChangeNothing) {
    const Polygon untidy{{{{{0, 0}, {0, 0.5}, {0, 1}, {0, 1}, {1, 1}, {1, 0.25}, {1, 0}, {0, 0}, {-0.0, 0}}}}};
    EXPECT_EQ(relation_at(device, unit_square(), untidy), Relation::equal);
}

TEST_P(PolygonQueries, ABadPlacementSpoilsOnlyItsOwnAnswer) {
    const PolygonSet square(device, unit_square());
    const std::vector<DVec2> offsets{{1, 0}, {not_a_number, 0}, {0, 0}, {0, 0}, {0, 0}};
    const std::vector<double> degrees{0, 0, infinity, 0, 0};
    const std::vector<PolygonPair> pairs{{0, 0}, {0, 0}, {0, 0}, {0, 1}, {0, 0}};
    const Buffer<DVec2> offsets_there(device, offsets);
    const Buffer<double> degrees_there(device, degrees);
    const Buffer<PolygonPair> pairs_there(device, pairs);
    Buffer<Relation> relations(device, offsets.size());
    relate(square, square, {offsets_there, degrees_there, pairs_there}, relations);
    constexpr Relation undefined = Relation::undefined;
    EXPECT_EQ(relations.download(), (std::vector{Relation::touch, undefined, undefined, undefined, Relation::equal}));

    EXPECT_THAT([&] { relate(square, square, {.offsets = offsets}); }, fails_with("offset 1, (nan, 0), is not finite"));
    EXPECT_THAT([&] { relate(square, square, {.degrees = degrees}); }, fails_with("angle 2, inf, is not finite"));
    EXPECT_THAT([&] { relate(square, square, {.pairs = pairs}); },
                fails_with("pair 3, (0, 1), is past sets of 1 and 1"));
}

TEST_P(PolygonQueries, BatchesThatDoNotFitTogetherAreRefused) {
    const PolygonSet one(device, unit_square()), two(device, std::vector(2, unit_square())),
        on_grid(device, unit_square(), {0.5});
    const std::vector<DVec2> offsets(3);
    const std::vector<double> degrees(2);
    EXPECT_TRUE(relate(one, one, {}).empty());
    EXPECT_THAT([&] { relate(one, one, {offsets, degrees}); }, fails_with("2 angles for 3 answers"));
    EXPECT_THAT([&] { relate(one, two, {offsets}); }, fails_with("need a list of pairs"));
    EXPECT_THAT([&] { relate(one, on_grid, {offsets}); }, fails_with("different resolutions"));
    EXPECT_THAT([&] { check_clearance(one, one, {offsets}, 0); }, fails_with("a clearance of 0 is not above 0"));
    EXPECT_THAT([&] { check_clearance(on_grid, on_grid, {offsets}, 1e14); },
                fails_with("past the limit of 1e+14 steps"));
}

TEST(InvalidPolygons, AreRefusedWithTheirFileRingAndCoordinates) {
    const Ring outer = rectangle({0, 0}, {9, 9}), bow{{{2, 2}, {4, 4}, {4, 2}, {2, 4}}};
    EXPECT_THAT(preparing({{outer, bow}}), fails_with("part.wkt: ring 2 crosses itself at (3, 3)"));
    EXPECT_THAT(preparing({{{{{0, 0}, {1, 1}, {2, 2}, {2, 0}, {1, 1}, {0, 2}}}}}),
                fails_with("ring 1 crosses or touches itself at (1, 1)"));
    EXPECT_THAT(preparing({{{{{0, 0}, {1, 0}, {2, 0}}}}}),
                fails_with("ring 1 runs along itself from (0, 0) to (1, 0)"));
    EXPECT_THAT(preparing({{outer, rectangle({8, 1}, {10, 2})}}), fails_with("ring 2 crosses ring 1 at (9, 1)"));
    EXPECT_THAT(preparing({{outer, rectangle({9, 1}, {10, 2})}}),
                fails_with("ring 2 runs along ring 1 from (9, 1) to (9, 2)"));
    EXPECT_THAT(preparing({{{.points = {{1, 2}, {3, 4}, {1, 2}}, .name = "the tab"}}}),
                fails_with("the tab has too few points: it needs 3 different ones, and has only (1, 2) and (3, 4)"));
    EXPECT_THAT(preparing({{rectangle({0, 0}, {not_a_number, 1})}}),
                fails_with("ring 1 has the point (nan, 0), which is not finite"));
    EXPECT_THAT(preparing({{rectangle({0, 0}, {1e151, 1})}}),
                fails_with("(1e+151, 0), which is past the limit of 1e+150"));
    EXPECT_THAT(preparing({{outer}}, {1e-14}), fails_with("(9, 0), which is past the limit of 1e+14 steps"));
    EXPECT_THAT(preparing({{rectangle({0, 0}, {0.3, 0.01})}}, {0.1}),
                fails_with("at a resolution of 0.1, ring 1 has too few points"));
    EXPECT_THAT(preparing({{outer}}, {-1}), fails_with("a resolution of -1"));
    EXPECT_THAT(preparing({}), fails_with("part.wkt: the polygon has no rings"));
    const std::vector<Polygon> several{unit_square(), {{bow}}, {}};
    EXPECT_THAT([&] { PolygonSet(Device::cpu(), several); }, fails_with("polygon 1: ring 1 crosses itself"));
}

TEST(InvalidPolygons, IncludeThoseWhoseRingsBelieTheirRoles) {
    const auto square = [](double low, double high, Ring::Role role) {
        return Ring{rectangle({low, low}, {high, high}).points, role};
    };
    using enum Ring::Role;
    EXPECT_THAT(preparing({{square(0, 1, outline), square(2, 3, hole)}}),
                fails_with("ring 2 is a hole through (2, 2) that does not lie directly within ring 1"));
    EXPECT_THAT(preparing({{square(0, 9, outline), square(2, 3, outline)}}),
                fails_with("ring 2 is an outline through (2, 2) that lies within ring 1"));
    EXPECT_THAT(preparing({{square(0, 9, outline), square(1, 8, hole), square(2, 3, hole)}}),
                fails_with("ring 3 is a hole"));
    EXPECT_EQ(
        enclosing_rings({{square(2, 3, outline), square(0, 9, outline), square(1, 8, hole), square(4, 5, by_nesting)}}),
        (std::vector{2, -1, 1, 2}));
}

}  // namespace
}  // namespace gridlight::test
