// A GPU screens all queries, and then packs those that are left into whole warps.
#include <algorithm>

#include "grid/atomics.h"
#include "grid/shapes.h"
#include "gridlight/for_each.h"
#include "polygon/field.h"
#include "polygon/job.h"

namespace gridlight::polygon::cuda {
namespace {

#include "grid/lanes/one_lane-inl.h"
#include "polygon/lanes-inl.h"

/// In place of an answer, between the two kernels.
constexpr std::uint8_t unanswered = 254;

template <class Question>
struct Screen {
    Job<Question> job;

    GRIDLIGHT_HD void operator()(Index at) const {
        if (!answer_by_screen(job, at.x)) job.answers[at.x] = typename Question::Answer{unanswered};
    }
};

constexpr int max_tile_queries = 2048;

struct Queue {
    int count;
    std::uint16_t places[max_tile_queries];
};

template <class Question>
struct Decide {
    Job<Question> job;

    GRIDLIGHT_HD void operator()(const Tile& tile, Queue& queue) const {
        tile.once([&] { queue.count = 0; });
        tile.each([&](Index at) {
            if (job.answers[at.x] != typename Question::Answer{unanswered}) return;
            queue.places[atomic_add(queue.count, 1)] = static_cast<std::uint16_t>(at.x - tile.origin.x);
        });
        Tile{{}, {queue.count}}.each([&](Index at) { answer_by_edges(job, tile.origin.x + queue.places[at.x]); });
    }
};

}  // namespace

template <class Question>
void run(const Device& device, const Job<Question>& job) {
    constexpr int threads = 128, tiles_a_processor = 4;
    const std::int64_t count = std::ssize(job.answers);
    for_each(device, {count}, Screen<Question>{job});
    const std::int64_t share = divide_up(count, tiles_a_processor * device.processors());
    const Shape tile{static_cast<int>(std::clamp<std::int64_t>(share, 1, max_tile_queries))};
    for_each_tile<Queue>(device, {count}, tile, Decide<Question>{job}, {.block = Shape{threads}});
}

template void run(const Device&, const Job<Relating>&);
template void run(const Device&, const Job<Clearing>&);

}  // namespace gridlight::polygon::cuda
