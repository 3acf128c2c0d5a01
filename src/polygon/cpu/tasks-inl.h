// A CPU thread screens a batch of queries level by level, so that look-ups overlap and few branches are mispredicted.
// It then walks those that are left.

/// Goes through the pairs of edges depth first.
template <class Question>
typename Question::Answer answer_by_edges(const Question& question, const Query& query) {
    const TreePair trees(question, query);
    Findings found;
    Fork stack[2 * max_tree_height];
    stack[0] = trees.open({0, 0});
    for (int depth = stack[0].children != 0 ? 1 : 0; depth > 0 && !Question::is_settled(found);) {
        Fork& fork = stack[depth - 1];
        const NodePair nodes = fork.pair(first_lane(fork.children));
        fork.children &= fork.children - 1;
        depth -= int{fork.children == 0};
        if (trees.are_items(nodes)) {
            const NodePair edges = trees.items(nodes);
            found = found | question.of_edges(query, edges.first, edges.second);
        } else {
            stack[depth] = trees.open(nodes);
            depth += int{stack[depth].children != 0};
        }
    }
    return answer_after_edges<Question>(query, found);
}

template <class Question>
class Batch {
public:
    static constexpr int most_queries = 64;

    void answer(const Job<Question>& job, std::int64_t first, int count) {
        Visit* end = visits_;
        for (int slot = 0; slot < count; ++slot) {
            is_defined_[slot] = job.read(first + slot, queries_[slot]);
            const bool is_laid = is_defined_[slot] && surveys_[slot].lay(queries_[slot], job.question.reach);
            found_[slot] = Findings{Findings::doubt}.where(!is_laid);
            if (is_laid) *end++ = {static_cast<std::uint8_t>(slot), 0};
        }
        for (Visit* level = visits_; level != end;) level = std::exchange(end, look_up(level, end));
        for (int slot = 0; slot < count; ++slot) {
            job.answers[first + slot] = !is_defined_[slot] ? Question::Answer::undefined
                                        : conclude<Question>(queries_[slot], found_[slot])
                                            ? Question::answer(found_[slot])
                                            : answer_by_edges(job.question, queries_[slot]);
        }
    }

private:
    struct Visit {
        std::uint8_t slot, node, children;
    };

    /// Takes the visits of one level, and lists those of the next after them. Returns their end.
    Visit* look_up(Visit* begin, Visit* end) {
        for (Visit* visit = begin; visit != end; ++visit) {
            const Sight sight = surveys_[visit->slot].look_up(visit->node);
            found_[visit->slot] = found_[visit->slot] | sight.found;
            visit->children = static_cast<std::uint8_t>(sight.children);
        }
        Visit* open_end = begin;
        for (const Visit visit : std::span(begin, end)) {
            *open_end = visit;
            open_end += int{visit.children != 0} & int{!Question::is_settled(found_[visit.slot])};
        }
        for (const Visit visit : std::span(begin, open_end)) {
            GRIDLIGHT_UNROLL
            for (int child = 0; child < fan_out; ++child) {
                *end = {visit.slot, static_cast<std::uint8_t>(first_child(visit.node) + child)};
                end += visit.children >> child & 1;
            }
        }
        return end;
    }

    Query queries_[most_queries];
    Survey surveys_[most_queries];
    Findings found_[most_queries];
    bool is_defined_[most_queries];
    Visit visits_[most_queries * max_probe_nodes + 1];
};

template <class Question>
void answer_queries(const Job<Question>& shared, std::int64_t begin, std::int64_t end) {
    constexpr int step = Batch<Question>::most_queries;
    const Job<Question> job = shared;  // No answer's byte can alias a copy.
    Batch<Question> batch;
    for (; begin < end; begin += step)
        batch.answer(job, begin, static_cast<int>(std::min<std::int64_t>(step, end - begin)));
}
