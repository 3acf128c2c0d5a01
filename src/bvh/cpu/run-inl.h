// One thread's share of a batch. Included for each of Highway's instruction sets.

struct Stack {
    ChildGroup* top;

    void push(ChildGroup group) { *top++ = group; }
    ChildGroup pop() { return *--top; }
};

template <Levels TreeLevels, class Goal>
HWY_INLINE void run_walks(const TreeView& tree, RayBatch batch, std::uint32_t begin, std::uint32_t end, Goal goal,
                          AnyFilter filter) {
    Walk<BoxTest, Stack, TreeLevels> walk{};
    ChildGroup stack[max_stack_size];
    for (std::uint32_t ray = begin; ray < end; ++ray) {
        walk.start(tree, batch, ray, {stack}, goal);
        while (walk.has_node()) {
            walk.visit_node(walk.take_node(tree));
            while (walk.wants_item()) walk.visit_item(tree, batch, goal, filter);
        }
    }
}

template <class Goal>
HWY_INLINE void run(const TreeView& tree, RayBatch batch, std::uint32_t begin, std::uint32_t end, Goal goal,
                    AnyFilter filter) {
    if (tree.instances != nullptr) return run_walks<Levels::two>(tree, batch, begin, end, goal, filter);
    run_walks<Levels::one>(tree, batch, begin, end, goal, filter);
}

HWY_FLATTEN void run_closest(const TreeView& tree, RayBatch batch, std::uint32_t begin, std::uint32_t end,
                             ClosestHits goal, AnyFilter filter) {
    run(tree, batch, begin, end, goal, filter);
}

HWY_FLATTEN void run_any(const TreeView& tree, RayBatch batch, std::uint32_t begin, std::uint32_t end, AnyHits goal,
                         AnyFilter filter) {
    run(tree, batch, begin, end, goal, filter);
}

HWY_FLATTEN void run_every(const TreeView& tree, RayBatch batch, std::uint32_t begin, std::uint32_t end, EveryHit goal,
                           AnyFilter filter) {
    run(tree, batch, begin, end, goal, filter);
}
