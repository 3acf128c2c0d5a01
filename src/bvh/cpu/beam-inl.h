// A beam (see beam.h) on the CPU, with a ray in each lane. Included for each of Highway's instruction sets.

/// The least and the greatest of some values.
struct Interval {
    Float lows, highs;

    HWY_INLINE Interval() : lows(INFINITY), highs(-INFINITY) {}

    HWY_INLINE void include(Float values) {
        lows = lesser(lows, values);
        highs = greater(highs, values);
    }
    HWY_INLINE float low() const { return hn::GetLane(hn::MinOfLanes(FloatTag(), lows.raw)); }
    HWY_INLINE float high() const { return hn::GetLane(hn::MaxOfLanes(FloatTag(), highs.raw)); }
};

/// As BoxTest, for all the rays.
class BeamTest {
public:
    /// Directions are scaled as a Course's.
    HWY_INLINE void bound(int axis, const Interval& origins, const Interval& directions) {
        sides_[axis][0] = BeamSide::low(origins.high(), directions.high());
        sides_[axis][1] = BeamSide::high(origins.low(), directions.low());
    }

    HWY_INLINE std::uint32_t operator()(const Node& node, float near, float far) const {
        return boxes_met(node, near, far, [&](int axis, auto both, auto& enter, auto& leave) {
            const auto cross = [&](const BeamSide& side, auto cells) {
                const float start = side.start(node.origin[axis], node.per_cell);
                const auto distance = MulAdd(ConvertTo(Slots(), cells), Set(Slots(), side.rate), Set(Slots(), start));
                enter = Max(enter, Min(distance, Set(Slots(), side.role)));
                leave = Min(leave, Max(distance, Set(Slots(), side.role)));
            };
            cross(sides_[axis][0], And(both, Set(SlotWords(), 0xFF)));
            cross(sides_[axis][1], hn::ShiftRight<8>(both));
        });
    }

private:
    BeamSide sides_[3][2];
};

/// Its answers are those of single rays, and if it gives up, the rays can be started again.
template <class Goal>
class Beam {
public:
    static constexpr std::uint32_t size = 32;

    Beam(const TreeView& tree, RayBatch batch, Goal goal, cpu::AnyFilter filter)
        : tree_(tree.top), rays_(batch.rays), goal_(goal), filter_(filter) {}

    /// Traces the rays from `first` on, if they suit it. Each failure in a row doubles the rest before the next try.
    HWY_NOINLINE bool trace(std::uint32_t first) {
        constexpr int longest_rest = 64;
        if (resting_ > 0) {
            --resting_;
            return false;
        }
        if (!aim(first)) return false;
        const bool is_done = walk();
        next_rest_ = is_done ? next_rest_ / 2 : std::min(2 * next_rest_ + 1, longest_rest);
        resting_ = is_done ? 0 : next_rest_;
        return is_done;
    }

private:
    static constexpr int vector_count = size / lane_count;

    /// In the axes of the first ray's Shear.
    struct Rays {
        Float3 origin;
        Float2 slope;
        Float t_per_z, longest, t_min, t_max;
    };

    /// Returns whether all rays can hit something, and run mostly along one axis.
    HWY_INLINE bool aim(std::uint32_t first) {
        first_ = first;
        const Ray* rays = rays_ + first;
        shear_ = Shear::of(rays->origin, rays->direction, rays->t_max);
        const int axes[] = {Shear::after(shear_.axis), Shear::before(shear_.axis), shear_.axis};
        Interval origins[3], directions[3], nears;
        for (Rays& some : vectors_) {
            const auto turned = [&](const Vec3 Ray::* member) {
                const auto [x, y, z, t] = as_floats(gather_words([&](int lane) { return &(rays[lane].*member); }));
                const Float values[] = {x, y, z};
                return std::pair(Float3{values[axes[0]], values[axes[1]], values[axes[2]]}, t);
            };
            const auto [along, t_max] = turned(&Ray::direction);
            const Float longest = magnitude(along.z);
            if (any(!(magnitude(along.x) < longest && magnitude(along.y) < longest))) return false;
            const auto [origin, t_min] = turned(&Ray::origin);
            const Mask is_plain = t_min <= t_max && longest >= 1 / max_ray_coordinate &&
                                  longest + total_size(origin) <= max_ray_coordinate;
            if (any(!is_plain)) return false;

            const Float t_per_z = reciprocal(along.z);
            some = {origin, Float2{along.x, along.y} * t_per_z, t_per_z, longest, greater(t_min, 0.0F), t_max};
            const auto include = [](Interval* intervals, const Float3& values) {
                intervals[0].include(values.x);
                intervals[1].include(values.y);
                intervals[2].include(values.z);
            };
            include(origins, origin);
            include(directions, along * magnitude(t_per_z));
            nears.include(some.t_min * longest);
            rays += lane_count;
        }
        for (int axis = 0; axis < 3; ++axis) boxes_.bound(axes[axis], origins[axis], directions[axis]);
        near_ = nears.low() * Course::nearer;
        return true;
    }

