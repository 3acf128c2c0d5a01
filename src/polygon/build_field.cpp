#include <algorithm>
#include <limits>

#include "polygon/build.h"

namespace gridlight::polygon {
namespace {

constexpr std::uint8_t most_moves = std::numeric_limits<std::int8_t>::max();
/// Cells between the polygon and the raster's sides.
constexpr int border = 2;
constexpr double longest_side = 2048;

/// A jagged boundary gets a coarser field, since most of its cells would say nothing.
double density_for(const Boundary& boundary, double cell_count) {
    constexpr double most_visits_a_cell = 16;
    const DVec2 size = boundary.bounds.max - boundary.bounds.min;
    double length = 0;
    for (const Edge& edge : boundary.edges) length += edge.taxicab_length();
    return std::min({sqrt(cell_count / size.x) / sqrt(size.y),
                     std::min(longest_side, cell_count / fan_out) / std::max(size.x, size.y),
                     most_visits_a_cell * cell_count / length});
}

class Raster {
public:
    Raster(int width, int height)
        : width_(width), height_(height), moves_(width * height, most_moves), flips_(width * height) {}

    /// Takes an edge in cells.
    void draw(DVec2 low, DVec2 high) {
        if (low.y > high.y) std::swap(low, high);
        const double rise = high.y - low.y;
        const auto x_at = [&](double y) {
            return y >= high.y ? high.x : y <= low.y ? low.x : low.x + (high.x - low.x) * ((y - low.y) / rise);
        };
        for (int row = static_cast<int>(low.y - field_margin); row <= high.y + field_margin; ++row) {
            const double enters = row - field_margin <= low.y ? low.x : x_at(row - field_margin),
                         leaves = x_at(row + 1 + field_margin);
            const int first = static_cast<int>(std::min(enters, leaves) - field_margin);
            const int last = static_cast<int>(std::max(enters, leaves) + field_margin);
            std::fill_n(&moves_[row * width_ + first], last - first + 1, 0);
            const double middle = row + 0.5;
            if (low.y <= middle && middle < high.y) flips_[row * width_ + static_cast<int>(x_at(middle))] ^= 1;
        }
    }

    std::vector<std::int8_t> finish() {
        for (int row = 0; row < height_; ++row) spread(row, std::max(row - 1, 0), 1);
        for (int row = height_ - 1; row >= 0; --row) spread(row, std::min(row + 1, height_ - 1), -1);
        std::vector<std::int8_t> cells(moves_.size());
        // A row crosses the boundary an even number of times, so the next one starts outside.
        int is_inside = 0;
        std::ranges::transform(moves_, flips_, cells.begin(), [&](int moves, int flip) {
            is_inside ^= flip;
            return static_cast<std::int8_t>(is_inside != 0 ? -moves : moves);
        });
        return cells;
    }

private:
    /// One row of the distance transform of Rosenfeld and Pfaltz (1966): from the row before, and then along itself.
    void spread(int row, int row_before, int step) {
        std::uint8_t* own = &moves_[row * width_];
        const std::uint8_t* before = &moves_[row_before * width_];
        const int last = width_ - 1;
        own[0] = std::min<int>(own[0], std::min(before[0], before[1]) + 1);
        own[last] = std::min<int>(own[last], std::min(before[last - 1], before[last]) + 1);
        for (int x = 1; x < last; ++x)
            own[x] = std::min<std::uint8_t>(own[x], std::min({before[x - 1], before[x], before[x + 1]}) + 1);
        for (int x = step > 0 ? 0 : last, moves = most_moves; x >= 0 && x <= last; x += step) {
            moves = std::min<int>(moves + 1, own[x]);
            own[x] = static_cast<std::uint8_t>(moves);
        }
    }

    int width_, height_;
    std::vector<std::uint8_t> moves_;
    std::vector<std::uint8_t> flips_;  ///< 1 where a row's middle line crosses the boundary an odd number of times.
};

}  // namespace

Built<Field, std::int8_t> build_field(const Boundary& boundary, double cell_count) {
    const double density = density_for(boundary, cell_count);
    if (!is_fine_enough(density, slack_for(boundary.magnitude()))) return {};
    const DVec2 size = (boundary.bounds.max - boundary.bounds.min) * density;
    const Field field{.width = static_cast<int>(size.x) + 2 * border + 1,
                      .height = static_cast<int>(size.y) + 2 * border + 1,
                      .origin = boundary.bounds.min - border / density,
                      .cells_a_unit = density};
    Raster raster(field.width, field.height);
    for (const Edge& edge : boundary.edges) raster.draw(field.in_cells(edge.from), field.in_cells(edge.to));
    return {field, raster.finish()};
}

}  // namespace gridlight::polygon
