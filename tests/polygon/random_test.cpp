// Seeded random polygons and placements, against rational arithmetic.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "polygon/exact.h"
#include "polygon/shapes.h"
#include "support/devices.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(RandomPolygons);

constexpr int side = 4;

/// Queries on one set, each compared with the reference.
class Trial {
public:
    explicit Trial(std::vector<Polygon> polygons) : polygons_(std::move(polygons)) {}

    const Polygon& polygon(std::uint32_t index) const { return polygons_[index]; }

    /// One time in four, a polygon with itself.
    PolygonPair random_pair(Random& random) const {
        const auto any = [&] { return static_cast<std::uint32_t>(random.integer(0, std::ssize(polygons_) - 1)); };
        const std::uint32_t a = any();
        return {a, random.integer(0, 3) == 0 ? a : any()};
    }

    void add(PolygonPair pair, DVec2 offset, double degrees = 0) {
        pairs_.push_back(pair);
        offsets_.push_back(offset);
        degrees_.push_back(degrees);
    }

    /// Returns how often each answer came.
    std::map<Relation, int> check_relations(const Device& device) const {
        const PolygonSet set(device, polygons_);
        return check(relate(set, set, {offsets_, degrees_, pairs_}), exact_relation);
    }

    std::map<Clearance, int> check_clearances(const Device& device, double distance) const {
        const PolygonSet set(device, polygons_);
        return check(
            check_clearance(set, set, {offsets_, degrees_, pairs_}, distance),
            [&](const Polygon& a, const Polygon& b, DVec2 offset) { return exact_clearance(a, b, offset, distance); });
    }

private:
    template <class Answer, class Reference>
    std::map<Answer, int> check(const std::vector<Answer>& answers, const Reference& reference) const {
        std::map<Answer, int> counts;
        for (std::size_t index = 0; index < pairs_.size() && !testing::Test::HasFailure(); ++index) {
            const Polygon &a = polygons_[pairs_[index].a], b = turned(polygons_[pairs_[index].b], degrees_[index]);
            EXPECT_EQ(answers.at(index), reference(a, b, offsets_[index]))
                << "A:" << a << "B:" << b << fmt::format("at ({}, {})", offsets_[index].x, offsets_[index].y);
            ++counts[answers[index]];
        }
        return counts;
    }

    std::vector<Polygon> polygons_;
    std::vector<PolygonPair> pairs_;
    std::vector<DVec2> offsets_;
    std::vector<double> degrees_;
};

/// With gtest's --gtest_shuffle and --gtest_repeat, each round has other shapes.
Random seeded() {
    return Random(GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 1);
}

std::vector<Polygon> lattice_polygons(Random& random, int count) {
    std::vector<Polygon> polygons(count);
    for (Polygon& polygon : polygons) polygon = lattice_polygon(random, side);
    return polygons;
}

DVec2 lattice_offset(Random& random, int reach) {
    const int scale = random.integer(0, reach);
    return {random.integer(-scale, scale), random.integer(-scale, scale)};
}

DVec2 random_vertex(Random& random, const Polygon& polygon) {
    const Ring& ring = polygon.rings[random.integer(0, std::ssize(polygon.rings) - 1)];
    return ring.points[random.integer(0, std::ssize(ring.points) - 1)];
}

/// By up to two units in the last place.
DVec2 nudged(Random& random, DVec2 point) {
    for (int step = random.integer(0, 2); step > 0; --step) {
        double& coordinate = point[random.integer(0, 1)];
        coordinate = std::nextafter(coordinate, random.integer(0, 1) == 0 ? -INFINITY : INFINITY);
    }
    return point;
}

/// Lattice shapes times a factor, at lattice offsets that are a hair off. Turned ones are only ever turned by quarters.
Trial scaled_trial(Random& random, double factor, int count) {
    std::vector<Polygon> polygons;
    for (const Polygon& whole : lattice_polygons(random, 30)) {
        const Polygon scaled = changed(whole, [&](DVec2 point) { return point * factor; });
        if (is_valid(scaled)) polygons.push_back(scaled);
    }
    Trial trial(polygons);
    for (int query = 0; query < count; ++query) {
        trial.add(trial.random_pair(random), nudged(random, lattice_offset(random, side + 2) * factor),
                  90 * random.integer(0, 1));
    }
    return trial;
}

TEST_P(RandomPolygons, OnACoarseLatticeEveryRelationIsExact) {
    Random random = seeded();
    Trial trial(lattice_polygons(random, 80));
    for (int query = 0; query < 4000; ++query) trial.add(trial.random_pair(random), lattice_offset(random, side));
    const std::map<Relation, int> counts = trial.check_relations(device);
    EXPECT_EQ(counts.size(), 6);
    EXPECT_GT(counts.at(Relation::touch), 200);
}

TEST_P(RandomPolygons, RingsThatTouchAreToldApartAtTheirJunctions) {
    // Polygons that take their rings from one pool share whole rings, and meet at junctions all the time.
    Random random = seeded();
    for (int pool = 0; pool < 40; ++pool) {
        const std::vector<Ring> rings = lattice_polygon(random, side).rings;
        std::vector<Polygon> polygons = lattice_polygons(random, 2);
        for (int subset = 0; subset < 4; ++subset) {
            Polygon some;
            std::ranges::copy_if(rings, std::back_inserter(some.rings),
                                 [&](const Ring&) { return random.integer(0, 2) > 0; });
            if (!some.rings.empty()) polygons.push_back(some);
        }
        Trial trial(polygons);
        for (int query = 0; query < 20; ++query) trial.add(trial.random_pair(random), {0, 0});
        trial.check_relations(device);
    }
}

