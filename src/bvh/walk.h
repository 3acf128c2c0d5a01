// One ray's way through a tree, in steps that a back end schedules as it likes.
#pragma once

#include "bvh/batch.h"
#include "bvh/precise_test.h"
#include "gridlight/ray_scene.h"

namespace gridlight::bvh {

/// A ray as box tests take it.
struct Course {
    Vec3 origin;
    Vec3 direction;  ///< Scaled so that its largest coordinate is 1.
    float scale;     ///< From a t to a distance in those directions.
    float t_min, t_max;

    GRIDLIGHT_INLINE static Course of(Vec3 origin, Vec3 direction, float t_min, const Shear& shear) {
        return {origin, direction * fabsf(shear.t_per_z), greatest_of(magnitudes(direction)), t_min, shear.t_max};
    }

    GRIDLIGHT_INLINE bool can_hit() const {
        const bool is_number = fabsf(direction.x + direction.y + direction.z) < 4;
        return is_number & (scale >= 1 / max_ray_coordinate) & (scale <= max_ray_coordinate) & is_in_range(origin);
    }

    // The range is widened by the error of a hit, so that which one is found does not depend on the tree.
    static constexpr float nearer = 1 - 2 * t_tolerance, further = 1 + 2 * t_tolerance;
};

/// As a share of the distance, how far a box test and the triangle test may together misplace a ray along itself.
constexpr float distance_error = 0x1p-19F;

/// Boxes give up their children in the order of the ray's octant.
struct SlotOrder {
    GRIDLIGHT_INLINE static SlotOrder along(Vec3 direction) {
        const auto nearer = [](float along, std::uint32_t low) {
            return (low ^ scalar::signed_bits_of(along) >> 31) & inner_bits;
        };
        return {nearer(direction.x, 0x55), nearer(direction.y, 0x33), nearer(direction.z, 0x0F)};
    }

    /// The bit of the first slot among those in the lowest byte.
    GRIDLIGHT_INLINE std::uint32_t first_of(std::uint32_t slots) const {
        const auto prefer = [](std::uint32_t among, std::uint32_t nearer) {
            return (among & nearer) != 0 ? among & nearer : among;
        };
        return prefer(prefer(prefer(slots & inner_bits, z), y), x);
    }

    std::uint32_t x, y, z;  ///< The slots on each axis's nearer side.
};

/// The children of one node that are still to be visited. It is also the entry of a stack.
struct alignas(8) ChildGroup {
    std::uint32_t first;
    std::uint32_t bits;  ///< Their slots, and in the next byte those of all its inner children.

    GRIDLIGHT_INLINE static ChildGroup root() { return {0, 0x101}; }
    GRIDLIGHT_INLINE static ChildGroup of(const Node& node, std::uint32_t met) {
        return {node.first_child, (met & inner_bits) | node.contents << width};
    }

    GRIDLIGHT_INLINE bool is_empty() const { return (bits & inner_bits) == 0; }

    GRIDLIGHT_INLINE std::uint32_t take(const SlotOrder& order) {
        const std::uint32_t bit = order.first_of(bits);
        bits ^= bit;
        return first + rank_of(bit, bits >> width);
    }
};

/// Likewise for its items, by their bits in Node::contents.
struct ItemGroup {
    std::uint32_t first, present, pending;

    GRIDLIGHT_INLINE static ItemGroup of(const Node& node, std::uint32_t met) {
        return {node.first_item, node.contents & ~inner_bits, met & ~inner_bits};
    }

