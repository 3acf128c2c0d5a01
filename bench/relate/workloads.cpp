#include "relate/workloads.h"

#include <glm/common.hpp>

#include "support/random.h"

namespace gridlight::bench {
namespace {

using test::polygon_workload;

/// For offsets with all the bits of a double.
constexpr int many_bits = 50;

Polygon outline(const std::string& name) {
    return load_polygon(test::polygon_file("outlines/" + name + ".wkt"));
}

RelateWork spread(const Polygon& a, const Polygon& b, std::size_t count) {
    return {{a}, {b}, test::spread_offsets(a, b, count, many_bits)};
}

RelateWork known(const std::string& name) {
    const test::PolygonWorkload work = polygon_workload(name);
    return {.a = {work.a}, .b = {work.b}, .offsets = work.offsets, .hash = work.hash};
}

/// The lattice workload in tenths, where a contact is a rounding to either side.
RelateWork tenths() {
    RelateWork work = known("shapesgrid1M");
    for (Polygon* polygon : {&work.a[0], &work.b[0]}) {
        for (DVec2& point : polygon->rings[0].points) point /= 10.0;
    }
    for (DVec2& offset : work.offsets) offset /= 10.0;
    return {.a = work.a, .b = work.b, .offsets = work.offsets, .has_geos = false};
}

RelateWork turning() {
    RelateWork work = known("swim1M");
    work.hash.reset();
    test::Random random(1);
    while (work.degrees.size() < work.offsets.size()) work.degrees.push_back(random.uniform(0, 360));
    return work;
}

RelateWork clearance() {
    const RelateWork work = known("swim1M");
    return {.a = work.a, .b = work.b, .offsets = work.offsets, .clearance = 50, .has_geos = false};
}

/// About the unit circle, with waves whose height goes with their length, like a coast.
Polygon island(test::Random& random, int vertices) {
    std::vector<double> radii(vertices, 1);
    const double turn = 2 * std::numbers::pi / vertices;
    for (int waves = 2; waves < vertices / 2; waves += waves / 2) {
        const double phase = random.uniform(0, 2 * std::numbers::pi);
        for (int at = 0; at < vertices; ++at) radii[at] += 0.3 / waves * std::sin(phase + turn * waves * at);
    }
    Ring ring;
    for (int at = 0; at < vertices; ++at)
        ring.points.push_back(radii[at] * DVec2(std::cos(turn * at), std::sin(turn * at)));
    return {{ring}};
}

RelateWork many_pairs() {
    constexpr int shapes = 10'000, count = 1'000'000;
    test::Random random(1);
    RelateWork work{.has_geos = false};
    for (auto* set : {&work.a, &work.b}) {
        while (set->size() < shapes) set->push_back(island(random, random.integer(8, 64)));
    }
    const auto any = [&] { return static_cast<std::uint32_t>(random.integer(0, shapes - 1)); };
    while (work.pairs.size() < count) {
        work.pairs.push_back({any(), any()});
        work.offsets.emplace_back(random.in_cube(2.5));
    }
    return work;
}

RelateWork huge() {
    test::Random random(1);
    const Polygon a = island(random, 1'000'000), b = island(random, 1'000'000);
    RelateWork work = spread(a, b, 100'000);
    work.has_geos = false;
    return work;
}

}  // namespace

std::vector<RelateRow> relate_rows() {
    std::vector<RelateRow> rows;
    for (const char* name : test::polygon_workloads) rows.push_back({name, [=] { return known(name); }});
    rows.insert(rows.end(),
                {{"holes100k", [] { return spread(outline("lake_superior"), outline("lake_saimaa"), 100'000); }},
                 {"degrees100k", [] { return spread(outline("great_britain"), outline("cuba"), 100'000); }},
                 {"tenths1M", tenths},
                 {"turned1M", turning},
                 {"clearance1M", clearance},
                 {"pairs1M", many_pairs},
                 {"huge100k", huge}});
    return rows;
}

}  // namespace gridlight::bench
