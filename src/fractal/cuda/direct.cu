// A GPU's kernels for direct iteration: a thread judges each tile, a warp fills it, and warps that stay for the whole
// queue do the long runs.
#include "fractal/kernels.h"
#include "fractal/lanes.h"
#include "grid/warp.cuh"
#include "gridlight/for_each.h"

namespace gridlight::fractal::cuda {
namespace {

using namespace gridlight::cuda;
using namespace scalar;
using namespace scalar::escape;

static_assert(tile_side == warp_size && tile_patches == warp_size && patch_pixels == warp_size);

template <class Job>
struct JudgeTile {
    Job job;
    DirectWork work;

    GRIDLIGHT_HD void operator()(Index at) const {
        const int tile = static_cast<int>(at.x);
        if (tile == 0) *work.counters = {};
        work.verdicts[tile] = verdict_on_tile(job, corner_of_tile(work, tile));
    }
};

/// Writes the settled patches, each of whose verdicts one lane has. Lanes write words of `Bytes`, which have to lie
/// whole within the rows.
template <int Bytes, class Sample>
__device__ void fill_patches(const Window<Sample>& window, Two<int> corner, int verdict) {
    constexpr int word_samples = Bytes / sizeof(Sample), row_lanes = tile_side / word_samples;
    struct alignas(Bytes) Word {
        Sample samples[word_samples];
    };
    const int column = lane_index() % row_lanes * word_samples, first_row = lane_index() / row_lanes;
    const int rows = corner.x + column < window.width ? window.rows - corner.y - first_row : 0;
    Sample* at = window.samples + std::int64_t{corner.y + first_row} * window.width + corner.x + column;
#pragma unroll
    for (int row = 0; row < tile_side; row += word_samples, at += word_samples * window.width) {
        const int count = __shfl_sync(all_lanes, verdict, row / patch_height * patches_across + column / patch_width);
        Word word;
        for (Sample& sample : word.samples) sample = {static_cast<std::uint32_t>(count)};
        if (count >= 0 && row < rows) *reinterpret_cast<Word*>(at) = word;
    }
}

template <class Sample>
__device__ void fill_patches(const Window<Sample>& window, Two<int> corner, int verdict) {
    constexpr int widest = 16;
    if (((reinterpret_cast<std::uintptr_t>(window.samples) | window.width * sizeof(Sample)) % widest) == 0) {
        fill_patches<widest>(window, corner, verdict);
    } else {
        fill_patches<sizeof(Sample)>(window, corner, verdict);
    }
}

/// Each lane has the mask of one patch's pixels that need long runs.
__device__ void enqueue(const DirectWork& work, Two<int> corner, unsigned pixels) {
    const int count = __reduce_add_sync(all_lanes, __popc(pixels));
    if (count == 0) return;
    int place = __shfl_sync(all_lanes, lane_index() == 0 ? atomicAdd(&work.counters->queued, count) : 0, 0);
    for (unsigned patches = __ballot_sync(all_lanes, pixels != 0); patches != 0; patches &= patches - 1) {
        const int patch = __ffs(patches) - 1;
        const unsigned mask = __shfl_sync(all_lanes, pixels, patch);
        if ((mask >> lane_index() & 1) != 0)
            work.queue[place + rank_in(mask)] =
                queue_entry(work, pixel_of_patch(corner_of_patch(corner, patch), lane_index()));
        place += __popc(mask);
    }
}

template <class Job, bool HasLongRuns>
__global__ void fill_tiles(const __grid_constant__ Job job, const __grid_constant__ DirectWork work) {
    const int column = blockIdx.x * (blockDim.x / warp_size) + warp_in_block();
    if (column >= work.tiles_across) return;
    const Two<int> corner{column * tile_side, static_cast<int>(blockIdx.y) * tile_side};
    const Two<int> own_corner = corner_of_patch(corner, lane_index());
    int verdict = work.verdicts[blockIdx.y * work.tiles_across + column];
    if (needs_patch_verdicts(job, verdict)) verdict = verdict_on_patch(job, own_corner);
    unsigned open = __ballot_sync(all_lanes, verdict < 0 && is_in(job.window, own_corner));
    if (open != all_lanes) fill_patches(job.window, corner, verdict);

    unsigned long_runs = 0;
    for (; open != 0; open &= open - 1) {
        const int patch = __ffs(open) - 1, safe_index = ~__shfl_sync(all_lanes, verdict, patch);
        const Two<Int> pixel[] = {pixel_of_patch(corner_of_patch(corner, patch), lane_index())};
        ShortRuns<Job, 1> run(job, pixel);
        Mask needs_long_run[] = {false};
        if constexpr (HasLongRuns) {
            run_unless_long(job, run, safe_index, needs_long_run);
            const unsigned mask = __ballot_sync(all_lanes, needs_long_run[0]);
            if (lane_index() == patch) long_runs = mask;
        } else {
            run.run_from_start(job, safe_index, job.window.limit);
        }
        deliver(job.window, is_in(job.window, pixel[0]) && !needs_long_run[0], pixel[0], run.sample(job, 0));
    }
    if constexpr (HasLongRuns) enqueue(work, corner, long_runs);
}

/// A warp's part of the queue.
class Supply {
public:
    /// Replaces each lane's negative entry while the queue lasts. All lanes call it.
    __device__ void serve(const DirectWork& work, int& entry) {
        for (unsigned idle; (idle = __ballot_sync(all_lanes, entry < 0)) != 0 && (next_ < end_ || take_part(work));) {
            const int place = next_ + rank_in(idle);
            const int offered = __shfl_sync(all_lanes, entry_, place);
            if (entry < 0 && place < end_) entry = offered;
            next_ += __popc(idle);
        }
    }

private:
    __device__ bool take_part(const DirectWork& work) {
        const int queued = work.counters->queued;
        if (end_ == queued) return false;
        next_ = __shfl_sync(all_lanes, lane_index() == 0 ? atomicAdd(&work.counters->taken, warp_size) : 0, 0);
        end_ = min(next_ + warp_size, queued);
        if (next_ + lane_index() < end_) entry_ = work.queue[next_ + lane_index()];
        return next_ < end_;
    }

