// Polygons with deep trees and many rings, and large sets, whose answers follow from how they are made.
#include <algorithm>
#include <set>

#include "polygon/shapes.h"
#include "support/devices.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(LargePolygons);

/// A polygon that is a union of unit cells, with those cells.
struct Tiling {
    Polygon polygon;
    std::set<std::pair<int, int>> cells;

    /// Adds a square, or takes it away if it is there.
    void toggle(int x, int y, int side) {
        polygon.rings.push_back(rectangle({x, y}, {x + side, y + side}));
        for (int cell = 0; cell < side * side; ++cell) {
            const auto [place, is_new] = cells.emplace(x + cell % side, y + cell / side);
            if (!is_new) cells.erase(place);
        }
    }
};

/// Some black squares of a chessboard, which touch at their corners: by themselves, or as the holes of a plate.
Tiling chessboard(Random& random, int squares, int side, bool is_plate) {
    Tiling tiling;
    if (is_plate) tiling.toggle(-1, -1, squares * side + 2);
    for (int y = 0; y < squares; ++y) {
        for (int x = y % 2; x < squares; x += 2) {
            if (x + y == 0 || random.integer(0, 2) > 0) tiling.toggle(x * side, y * side, side);
        }
    }
    return tiling;
}

Relation relation_of_cells(const Tiling& a, const Tiling& b, int dx, int dy) {
    std::size_t shared = 0;
    for (const auto& [x, y] : b.cells) shared += a.cells.count({x + dx, y + dy});
    if (shared == a.cells.size()) return shared == b.cells.size() ? Relation::equal : Relation::a_in_b;
    if (shared > 0) return shared == b.cells.size() ? Relation::b_in_a : Relation::overlap;
    for (const auto& [x, y] : b.cells) {
        for (int near = 0; near < 9; ++near) {
            if (a.cells.contains({x + dx + near % 3 - 1, y + dy + near / 3 - 1})) return Relation::touch;
        }
    }
    return Relation::apart;
}

TEST_P(LargePolygons, HundredsOfTouchingRingsRelateAsTheirCellsDo) {
    Random random(1);
    Tiling slab;
    slab.toggle(-20, -20, 70);
    const Tiling tilings[] = {chessboard(random, 30, 1, false),
                              chessboard(random, 30, 1, true),
                              chessboard(random, 12, 4, true),
                              chessboard(random, 12, 4, false),
                              chessboard(random, 1, 1, false),
                              chessboard(random, 2, 1, false),
                              slab};
    std::set<Relation> seen;
    for (const Tiling& a : tilings) {
        const PolygonSet prepared(device, a.polygon);
        for (const Tiling& b : tilings) {
            std::vector<DVec2> offsets{{0, 0}, {1, 0}};
            std::vector<Relation> expected;
            for (std::size_t cost = 0; cost < 3000; cost += b.cells.size() + 20)
                offsets.emplace_back(random.integer(-9, 35), random.integer(-9, 35));
            expected.reserve(offsets.size());
            for (const DVec2 offset : offsets)
                expected.push_back(relation_of_cells(a, b, int(offset.x), int(offset.y)));
            ASSERT_EQ(relate(prepared, {device, b.polygon}, {offsets}), expected)
                << &a - tilings << " " << &b - tilings;
            seen.insert(expected.begin(), expected.end());
        }
    }
    EXPECT_EQ(seen.size(), 6);
}

TEST_P(LargePolygons, AJaggedPartFitsTheHoleThatItWasCutFromAndNoOtherPlace) {
    Random random(1);
    const Ring cut = star(random, 40'000, 0.99, 1);
    const PolygonSet sheet(device, Polygon{{rectangle({-2, -2}, {2, 2}), cut}}), part(device, Polygon{{cut}});
    const std::vector<DVec2> offsets{{0, 0}, {5e-324, 0}, {0, -1e-17}};
    EXPECT_EQ(relate(sheet, part, {offsets}), (std::vector{Relation::touch, Relation::overlap, Relation::overlap}));
    EXPECT_EQ(relate(part, part, {offsets}), (std::vector{Relation::equal, Relation::overlap, Relation::overlap}));
}

TEST_P(LargePolygons, FineCirclesRelateAsTrueOnesDo) {
    constexpr double radius = 0.25, gap = 0.5, hair = 1e-6;
    Random random(1);
    const PolygonSet large(device, Polygon{{star(random, 30'000, 1, 1)}}),
        small(device, Polygon{{star(random, 9'000, radius, radius)}});
    const auto check = [&](double distance, Relation relation, Clearance clearance) {
        std::vector<DVec2> offsets = star(random, 101, distance, distance).points;
        std::vector<double> degrees(offsets.size());
        for (double& angle : degrees) angle = random.uniform(0, 360);
        EXPECT_EQ(relate(large, small, {offsets, degrees}), std::vector(offsets.size(), relation)) << distance;
        EXPECT_EQ(check_clearance(large, small, {offsets, degrees}, gap), std::vector(offsets.size(), clearance))
            << distance;
    };
    check(1 - radius - hair, Relation::b_in_a, Clearance::close);
    check(1 - radius + hair, Relation::overlap, Clearance::close);
    check(1 + radius - hair, Relation::overlap, Clearance::close);
    check(1 + radius + hair, Relation::apart, Clearance::close);
    check(1 + radius + gap - hair, Relation::apart, Clearance::close);
    check(1 + radius + gap + hair, Relation::apart, Clearance::clear);
}

TEST_P(LargePolygons, TheSizeOfASetChangesNoAnswer) {
    // The more polygons there are, the coarser are their fields and probes, until they have none.
    Random random(1);
    std::vector<Polygon> polygons(8);
    for (Polygon& polygon : polygons) polygon = lattice_polygon(random, 4);
    std::vector<DVec2> offsets;
    std::vector<PolygonPair> pairs;
    for (std::uint32_t query = 0; query < 5000; ++query) {
        offsets.push_back(DVec2(random.integer(-16, 16), random.integer(-16, 16)) / 4.0);
        pairs.push_back({query % 8, query / 8 % 8});
    }
    const PolygonSet few(device, polygons);
    const std::vector<Relation> expected = relate(few, few, {.offsets = offsets, .pairs = pairs});
    for (const std::size_t size : {3000, 40'000, 70'000}) {
        polygons.resize(size, Polygon{{rectangle({0, 0}, {1, 1})}});
        const PolygonSet many(device, polygons);
        EXPECT_EQ(relate(many, many, {.offsets = offsets, .pairs = pairs}), expected) << size;
    }
}

}  // namespace
}  // namespace gridlight::test
