#include "io/polygons/offset_map.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "gridlight/for_each.h"

namespace gridlight::io {
namespace {

/// On each side, as a share of the extent.
constexpr double margin_share = 0.02;
/// Moving the lattice onto whole pixels may uncover half a pixel, and the outermost ones stay clear of the shape.
constexpr int spare_pixels = 3;
/// How far a resolution can move a contact, in its steps: A, B, the turned B and the offset are each rounded.
constexpr double snapping_steps = 3;
/// From here on their number is rounded down, which shrinks the shape by at most a third.
constexpr double several_pixels_a_unit = 2;

struct PlacePixel {
    OffsetLattice lattice;
    int first_row;
    double angle;
    std::span<DVec2> offsets;
    std::span<double> degrees;

    GRIDLIGHT_HD void operator()(Index at) const {
        const std::int64_t index = at.y * lattice.size.width + at.x;
        offsets[index] = lattice.offset(static_cast<int>(at.x), first_row + static_cast<int>(at.y));
        if (!degrees.empty()) degrees[index] = angle;
    }
};

}  // namespace

OffsetMap::OffsetMap(const Device& device, const Polygon& a, const Polygon& b, const MapOptions& options)
    : arena_(device),
      a_(device, a, options.polygons),
      b_(device, b, options.polygons),
      degrees_(options.degrees),
      clearance_(options.clearance),
      is_y_down_(options.frame.is_y_down) {
    const PolygonBounds fixed = bounds_of(a), moved = bounds_of(turned(b, degrees_));
    const double reach = clearance_.value_or(0) + snapping_steps * options.polygons.resolution.value_or(0);
    middle_ = ((fixed.min - moved.max) + (fixed.max - moved.min)) / 2.0;
    extent_ = ((fixed.max - fixed.min) + (moved.max - moved.min) + 2 * reach) * (1 + 2 * margin_share);
}

OffsetLattice OffsetMap::lattice(Size size) const {
    const double step =
        std::max({extent_.x / std::max(size.width - spare_pixels, 1),
                  extent_.y / std::max(size.height - spare_pixels, 1), std::numeric_limits<double>::min()});
    OffsetLattice lattice{.size = size, .is_y_down = is_y_down_};
    if (1 / step >= several_pixels_a_unit) {
        lattice.pixels = std::floor(1 / step);
    } else {
        lattice.units = step;
    }
    const DVec2 to_corner = DVec2(1 - size.width, is_y_down_ ? 1 - size.height : size.height - 1) / 2.0;
    const DVec2 corner = middle_ * lattice.pixels / lattice.units + to_corner;
    lattice.top_left = {std::round(corner.x), std::round(corner.y)};
    return lattice;
}

std::vector<std::uint8_t> OffsetMap::codes(const OffsetLattice& lattice, int first, int end) {
    const std::size_t count = Size{lattice.size.width, end - first}.area(), angle_count = degrees_ == 0 ? 0 : count;
    const Arena::Scope scope(arena_);
    const PlacePixel place{
        lattice, first, degrees_, {arena_.take<DVec2>(count), count}, {arena_.take<double>(angle_count), angle_count}};
    for_each(a_.device(), {lattice.size.width, end - first}, place);
    auto* answers = arena_.take<std::uint8_t>(count);
    if (clearance_) {
        check_clearance(a_, b_, {place.offsets, place.degrees}, *clearance_,
                        {reinterpret_cast<Clearance*>(answers), count});
    } else {
        relate(a_, b_, {place.offsets, place.degrees}, {reinterpret_cast<Relation*>(answers), count});
    }
    std::vector<std::uint8_t> codes(count);
    detail::copy_to_host(a_.device(), codes.data(), answers, count);
    return codes;
}

}  // namespace gridlight::io
