// A batch of queries, and what each back end does with it.
#pragma once

#include <tuple>

#include "polygon/questions.h"

namespace gridlight::polygon {

/// Past this, an offset takes any polygon out of reach of any other.
constexpr double far_offset = 16 * max_polygon_coordinate;

template <class Question>
struct Job {
    using Answer = typename Question::Answer;

    Question question;
    std::span<const Prepared> a, b;
    Placements placements;
    double resolution;  ///< 0 for none.
    std::span<Answer> answers;

    /// Returns false if the answer is undefined.
    GRIDLIGHT_INLINE bool read(std::int64_t index, Query& query) const {
        const PolygonPair pair = placements.pairs.empty() ? PolygonPair{0, 0} : placements.pairs[index];
        const DVec2 offset = placements.offsets.empty() ? DVec2(0, 0) : placements.offsets[index];
        const double degrees = placements.degrees.empty() ? 0 : placements.degrees[index];
        if (pair.a >= a.size() || pair.b >= b.size()) return false;
        if (!std::isfinite(offset.x) || !std::isfinite(offset.y) || !std::isfinite(degrees)) return false;
        query = {{&a[pair.a]},
                 {&b[pair.b], degrees == 0 ? Turn{} : turn_by(degrees), {shift(offset.x), shift(offset.y)}}};
        return true;
    }

private:
    GRIDLIGHT_INLINE double shift(double offset) const {
        const double steps = resolution == 0 ? offset : whole_steps(offset, resolution);
        return fabs(steps) < far_offset ? steps : far_offset;
    }
};

namespace cpu {
/// Answers the queries from one index up to another.
template <class Question>
using Task = void (*)(const Job<Question>&, std::int64_t, std::int64_t);
using Tasks = std::tuple<Task<Relating>, Task<Clearing>>;

template <class Question>
void run(const Device& device, const Job<Question>& job);
}  // namespace cpu

namespace cuda {
template <class Question>
void run(const Device& device, const Job<Question>& job);
}

}  // namespace gridlight::polygon
