// Splits triangles before a tree is built, at the planes where it is likely to part (Karras and Aila, 2013).
#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "bvh/build/morton.h"
#include "bvh/build/steps.h"
#include "grid/ranges.h"
#include "gridlight/for_each.h"

namespace gridlight::bvh {
namespace {

/// How many times the median's priority a triangle needs to be split at all.
constexpr float least_standout = 5;

/// Of the planes of the grid that cross a box, that of the coarsest cells.
struct Plane {
    int axis = 0;
    int coarseness = 0;  ///< 0 if none crosses it.
    float position = 0;

    GRIDLIGHT_INLINE Plane(const MortonGrid& grid, const Box& box) {
        // A plane near a side would leave one part as large as the whole.
        constexpr float rim = 1.0F / 16, least_aspect = 1.0F / 16;
        const Vec3 sides = box.sides();
        GRIDLIGHT_UNROLL
        for (int trial = 0; trial < 3; ++trial) {
            const std::uint32_t low = grid.cell_of(box.low[trial] + sides[trial] * rim, trial),
                                high = grid.cell_of(box.high[trial] - sides[trial] * rim, trial);
            const int bits = significant_bits(low ^ high);
            if (bits <= coarseness || !(sides[trial] > greatest_of(sides) * least_aspect)) continue;
            axis = trial;
            coarseness = bits;
            position = grid.plane_of(high >> (bits - 1) << (bits - 1), trial);
        }
    }
};

/// What is left of a triangle within a box.
class Polygon {
public:
    GRIDLIGHT_INLINE Polygon(const Corners& triangle, const Box& box) : vertices_{triangle.a, triangle.b, triangle.c} {
        GRIDLIGHT_KEEP_LOOP
        for (int side = 0; side < 6; ++side)
            keep(side / 2, side % 2 == 0 ? box.low[side / 2] : box.high[side / 2], side % 2 == 0 ? 1 : -1);
    }

    /// Rounded outwards.
    GRIDLIGHT_INLINE Box box(float margin) const {
        Box around = Box::empty();
        for (int index = 0; index < count_; ++index) {
            const Vec3 vertex(vertices_[index]), reach = magnitudes(vertex) * 0x1p-22F + margin;
            around = merged(around, {vertex - reach, vertex + reach});
        }
        return around;
    }

private:
    /// Each plane adds at most one, and rounding perhaps another.
    static constexpr int capacity = 16;

    GRIDLIGHT_INLINE void keep(int axis, double plane, double sign) {
        DVec3 kept[capacity];
        int kept_count = 0;
        for (int index = 0; index < count_ && kept_count + 2 <= capacity; ++index) {
            const DVec3 from = vertices_[index], to = vertices_[index + 1 == count_ ? 0 : index + 1];
            const double start = (from[axis] - plane) * sign, end = (to[axis] - plane) * sign;
            if (start >= 0) kept[kept_count++] = from;
            if ((start < 0 && end > 0) || (start > 0 && end < 0))
                kept[kept_count++] = from + (to - from) * (start / (start - end));
        }
        for (count_ = 0; count_ < kept_count; ++count_) vertices_[count_] = kept[count_];
    }

    DVec3 vertices_[capacity];
    int count_ = 3;
};

/// How many triangles have each priority, in classes of a sixteenth of an octave from the top.
struct Census {
    static constexpr int classes = 512, shift = 19;
    static constexpr float top = 2;

    std::uint32_t counts[classes];

    GRIDLIGHT_INLINE static int class_of(float priority) {
        return scalar::lesser((scalar::signed_bits_of(top) - scalar::signed_bits_of(priority)) >> shift, classes - 1);
    }
    GRIDLIGHT_INLINE static float priority_of(int number) {
        return scalar::float_with_bits(scalar::signed_bits_of(top) - (number << shift));
    }
};

struct Splitting {
    MeshArrays mesh;
    MortonGrid grid;
    const Bounded* whole;
    std::uint32_t* numbers;  ///< For each triangle: its class, then its count of parts, and then its first part.
};

struct RateTriangles : Splitting {
    Census* census;

    /// The area that its box could lose, weighted by how high in the tree its best plane lies.
    GRIDLIGHT_INLINE float priority_of(std::int64_t triangle) const {
        const Box box = whole[triangle].box();
        const Plane plane(grid, box);
        if (plane.coarseness == 0) return 0;
        const auto [a, b, c] = mesh.corners(triangle);
        const Vec3 shadows = magnitudes(glm::cross((b - a) * grid.per_unit, (c - a) * grid.per_unit));
        const Ruler ruler{grid.per_unit};
        const float area = ruler.bare_area(box), least_area = (shadows.x + shadows.y + shadows.z) / 2;
        // Half of a ground or a backdrop sits beside the root, and its parts would only push the rest down.
        constexpr float ground_area = 0.25F, half_a_rectangle = 2.02F;
        if (area > ground_area && area < half_a_rectangle * least_area) return 0;
        constexpr float area_power = 0.4F, height_power = 1.0F / 3;
        return powf(scalar::greater(ruler.area(box) - least_area, 0.0F), area_power) *
               exp2f(height_power * static_cast<float>(plane.coarseness - MortonGrid::bits));
    }

