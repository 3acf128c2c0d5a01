// The nearest point of the triangles: a search that opens the nearest box first. It computes in double precision, so
// that squares keep their range and thin triangles their shape.
#include <glm/geometric.hpp>

#include "bvh/goals.h"
#include "bvh/queries.h"
#include "bvh/walk.h"
#include "gridlight/for_each.h"

namespace gridlight::bvh {
namespace {

/// A point of a triangle, from the point that is asked about.
struct Foot {
    DVec3 offset;
    glm::dvec2 barycentrics;

    GRIDLIGHT_INLINE double squared_distance() const { return glm::dot(offset, offset); }
};

/// Its offset is the same for both triangles that share the edge, so that they tie.
GRIDLIGHT_INLINE Foot foot_on_edge(const Foot& one, const Foot& other) {
    const DVec3 change = other.offset - one.offset;
    const bool is_ordered = change.x != 0 ? change.x > 0 : change.y != 0 ? change.y > 0 : change.z > 0;
    const Foot from = is_ordered ? one : other, to = is_ordered ? other : one;
    const DVec3 along = to.offset - from.offset;
    const double reach = -glm::dot(from.offset, along), squared_length = glm::dot(along, along);
    if (!(reach > 0)) return from;
    if (reach >= squared_length) return to;
    const double share = reach / squared_length;
    return {from.offset + along * share, from.barycentrics + (to.barycentrics - from.barycentrics) * share};
}

GRIDLIGHT_INLINE Foot foot_on_triangle(DVec3 a, DVec3 b, DVec3 c) {
    const DVec3 normal = glm::cross(b - a, c - a);
    const double of_a = glm::dot(glm::cross(b, c - b), normal), of_b = glm::dot(glm::cross(c, a - c), normal),
                 of_c = glm::dot(glm::cross(a, b - a), normal);
    if (of_a > 0 && of_b > 0 && of_c > 0) {
        const glm::dvec2 weights = glm::dvec2(of_b, of_c) / (of_a + of_b + of_c);
        return {a + (b - a) * weights.x + (c - a) * weights.y, weights};
    }
    // The nearest point is on an edge that the point lies outside of.
    const Foot at_a{a, {0, 0}}, at_b{b, {1, 0}}, at_c{c, {0, 1}};
    const Foot first = of_a <= 0 ? foot_on_edge(at_b, at_c) : foot_on_edge(at_c, at_a);
    const Foot second = of_c <= 0 ? foot_on_edge(at_a, at_b) : foot_on_edge(at_c, at_a);
    const Foot nearer = second.squared_distance() < first.squared_distance() ? second : first;
    if (of_a > 0 || of_b > 0 || of_c > 0) return nearer;
    const Foot third = foot_on_edge(at_c, at_a);  // The triangle has no area.
    return third.squared_distance() < nearer.squared_distance() ? third : nearer;
}

class Search {
public:
    GRIDLIGHT_INLINE Search(Vec3 point, float max_distance)
        : point_(point), least_(static_cast<double>(max_distance) * max_distance), reach_(max_distance) {}

    GRIDLIGHT_INLINE void in_scene(const TreeView& tree) {
        if (tree.instances == nullptr) {
            return descend(tree.top.nodes, point_, DVec3(1), [&](std::uint32_t item) {
                offer(fetch(tree.top.triangles[item]), 0, [&](Vec3 vertex) { return DVec3(vertex) - point_; });
            });
        }
        descend(tree.top.nodes, point_, DVec3(1), [&](std::uint32_t instance) {
            const PlacedMesh& placed = tree.instances[instance];
            const DVec3 from_origin = point_ - placed.origin;
            descend(placed.mesh.nodes, placed.from_world * from_origin, placed.least_scales, [&](std::uint32_t item) {
                offer(fetch(placed.mesh.triangles[item]), placed.instance,
                      [&](Vec3 vertex) { return placed.to_world * DVec3(vertex) - from_origin; });
            });
        });
    }

    GRIDLIGHT_INLINE ClosestPoint found() const {
        if (triangle_ < 0) return {Vec3(0), INFINITY, Vec2(0), -1, -1};
        return {point_ + foot_.offset, static_cast<float>(reach_), foot_.barycentrics, triangle_, instance_};
    }

private:
    /// A node, and its slots that are still to be opened.
    struct Visit {
        std::uint32_t node, slots;
    };

