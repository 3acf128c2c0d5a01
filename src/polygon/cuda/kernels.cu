// A GPU screens all queries, and then decides those that are left. In both kernels each lane of a warp owns a query,
// and the steps down their trees are shared among all lanes.
#include <algorithm>

#include "grid/shapes.h"
#include "polygon/cuda/warp_stack.cuh"
#include "polygon/job.h"
#include "polygon/locate.h"

namespace gridlight::polygon::cuda {
namespace {

#include "grid/lanes/one_lane-inl.h"
#include "polygon/screen-inl.h"
#include "polygon/tree_pair-inl.h"

constexpr int warps_a_block = 4, block_threads = warps_a_block * warp_size;
/// In place of an answer, between the two kernels.
template <class Question>
constexpr typename Question::Answer unanswered{254};

/// The findings of each lane's query, to which any lane may add.
struct SharedFindings {
    unsigned bits[warp_size];

    __device__ void start(Findings own) { bits[lane_index()] = own.bits; }
    __device__ void add(int owner, Findings more) { atomicOr(&bits[owner], more.bits); }
    __device__ Findings of(int owner) const { return {bits[owner]}; }
};

struct alignas(2) ProbeTask {
    std::uint8_t owner, node;
};

struct ScreenMemory {
    SharedFindings found;
    /// The finest nodes are taken first, so there are never more than two rounds' children and a round.
    ProbeTask tasks[(2 * fan_out + 1) * warp_size];
};

template <class Question>
__global__ void __launch_bounds__(block_threads) screen(const __grid_constant__ Job<Question> job) {
    __shared__ ScreenMemory memories[warps_a_block];
    ScreenMemory& memory = memories[warp_in_block()];
    const std::int64_t index = std::int64_t{blockIdx.x} * block_threads + threadIdx.x;
    const bool exists = index < std::ssize(job.answers);
    Query query;
    Survey survey{};
    const bool is_defined = exists && job.read(index, query);
    Sight sight = is_defined && survey.lay(query, job.question.reach) ? survey.look_up(0) : Sight{{Findings::doubt}, 0};
    memory.found.start(sight.found);

    WarpStack stack(memory.tasks);
    ProbeTask task{static_cast<std::uint8_t>(lane_index()), 0};
    while (true) {
        __syncwarp();
        stack.push(Question::is_settled(memory.found.of(task.owner)) ? 0 : sight.children, [&](int child) {
            return ProbeTask{task.owner, static_cast<std::uint8_t>(first_child(task.node) + child)};
        });
        if (stack.size() == 0) break;
        const bool has_task = stack.pop(task);
        const Survey owners = from_lane(survey, task.owner);
        sight = has_task ? owners.look_up(task.node) : Sight{};
        memory.found.add(task.owner, sight.found);
    }

    Findings found = memory.found.of(lane_index());
    if (!exists) return;
    job.answers[index] = !is_defined                        ? Question::Answer::undefined
                         : conclude<Question>(query, found) ? Question::answer(found)
                                                            : unanswered<Question>;
}

/// The vertices of a polygon are few enough for its nodes' numbers to fit.
struct alignas(8) PairTask {
    unsigned owner : 5, first : 27;
    int second;

    __device__ static PairTask of(unsigned owner, NodePair nodes) {
        return {owner, static_cast<unsigned>(nodes.first), nodes.second};
    }
    __device__ NodePair nodes() const { return {static_cast<int>(first), second}; }
};

struct DecideMemory {
    static constexpr int most_pairs = 448;