    HWY_INLINE float far() const {
        Interval fars;
        for (const Rays& some : vectors_) fars.include(some.t_max * some.longest);
        return fars.high() * Course::further;
    }

    HWY_INLINE bool walk() {
        // That many nodes take about as long as the rays do one by one.
        constexpr int most_steps = 256, steps_per_triangle = 2;
        for (std::uint32_t ray = first_; ray < first_ + size; ++ray) goal_.start(ray);
        unfinished_ = ~0U;
        const SlotOrder order = SlotOrder::along(rays_[first_].direction);
        Stack::Entry entries[max_stack_size + 2];
        Stack stack{entries};
        stack.push({0, 0});
        float reach = far();
        int steps = 0;
        for (ChildGroup children = ChildGroup::root(); !children.is_empty() && unfinished_ != 0;) {
            if (++steps > most_steps) return false;
            const Node& node = tree_.nodes[children.take(order)];
            const std::uint32_t met = boxes_(node, near_, reach);
            children = stack.first_of(ChildGroup::of(node, met), children);
            for (ItemGroup items = ItemGroup::of(node, met); items.pending != 0 && unfinished_ != 0;
                 steps += steps_per_triangle) {
                if (test(tree_.triangles[items.take()])) reach = far();
            }
        }
        return true;
    }

    /// Returns whether a ray may have been shortened.
    HWY_INLINE bool test(const StoredTriangle& stored) {
        const auto row = [&](int axis) {
            const Row& own = shear_.row(stored, axis);
            return Float3{own.a, own.b, own.c};
        };
        const Float3 x = row(0), y = row(1), z = row(2);
        bool is_near = false;
        for (int vector = 0; vector < vector_count; ++vector) {
            Rays& some = vectors_[vector];
            const Encounter pair{x, y, z, some.origin, some.slope, some.t_per_z};
            const LaneTest lanes(pair);
            const std::uint32_t near = lanes.near_lanes() & unfinished_ >> vector * lane_count;
            if (near == 0) continue;
            is_near = true;
            lanes.for_each_candidate(near, some.t_max, [&](int lane, const scalar::Estimate& estimate) {
                const std::uint32_t ray = vector * lane_count + lane;
                const Crossing crossing =
                    estimate.is_sure ? Crossing::of(estimate) : cross(rays_[first_ + ray], stored);
                auto t_max = lane_of<float>(some.t_max, lane);
                if (offer(crossing.candidate(first_ + ray, stored.rows[0].triangle, 0),
                          lane_of<float>(some.t_min, lane), t_max, goal_, filter_)) {
                    unfinished_ ^= 1U << ray;
                    t_max = 0;
                }
                set_lane(some.t_max, lane, t_max);
            });
        }
        return is_near;
    }

    HWY_NOINLINE static Crossing cross(const Ray& ray, const StoredTriangle& stored) {
        std::int32_t triangle = 0;
        return cross_precisely(Shear::of(ray.origin, ray.direction, ray.t_max).meet(stored, triangle));
    }

    Rays vectors_[vector_count];
    const MeshTree tree_;
    const Ray* const rays_;
    const Goal goal_;
    const cpu::AnyFilter filter_;
    int resting_ = 0, next_rest_ = 0;  ///< In beams.

    std::uint32_t first_;
    std::uint32_t unfinished_;  ///< A bit for each ray.
    Shear shear_;
    BeamTest boxes_;
    float near_;
};
