// What the relate/ rows ask.
#pragma once

#include <functional>
#include <string>

#include "support/polygon_workloads.h"

namespace gridlight::bench {

struct RelateWork {
    std::vector<Polygon> a, b;
    std::vector<DVec2> offsets;
    std::vector<double> degrees;
    std::vector<PolygonPair> pairs;
    std::optional<double> clearance;
    std::optional<std::uint64_t> hash;  ///< Of the answers, where they are known.
    /// Whether GEOS is asked too. It rounds, so it is not where contacts are a rounding away.
    bool has_geos = true;

    Placements placements() const { return {offsets, degrees, pairs}; }
};

struct RelateRow {
    std::string name;
    std::function<RelateWork()> make;
};

std::vector<RelateRow> relate_rows();

}  // namespace gridlight::bench