    GRIDLIGHT_INLINE std::uint32_t take() {
        const std::uint32_t bit = lowest_bit(pending);
        pending ^= bit;
        return first + rank_of(bit, present);
    }
};

/// Tells a goal of a hit that is within its ray's range and passes the filter. Returns whether the ray is finished.
template <class Goal, class Filter>
GRIDLIGHT_INLINE bool offer(Candidate&& candidate, float t_min, float& t_max, Goal& goal, const Filter& filter) {
    if (!(candidate.hit.t >= t_min && candidate.hit.t <= t_max)) return false;
    return filter(candidate) && candidate.hit.t <= t_max && goal.offer(candidate.ray, candidate.hit, t_max);
}

/// What a walk puts aside while it is in an instance.
constexpr int entries_for_instance = 3;
constexpr int max_stack_size = 2 * max_depth + entries_for_instance;

enum class Levels { one, two };

/// A BoxTest is made from a Course, and gives the bits of a node's contents whose boxes that may meet. A Stack refers
/// to memory for ChildGroups. It has push(), pop(), and first_of(a, b), which gives the first group that is not empty
/// among those two and its own, and keeps the rest. A goal (see goals.h) is told of hits.
///
/// An empty group lies under the entries of each tree, so that its walk ends without a test for an empty stack.
template <class BoxTest, class Stack, Levels TreeLevels>
class Walk {
public:
    GRIDLIGHT_INLINE bool wants_item() const {
        const bool has_no_node = children_.is_empty();
        return (items_.pending != 0) | (is_in_instance() & has_no_node);
    }
    /// Items come first.
    GRIDLIGHT_INLINE bool has_node() const { return !children_.is_empty(); }
    GRIDLIGHT_INLINE bool is_busy() const { return has_node() || wants_item(); }

    GRIDLIGHT_INLINE void stop() {
        children_.bits = items_.pending = 0;
        instance_ = -1;
    }

    template <class Goal>
    GRIDLIGHT_INLINE void start(const TreeView& tree, const RayBatch& batch, std::uint32_t index, Stack empty,
                                const Goal& goal) {
        const Ray ray = fetch(batch.rays[index]);
        goal.start(index);
        empty.push({0, 0});
        resume(tree, ray, index, ChildGroup::root(), empty);
    }

    /// Takes over a ray that has these children left to visit, and those on the stack.
    GRIDLIGHT_INLINE void resume(const TreeView& tree, const Ray& ray, std::uint32_t index, ChildGroup children,
                                 Stack stack) {
        stop();
        ray_ = index;
        stack_ = stack;
        mesh_ = tree.top;
        t_min_ = scalar::greater(ray.t_min, 0.0F);
        shear_.t_max = ray.t_max;
        if (aim(ray.origin, ray.direction) & (ray.t_min <= ray.t_max)) children_ = children;
    }

    /// Takes the next node off its group.
    GRIDLIGHT_INLINE const Node& take_node(const TreeView& tree) { return mesh(tree).nodes[children_.take(order_)]; }

    GRIDLIGHT_INLINE void visit_node(const Node& node) {
        const std::uint32_t met = boxes_(node);
        items_ = ItemGroup::of(node, met);
        children_ = stack_.first_of(ChildGroup::of(node, met), children_);
    }

    /// The other kind of item is an instance, or the way out of one.
    GRIDLIGHT_INLINE bool is_at_triangle() const {
        return TreeLevels == Levels::one || (is_in_instance() && items_.pending != 0);
    }

    template <class Goal, class Filter>
    GRIDLIGHT_INLINE void visit_item(const TreeView& tree, const RayBatch& batch, const Goal& goal,
                                     const Filter& filter) {
        if (!is_at_triangle()) return change_level(tree, batch);
        const StoredTriangle& stored = take_triangle(tree);
        shear_.if_near(stored, [&](const scalar::Estimate& estimate, std::int32_t triangle) {
            conclude(estimate, stored, triangle, goal, filter);
        });
    }

    // The parts of that step, for a back end that tests several triangles at once.

    GRIDLIGHT_INLINE const StoredTriangle& take_triangle(const TreeView& tree) {
        return mesh(tree).triangles[items_.take()];
    }
    GRIDLIGHT_INLINE const Shear& shear() const { return shear_; }

