// Published pairs with known answers, and the workloads' hashes.
#include "polygon/shapes.h"
#include "support/devices.h"
#include "support/polygon_workloads.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(KnownRelations);

Polygon from_wkt(const std::string& text) {
    return load_polygon(ScratchFolder().write("shape.wkt", text));
}

/// From the interior, boundary and exterior of A against those of B.
Relation relation_of_matrix(const std::string& matrix) {
    const bool share_area = matrix[0] != 'F', share_boundary = matrix[4] != 'F';
    const bool a_has_more = matrix[2] != 'F', b_has_more = matrix[6] != 'F';
    if (!share_area) return share_boundary ? Relation::touch : Relation::apart;
    if (a_has_more) return b_has_more ? Relation::overlap : Relation::b_in_a;
    return b_has_more ? Relation::a_in_b : Relation::equal;
}

TEST_P(KnownRelations, ThoseOfJtsAreFoundEitherWayRound) {
    GRIDLIGHT_SKIP_WITHOUT_DATA();
    const auto rows = read_tsv(polygon_file("relate.tsv"));
    ASSERT_EQ(rows.size(), 80);
    for (const auto& row : rows) {
        const Polygon a = from_wkt(row[1]), b = from_wkt(row[2]);
        EXPECT_EQ(relation_at(device, a, b), relation_of_matrix(row[3])) << row[0];
        EXPECT_EQ(relation_at(device, b, a), swapped(relation_of_matrix(row[3]))) << row[0];
    }
}

TEST_P(KnownRelations, FaultsReportedOfOtherToolsAreNotRepeated) {
    GRIDLIGHT_SKIP_WITHOUT_DATA();
    const auto rows = read_tsv(polygon_file("reported_faults.tsv"));
    ASSERT_GT(rows.size(), 1);
    for (const auto& row : std::span(rows).subspan(1)) {
        const Polygon a = from_wkt(row[3]), b = from_wkt(row[4]);
        const DVec2 offset{std::stod(row[5]), std::stod(row[6])};
        EXPECT_EQ(name_of(relation_at(device, a, b, offset)), row[8]) << row[0];
        EXPECT_EQ(name_of(swapped(relation_at(device, b, a, -offset))), row[8]) << row[0];
    }
}

TEST_P(KnownRelations, EveryWorkloadHasItsHash) {
    GRIDLIGHT_SKIP_WITHOUT_DATA();
    for (const char* name : polygon_workloads) {
        const PolygonWorkload work = polygon_workload(name);
        EXPECT_EQ(hash_of(relate({device, work.a}, {device, work.b}, {work.offsets})), work.hash) << name;
    }
}

}  // namespace
}  // namespace gridlight::test
