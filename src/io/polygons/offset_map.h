// The answers for two polygons over a lattice of offsets.
#pragma once

#include <cstdint>
#include <vector>

#include "grid/arena.h"
#include "gridlight/save_relations.h"

namespace gridlight::io {

class OffsetMap {
public:
    /// Throws unless the polygons are valid. It takes the question from the options, and not the size.
    OffsetMap(const Device& device, const Polygon& a, const Polygon& b, const MapOptions& options);

    /// Square pixels that cover every offset at which the answer may be other than `apart` or `clear`, and a margin.
    OffsetLattice lattice(Size size) const;

    /// Those of Relation or Clearance, for the rows from `first` to before `end`.
    std::vector<std::uint8_t> codes(const OffsetLattice& lattice, int first, int end);

private:
    Arena arena_;
    PolygonSet a_, b_;
    double degrees_;
    std::optional<double> clearance_;
    bool is_y_down_;
    DVec2 middle_, extent_;  ///< Of the offsets to cover.
};

}  // namespace gridlight::io