    template <class Goal, class Filter>
    GRIDLIGHT_INLINE void conclude(const scalar::Estimate& estimate, const StoredTriangle& stored,
                                   std::int32_t triangle, const Goal& goal, const Filter& filter) {
        if (estimate.is_sure) {
            report(Crossing::of(estimate), triangle, goal, filter);
        } else if (!estimate.is_behind) {
            // Through a copy, so that a GPU keeps the walk in registers everywhere else.
            Walk copy = *this;
            copy.test_precisely(stored, goal, filter);
            *this = copy;
        }
    }

    template <class Goal, class Filter>
    GRIDLIGHT_LANES_CALLED void test_precisely(const StoredTriangle& stored, const Goal& goal, const Filter& filter) {
        std::int32_t triangle = 0;
        const Crossing crossing = cross_precisely(shear_.meet(stored, triangle));
        report(crossing, triangle, goal, filter);
    }

    template <class Goal, class Filter>
    GRIDLIGHT_INLINE void report(const Crossing& crossing, std::int32_t triangle, const Goal& goal,
                                 const Filter& filter) {
        if (offer(crossing.candidate(ray_, triangle, TreeLevels == Levels::two ? instance_ : 0), t_min_, shear_.t_max,
                  goal, filter))
            return stop();
        boxes_.shorten(shear_.t_max);
    }

    /// Leaves the instance that is finished, if any. Then enters the next one of its group, or goes on in the world.
    GRIDLIGHT_INLINE void change_level(const TreeView& tree, const RayBatch& batch) {
        const Ray ray = fetch(batch.rays[ray_]);
        if (is_in_instance()) {
            const ChildGroup place = stack_.pop();
            items_ = {place.first, place.bits, stack_.pop().bits};
            children_ = stack_.pop();
            instance_ = -1;
            mesh_ = tree.top;
        }
        Vec3 origin = ray.origin, direction = ray.direction;
        if (items_.pending != 0) {
            const PlacedMesh& placed = tree.instances[items_.take()];
            stack_.push(children_);
            stack_.push({0, items_.pending});
            stack_.push({items_.first, items_.present});
            stack_.push({0, 0});
            children_ = ChildGroup::root();
            items_.pending = 0;
            mesh_ = placed.mesh;
            instance_ = placed.instance;
            origin = in_mesh(placed, DVec3(origin) - placed.origin);
            direction = in_mesh(placed, DVec3(direction));
        }
        if (has_node() && !aim(origin, direction)) children_ = stack_.pop();
    }

private:
    GRIDLIGHT_INLINE bool is_in_instance() const { return TreeLevels == Levels::two && instance_ >= 0; }
    GRIDLIGHT_INLINE MeshTree mesh(const TreeView& tree) const { return TreeLevels == Levels::two ? mesh_ : tree.top; }

    /// Returns whether the ray can hit anything.
    GRIDLIGHT_INLINE bool aim(Vec3 origin, Vec3 direction) {
        shear_ = Shear::of(origin, direction, shear_.t_max);
        const Course course = Course::of(origin, direction, t_min_, shear_);
        boxes_ = BoxTest(course);
        order_ = SlotOrder::along(direction);
        return course.can_hit();
    }

    /// What floats cannot hold becomes a ray that misses.
    GRIDLIGHT_INLINE static Vec3 in_mesh(const PlacedMesh& placed, DVec3 vector) {
        const glm::dmat3& axes = placed.from_world;
        const auto row = [&](int index) {
            return static_cast<float>(
                fma(axes[0][index], vector.x, fma(axes[1][index], vector.y, axes[2][index] * vector.z)));
        };
        return {row(0), row(1), row(2)};
    }

    BoxTest boxes_;
    SlotOrder order_;
    Shear shear_;
    float t_min_;
    ChildGroup children_;
    ItemGroup items_;
    std::uint32_t ray_;
    Stack stack_;

    // With two levels only.
    MeshTree mesh_;
    std::int32_t instance_;  ///< -1 in the world.
};

}  // namespace gridlight::bvh
