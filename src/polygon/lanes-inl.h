// All of the polygons' lane code, as the two steps that a back end schedules.
#include "polygon/screen-inl.h"
#include "polygon/walk-inl.h"

#include "polygon/decide-inl.h"

/// Returns false if it leaves the answer to answer_by_edges().
template <class Question>
GRIDLIGHT_LANES bool answer_by_screen(const Job<Question>& job, std::int64_t index) {
    Query query;
    Findings found;
    const bool is_defined = job.read(index, query);
    if (is_defined && !screen(job.question, query, found)) return false;
    job.answers[index] = is_defined ? Question::answer(found) : Question::Answer::undefined;
    return true;
}

template <class Question>
GRIDLIGHT_LANES void answer_by_edges(const Job<Question>& job, std::int64_t index) {
    if (Query query; job.read(index, query)) job.answers[index] = Question::answer(decide(job.question, query));
}