    int next_ = 0, end_ = 0;
    int entry_ = -1;  ///< A part starts at a multiple of the warp's size, and each lane holds one entry.
};

/// Room for a warp's worth of replays, and for as many again that come with the last of them.
constexpr int replays_a_warp = 2 * warp_size;

template <class Job>
__global__ void run_long(const __grid_constant__ Job job, const __grid_constant__ DirectWork work) {
    extern __shared__ __align__(16) std::byte shared[];
    Replay<Job>* const replays = reinterpret_cast<Replay<Job>*>(shared) + warp_in_block() * replays_a_warp;
    int waiting = 0;
    const auto replay_last = [&](int count) {
        __syncwarp();
        waiting -= count;
        const Mask is_used[] = {lane_index() < count};
        const Replay<Job> own[] = {replays[waiting + min(lane_index(), count - 1)]};
        run_replays(job, work, own, is_used);
        __syncwarp();
    };

    Supply supply;
    LongRun<Job> run = LongRun<Job>::from(job, {0, 0});
    int entry = -1;
    for (;;) {
        const bool was_idle = entry < 0;
        supply.serve(work, entry);
        run.restart_where(was_idle, job, pixel_of_entry(work, entry));
        if (!__any_sync(all_lanes, entry >= 0)) break;

        Replay<Job> before;
        typename LongRun<Job>::Outcome outcome;
        do {
            before = {run.orbit.z, run.orbit.slope, run.index(job), entry};
#pragma unroll
            for (int step = 0; step < stride_steps; step += 2) run.orbit.step_twice();
            outcome = run.end_stride(job);
        } while (!__any_sync(all_lanes, outcome.is_over && entry >= 0));

        const bool ends = outcome.is_over && entry >= 0;
        const unsigned escaped = __ballot_sync(all_lanes, ends && outcome.has_escaped);
        if (ends && outcome.has_escaped) replays[waiting + rank_in(escaped)] = before;
        deliver(job.window, ends && !outcome.has_escaped, pixel_of_entry(work, entry), outcome.sample(job));
        if (ends) entry = -1;
        waiting += __popc(escaped);
        if (waiting >= warp_size) replay_last(warp_size);
    }
    if (waiting > 0) replay_last(waiting);
}

}  // namespace

template <class Job>
void iterate(const Device& device, const Job& job, const DirectWork& work, std::optional<Shape> block) {
    for_each(device, {work.tile_count}, JudgeTile<Job>{job, work});

    // A block's registers are held until its slowest warp ends, so blocks are small.
    constexpr Shape small_block{128};
    const Shape threads = block ? Shape{static_cast<int>(block->count())} : small_block;
    const auto fill_kernel = has_long_runs(job.window.limit) ? fill_tiles<Job, true> : fill_tiles<Job, false>;
    const auto fill = [&](Shape shape) {
        const dim3 grid(divide_up(work.tiles_across, shape.x / warp_size), work.tile_count / work.tiles_across);
        fill_kernel<<<grid, shape.x, 0, device.stream()>>>(job, work);
    };
    const Kernel filling{.function = reinterpret_cast<const void*>(fill_kernel), .schedules_itself = true};
    detail::dispatch(device, {filling, {std::int64_t{work.tile_count} * warp_size}, {.block = threads}, fill});
    if (!has_long_runs(job.window.limit)) return;

    // More warps than keep the arithmetic busy would only slow down the longest runs, with which the kernel ends.
    constexpr int warps_a_multiprocessor = 24;
    const Kernel running{.function = reinterpret_cast<const void*>(run_long<Job>),
                         .shared_bytes_per_warp = replays_a_warp * sizeof(Replay<Job>),
                         .schedules_itself = true};
    const auto run = [&](Shape shape) {
        const int warps = shape.x / warp_size;
        run_long<<<device.processors() * warps_a_multiprocessor / warps, shape.x, warps * running.shared_bytes_per_warp,
                   device.stream()>>>(job, work);
    };
    detail::dispatch(device,
                     {running, {std::int64_t{job.window.width} * job.window.rows}, {.block = small_block}, run});
}

template void iterate(const Device&, const DirectJob<float, std::uint32_t>&, const DirectWork&, std::optional<Shape>);
template void iterate(const Device&, const DirectJob<double, std::uint32_t>&, const DirectWork&, std::optional<Shape>);
template void iterate(const Device&, const DirectJob<float, Escape>&, const DirectWork&, std::optional<Shape>);
template void iterate(const Device&, const DirectJob<double, Escape>&, const DirectWork&, std::optional<Shape>);

}  // namespace gridlight::fractal::cuda