TEST_P(RandomPolygons, NearlyDegenerateOnesAreExactAtEveryScale) {
    Random random = seeded();
    for (const double factor : {0.1, 1e149 / 3, 1e-161, 5e-324}) {
        EXPECT_GE(scaled_trial(random, factor, 300).check_relations(device).size(), 3) << factor;
    }
}

TEST_P(RandomPolygons, TurnedOnesAreExactWhereAVertexIsPutOnAnother) {
    Random random = seeded();
    std::vector<Polygon> polygons(12);
    for (Polygon& polygon : polygons) {
        const double size = random.log_uniform(0.05, 1);
        polygon.rings = {star(random, random.integer(4, 12), size / 2, size)};
        if (random.integer(0, 1) == 0) polygon.rings.push_back(star(random, 5, size / 8, size / 4));
    }
    Trial trial(polygons);
    for (int query = 0; query < 500; ++query) {
        const PolygonPair pair = trial.random_pair(random);
        const double degrees = random.uniform(-720, 720);
        const DVec2 on_a = random_vertex(random, trial.polygon(pair.a));
        const DVec2 onto = on_a - random_vertex(random, turned(trial.polygon(pair.b), degrees));
        trial.add(pair, query % 2 == 0 ? nudged(random, onto) : onto * random.uniform(0, 1.5), degrees);
    }
    EXPECT_GE(trial.check_relations(device).size(), 3);
    EXPECT_EQ(trial.check_clearances(device, 0.05).size(), 2);
}

TEST_P(RandomPolygons, AnEdgeThatATurnShrinksToAPointChangesNothing) {
    // This hexagon ends a rounding away from its start.
    const Polygon hexagon{{{{{110, 0}, {105, 8.66}, {95, 8.66}, {90, 0}, {95, -8.66}, {105, -8.66}, {110, -2.4e-15}}}}};
    Trial trial({hexagon, {{rectangle({0, -50}, {50, 50})}}, {{rectangle({0, 0}, {50, 50})}}});
    for (int degrees = 0; degrees < 360; degrees += 2) {
        const Polygon placed = turned(hexagon, degrees);
        if (!is_valid(placed)) continue;
        for (const std::uint32_t a : {1, 2}) trial.add({a, 0}, -placed.rings[0].points[0], degrees);
    }
    EXPECT_GT(trial.check_relations(device).at(Relation::touch), 50);
}

TEST_P(RandomPolygons, AGapOfExactlyTheDistanceIsClear) {
    Random random = seeded();
    Trial trial(lattice_polygons(random, 30));
    for (int query = 0; query < 250; ++query) trial.add(trial.random_pair(random), lattice_offset(random, 3 * side));
    for (const double distance : {1.0, std::nextafter(1.0, 2.0), std::sqrt(0.5), 0.6, 5.0}) {
        EXPECT_EQ(trial.check_clearances(device, distance).size(), 2) << distance;
    }
}

TEST_P(RandomPolygons, ClearanceIsExactAtEveryScale) {
    Random random = seeded();
    for (const double factor : {0.1, 1e149 / 3, 1e-161, 5e-324}) {
        const Trial trial = scaled_trial(random, factor, 100);
        EXPECT_EQ(trial.check_clearances(device, factor).size(), 2) << factor;
        trial.check_clearances(device, 5e-324);
    }
}

TEST_P(RandomPolygons, SwappingThemSwapsTheAnswer) {
    Random random = seeded();
    for (int round = 0; round < 20; ++round) {
        const auto tenths = [&] { return PolygonSet(device, Polygon{{star(random, 40, 0.1, 0.3 * (1 + round % 3))}}); };
        const PolygonSet a = round % 2 == 0 ? tenths() : PolygonSet(device, lattice_polygon(random, side));
        const PolygonSet b = round % 4 == 0 ? tenths() : PolygonSet(device, lattice_polygon(random, side));
        std::vector<DVec2> there(500), back;
        for (DVec2& offset : there) back.push_back(-(offset = lattice_offset(random, 10 * side) / 10.0));
        std::vector<Relation> expected = relate(a, b, {there});
        std::ranges::transform(expected, expected.begin(), swapped);
        EXPECT_EQ(relate(b, a, {back}), expected);
    }
}

TEST(RandomRings, AreRefusedExactlyWhenTheyAreInvalid) {
    Random random = seeded();
    int valid_count = 0;
    for (int round = 0; round < 1500; ++round) {
        Polygon polygon = round % 10 == 0 ? lattice_polygon(random, side) : Polygon{};
        for (int ring = random.integer(1, 2); ring > 0; --ring)
            polygon.rings.push_back(lattice_ring(random, side, 3 + round % 4));
        if (is_valid(polygon)) {
            ++valid_count;
            ASSERT_NO_THROW(enclosing_rings(polygon)) << polygon;
        } else {
            ASSERT_THROW(enclosing_rings(polygon), Error) << polygon;
        }
    }
    EXPECT_GT(valid_count, 150);
}

}  // namespace
}  // namespace gridlight::test