    GRIDLIGHT_HD void operator()(const Tile& tile, Census& own) const {
        const Tile each_class{{}, {Census::classes}};
        each_class.each([&](Index at) { own.counts[at.x] = 0; });
        tile.each([&](Index at) {
            numbers[at.x] = Census::class_of(priority_of(at.x));
            atomic_add(own.counts[numbers[at.x]], 1U);
        });
        each_class.each([&](Index at) {
            if (own.counts[at.x] != 0) atomic_add(census->counts[at.x], own.counts[at.x]);
        });
    }
};

GRIDLIGHT_INLINE std::uint32_t splits_for(int priority_class, float scale) {
    constexpr float most_splits = 1 << 16;
    return priority_class == Census::classes - 1
               ? 0
               : scalar::lesser(Census::priority_of(priority_class) * scale, most_splits);
}

std::int64_t total_splits(const Census& census, float scale) {
    std::int64_t total = 0;
    for (int number = 0; number < Census::classes; ++number)
        total += std::int64_t{census.counts[number]} * splits_for(number, scale);
    return total;
}

/// From a priority to a number of splits: the greatest that keeps to both limits.
float choose_scale(const Census& census, std::int32_t count, std::int64_t most_added) {
    int median = 0;
    for (std::int64_t above = census.counts[0]; 2 * above < count;) above += census.counts[++median];
    float scale = 1 / (least_standout * Census::priority_of(median));
    while (total_splits(census, scale) > most_added) scale *= 0.98F;
    return scale;
}

/// Finds one part of a triangle, by halving the triangle's parts until only that is left.
struct MakePart : Splitting {
    std::int32_t triangle_count;
    Bounded* parts;

    GRIDLIGHT_HD void operator()(Index at) const {
        const std::int32_t triangle = range_of(numbers, triangle_count, static_cast<std::uint32_t>(at.x));
        int part = static_cast<int>(at.x - numbers[triangle]),
            count = static_cast<int>(numbers[triangle + 1] - numbers[triangle]);
        Box box = whole[triangle].box();
        // The triangle test rounds vertices that may lie far outside a part.
        const float margin = greatest_of(box.sides()) * 0x1p-20F;
        while (count > 1) {
            const Plane plane(grid, box);
            if (plane.coarseness == 0) {
                if (part != 0) box = Box::empty();
                break;
            }
            Box halves[] = {box, box};
            halves[0].high[plane.axis] = halves[1].low[plane.axis] = plane.position;
            for (Box& half : halves) half = Polygon(mesh.corners(triangle), half).box(margin);
            const float lower = greatest_of(halves[0].sides()), upper = greatest_of(halves[1].sides());
            const int in_lower = scalar::lesser(
                scalar::greater(
                    scalar::round_to_int(scalar::saturate(lower / (lower + upper)) * static_cast<float>(count)), 1),
                count - 1);
            const bool is_lower = part < in_lower;
            box = halves[is_lower ? 0 : 1];
            part -= is_lower ? 0 : in_lower;
            count = is_lower ? in_lower : count - in_lower;
        }
        parts[at.x] = Bounded::leaf(box, triangle);
    }
};

}  // namespace

References split_large_triangles(Workshop& shop, const RayMesh& mesh, const References& whole,
                                 std::int64_t most_added) {
    constexpr Shape tile{4096};
    const Device& device = shop.device();
    const std::int32_t count = whole.count;
    const Splitting splitting{MeshArrays(mesh), MortonGrid(whole.bounds), whole.items,
                              shop.arena.take<std::uint32_t>(count + 1)};
    Census* found = shop.arena.take_one(Census{});
    for_each_tile<Census>(device, {count}, tile, RateTriangles{splitting, found});
    const Census census = shop.arena.read(found);
    const float scale = choose_scale(census, count, most_added);
    const auto part_count = static_cast<std::int32_t>(count + total_splits(census, scale));
    if (part_count == count) return whole;

    std::uint32_t* numbers = splitting.numbers;
    for_each(device, {count + 1},
             GRIDLIGHT_BODY(at, { numbers[at.x] = at.x < count ? 1 + splits_for(numbers[at.x], scale) : 0; }));
    shop.algorithms.exclusive_sum(std::span(numbers, count + 1));
    auto* parts = shop.arena.take<Bounded>(part_count);
    for_each(device, {part_count}, MakePart{splitting, count, parts});
    return {parts, part_count, whole.bounds};
}

}  // namespace gridlight::bvh
