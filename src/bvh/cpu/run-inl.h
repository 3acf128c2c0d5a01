// One thread's share of a batch. Included for each of Highway's instruction sets.
//
// A thread keeps many rays under way, and sorts them by their next step as a GPU's warp does. So it has no branch to
// guess between steps, the steps of different rays overlap in the processor, and nodes can be fetched ahead.

template <Levels TreeLevels, class Goal>
class Pool {
public:
    Pool(const TreeView& tree, RayBatch batch, Goal goal, cpu::AnyFilter filter)
        : beam_(tree, batch, goal, filter), tree_(tree), batch_(batch), goal_(goal), filter_(filter) {}

    HWY_FLATTEN void run(std::uint32_t next, std::uint32_t end) {
        Counts counts;
        for (Entry& entry : entries_) idle_[counts.idle++] = &entry;
        do {
            while (counts.idle > 0 && next < end) {
                if (allows_beams<TreeLevels, Goal> && next % beam_.size == 0 && end - next >= beam_.size &&
                    beam_.trace(next)) {
                    next += beam_.size;
                    continue;
                }
                Entry* entry = idle_[--counts.idle];
                entry->walk.start(tree_, batch_, next++, {entry->stack}, goal_);
                sort(entry, counts);
            }
            visit_nodes(counts);
            visit_items(counts);
        } while (counts.idle < size || next < end);
    }

private:
    static constexpr int size = 32;

    struct Entry {
        Walk<BoxTest, Stack, TreeLevels> walk;
        Stack::Entry stack[max_stack_size + 2];
    };

    struct Counts {
        std::size_t idle = 0, for_nodes = 0, for_items = 0;
    };

    /// Writes it to every list, and counts it in one.
    void sort(Entry* entry, Counts& counts) {
        const std::size_t wants_item = entry->walk.wants_item(), has_node = entry->walk.has_node();
        idle_[counts.idle] = for_nodes_[counts.for_nodes] = for_items_[counts.for_items] = entry;
        counts.for_items += wants_item;
        counts.for_nodes += has_node & ~wants_item;
        counts.idle += (has_node | wants_item) ^ 1;
    }

    void visit_nodes(Counts& counts) {
        const std::size_t count = std::exchange(counts.for_nodes, 0);
        const Node* nodes[size];
        for (std::size_t index = 0; index < count; ++index) {
            nodes[index] = &for_nodes_[index]->walk.take_node(tree_);
            hwy::Prefetch(nodes[index]);
            hwy::Prefetch(nodes[index]->spans[2]);
        }
        for (std::size_t index = 0; index < count; ++index) for_nodes_[index]->walk.visit_node(*nodes[index]);
        for (std::size_t index = 0; index < count; ++index) sort(for_nodes_[index], counts);
    }

    void visit_items(Counts& counts) {
        // What does not fill a vector waits, unless no other work is left.
        const std::size_t waiting = counts.for_nodes != 0 ? counts.for_items % lane_count : 0;
        const std::size_t end = std::exchange(counts.for_items, waiting);
        Entry* testing[size + lane_count];
        const StoredTriangle* triangles[size + lane_count];
        std::size_t count = 0;
        for (std::size_t index = waiting; index < end; ++index) {
            auto& walk = for_items_[index]->walk;
            if (!walk.is_at_triangle()) {
                walk.change_level(tree_, batch_);
                continue;
            }
            testing[count] = for_items_[index];
            triangles[count] = &walk.take_triangle(tree_);
            hwy::Prefetch(triangles[count]);
            hwy::Prefetch(&triangles[count++]->rows[2]);
        }
        for (std::size_t spare = count; spare % lane_count != 0; ++spare) {
            testing[spare] = testing[0];
            triangles[spare] = triangles[0];
        }
        for (std::size_t first = 0; first < count; first += lane_count)
            test_triangles(testing + first, triangles + first, count - first);
        for (std::size_t index = waiting; index < end; ++index) sort(for_items_[index], counts);
    }

    /// One triangle for each lane's ray, of which only so many count.
    void test_triangles(Entry* const* entries, const StoredTriangle* const* triangles, std::size_t count) {
        const auto row = [&](int axis) {
            return xyz(as_floats(
                gather_words([&](int lane) { return &entries[lane]->walk.shear().row(*triangles[lane], axis); })));
        };
        static_assert(offsetof(Shear, t_per_z) == 3 * sizeof(float) &&
                      offsetof(Shear, t_max) == offsetof(Shear, slope) + 3 * sizeof(float));
        const auto [x, y, z, t_per_z] =
            as_floats(gather_words([&](int lane) { return &entries[lane]->walk.shear().origin; }));
        const auto [slope_x, slope_y, axis_bits, t_max] =
            as_floats(gather_words([&](int lane) { return &entries[lane]->walk.shear().slope; }));
        const Encounter pair{row(0), row(1), row(2), {x, y, z}, {slope_x, slope_y}, t_per_z};
        const LaneTest lanes(pair);
        const std::uint32_t used = ~(~0ULL << std::min<std::size_t>(count, lane_count));
        lanes.for_each_candidate(lanes.near_lanes() & used, t_max, [&](int lane, const scalar::Estimate& estimate) {
            entries[lane]->walk.conclude(estimate, *triangles[lane], triangles[lane]->rows[0].triangle, goal_, filter_);
        });
    }

    Beam<Goal> beam_;
    const TreeView tree_;
    const RayBatch batch_;
    const Goal goal_;
    const cpu::AnyFilter filter_;
    Entry entries_[size];
    Entry *idle_[size + 1], *for_nodes_[size + 1], *for_items_[size + 1];
};

template <class Goal>
void run(const TreeView& tree, RayBatch batch, std::uint32_t begin, std::uint32_t end, Goal goal,
         cpu::AnyFilter filter) {
    if (tree.instances != nullptr) return Pool<Levels::two, Goal>(tree, batch, goal, filter).run(begin, end);
    Pool<Levels::one, Goal>(tree, batch, goal, filter).run(begin, end);
}

// Highway dispatches to functions that are not templates.
inline constexpr auto& run_closest = run<ClosestHits>;
inline constexpr auto& run_any = run<AnyHits>;
inline constexpr auto& run_every = run<EveryHit>;