    SharedFindings found;
    std::int64_t waiting[2 * warp_size];
    PairTask pairs[most_pairs], edges[(fan_out + 1) * warp_size];
};

/// Returns what the pairs of edges show for this lane's query.
template <class Question>
__device__ __forceinline__ Findings share_edges(const Question& question, const Query& own, bool has_query,
                                                DecideMemory& memory) {
    // One lane alone needs this much room to go down both trees.
    constexpr int growth = fan_out - 1, reserve = 2 * max_tree_height * growth;
    WarpStack pairs(memory.pairs), edges(memory.edges);
    memory.found.start({});
    pairs.push(has_query ? 1 : 0, [](int) { return PairTask::of(lane_index(), {0, 0}); });
    while (pairs.size() + edges.size() > 0) {
        const bool takes_edges = edges.size() >= warp_size || pairs.size() == 0;
        const int room = (DecideMemory::most_pairs - reserve - pairs.size()) / growth;
        PairTask task{};
        const bool has_task = takes_edges ? edges.pop(task) : pairs.pop(task, max(1, min(room, warp_size)));
        const bool is_wanted = has_task && !Question::is_settled(memory.found.of(task.owner));
        const Query query{{from_lane(own.a.polygon, task.owner)}, from_lane(own.b, task.owner)};
        __syncwarp();
        Fork fork{};
        bool are_edges = false;
        if (is_wanted) {
            const TreePair trees(question, query);
            if (takes_edges) {
                const NodePair pair = trees.items(task.nodes());
                memory.found.add(task.owner, question.of_edges(query, pair.first, pair.second));
            } else {
                fork = trees.open(task.nodes());
                are_edges = trees.are_items(fork.pair(0));
            }
        }
        const auto task_for = [&](int child) { return PairTask::of(task.owner, fork.pair(child)); };
        pairs.push(are_edges ? 0 : fork.children, task_for);
        edges.push(are_edges ? fork.children : 0, task_for);
    }
    return memory.found.of(lane_index());
}

/// With 3, no register spills, but batches with many contacts take 15% longer.
constexpr int decide_blocks_a_processor = 4;

/// Warps take runs of answers by turns, so that clusters of hard queries are spread among them.
template <class Question>
__global__ void __launch_bounds__(block_threads, decide_blocks_a_processor)
    decide(const __grid_constant__ Job<Question> job, int run) {
    __shared__ DecideMemory memories[warps_a_block];
    DecideMemory& memory = memories[warp_in_block()];
    WarpStack waiting(memory.waiting);
    const std::int64_t count = std::ssize(job.answers), stride = std::int64_t{run} * gridDim.x * warps_a_block;
    std::int64_t first = std::int64_t{run} * (warp_in_block() * gridDim.x + blockIdx.x);
    while (true) {
        for (; first < count && waiting.size() < warp_size; first += stride) {
            const std::int64_t index = first + lane_index();
            const bool is_left = lane_index() < run && index < count && job.answers[index] == unanswered<Question>;
            waiting.push(is_left ? 1 : 0, [&](int) { return index; });
        }
        if (waiting.size() == 0) return;
        std::int64_t index = 0;
        Query query{};
        const bool has_query = waiting.pop(index) && job.read(index, query);
        const Findings found = share_edges(job.question, query, has_query, memory);
        if (has_query) job.answers[index] = answer_after_edges<Question>(query, found);
    }
}

template <class... Parameters, class... Arguments>
void launch(const Device& device, void (*kernel)(Parameters...), std::int64_t blocks, const Arguments&... arguments) {
    const auto run = [&](Shape) { kernel<<<blocks, block_threads, 0, device.stream()>>>(arguments...); };
    const Kernel described{.function = reinterpret_cast<const void*>(kernel), .schedules_itself = true};
    detail::dispatch(device, {described, {blocks * block_threads}, {.block = Shape{block_threads}}, run});
}

}  // namespace

template <class Question>
void run(const Device& device, const Job<Question>& job) {
    const std::int64_t count = std::ssize(job.answers);
    launch(device, screen<Question>, divide_up(count, block_threads), job);
    const std::int64_t blocks = std::min<std::int64_t>(count, decide_blocks_a_processor * device.processors());
    const auto run = static_cast<int>(std::min<std::int64_t>(divide_up(count, blocks * warps_a_block), warp_size));
    launch(device, decide<Question>, blocks, job, run);
}

template void run(const Device&, const Job<Relating>&);
template void run(const Device&, const Job<Clearing>&);

}  // namespace gridlight::polygon::cuda