    /// The squared distance to each slot's box, in cells that count by weights of up to 1. Points that are too far for
    /// floats count as nearer.
    GRIDLIGHT_INLINE static void measure(const Node& node, DVec3 point, Vec3 weights, float (&squares)[width]) {
        for (float& square : squares) square = 0;
        GRIDLIGHT_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            const auto at = static_cast<float>(
                scalar::lesser(scalar::greater((point[axis] - node.origin[axis]) * node.per_cell, -0x1p60), 0x1p60));
            for (int slot = 0; slot < width; ++slot) {
                const Span span = node.spans[axis][slot];
                const float gap = scalar::greater(scalar::greater(span.low - at, at - span.high), 0.0F) * weights[axis];
                squares[slot] = fmaf(gap, gap, squares[slot]);
            }
        }
    }

    /// Calls `test(item)` for the items that may be nearest. The scales are as in PlacedMesh.
    template <class Test>
    GRIDLIGHT_INLINE void descend(const Node* nodes, DVec3 point, DVec3 scales, const Test& test) {
        const double scale = scalar::greater(scalar::greater(scales.x, scales.y), scales.z);
        const Vec3 weights(scales / scale);
        Visit stack[max_depth];
        int depth = 0;
        for (Visit visit{0, inner_bits};;) {
            const Node node = fetch(nodes[visit.node]);
            float squares[width];
            measure(node, point, weights, squares);
            visit.slots &= node.contents | node.contents >> width;
            const double cells_per_length = node.per_cell / scale * (1 + distance_error);
            std::uint32_t bit = 0;
            while ((bit = take_nearest(squares, reach_ * cells_per_length, visit.slots)) != 0 &&
                   (bit & node.contents) == 0) {
                for (ItemGroup items = ItemGroup::of(node, bit * every_byte & node.contents); items.pending != 0;)
                    test(items.take());
            }
            if (bit != 0) {
                if (visit.slots != 0) stack[depth++] = visit;
                visit = {node.first_child + rank_of(bit, node.contents), inner_bits};
            } else if (depth > 0) {
                visit = stack[--depth];
            } else {
                return;
            }
        }
    }

    /// Drops the slots that are out of reach, and takes the nearest of the rest. Returns its bit, or 0.
    GRIDLIGHT_INLINE static std::uint32_t take_nearest(const float (&squares)[width], double reach,
                                                       std::uint32_t& slots) {
        const auto limit = static_cast<float>(scalar::lesser(reach * reach, double{FLT_MAX}));
        float least = INFINITY;
        std::uint32_t nearest = 0;
        GRIDLIGHT_UNROLL
        for (int slot = 0; slot < width; ++slot) {
            slots &= ~(std::uint32_t{squares[slot] > limit} << slot);
            const bool is_nearer = (slots >> slot & 1) != 0 && squares[slot] < least;
            least = is_nearer ? squares[slot] : least;
            nearest = is_nearer ? 1U << slot : nearest;
        }
        slots ^= nearest;
        return nearest;
    }

    template <class FromPoint>
    GRIDLIGHT_INLINE void offer(const StoredTriangle& stored, std::int32_t instance, const FromPoint& from_point) {
        const Foot foot = foot_on_triangle(from_point(stored.a()), from_point(stored.b()), from_point(stored.c()));
        const double squared = foot.squared_distance();
        const std::int32_t triangle = stored.rows[0].triangle;
        if (!(squared < least_ || (squared == least_ && has_lower_id(instance, triangle, instance_, triangle_))))
            return;
        foot_ = foot;
        least_ = squared;
        reach_ = sqrt(squared);
        triangle_ = triangle;
        instance_ = instance;
    }

    DVec3 point_;
    double least_, reach_;  ///< The first is the square of the second.
    Foot foot_{};
    std::int32_t triangle_ = -1, instance_ = -1;
};

struct FindClosest {
    TreeView tree;
    const Vec3* points;
    ClosestPoint* closest;
    float max_distance;

    GRIDLIGHT_HD void operator()(Index at) const {
        const Vec3 point = points[at.x];
        Search search(point, max_distance);
        if (is_in_range(point)) search.in_scene(tree);
        closest[at.x] = search.found();
    }
};

}  // namespace

void Queries::closest_points(std::span<const Vec3> points, ClosestPoint* closest, float max_distance) const {
    for_each(device, {std::ssize(points)}, FindClosest{tree, points.data(), closest, max_distance});
}

}  // namespace gridlight::bvh
