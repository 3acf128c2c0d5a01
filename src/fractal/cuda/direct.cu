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
        const Two<Int> corner{tile % work.tiles_across * tile_side, tile / work.tiles_across * tile_side};
        work.verdicts[tile] = verdict_on(job, corner, tile_side, tile_side);
    }
};

/// Writes the settled patches a row of the tile at a time. Each lane has the verdict of one.
template <class Sample>
__device__ void fill_patches(const Window<Sample>& window, Two<int> corner, int verdict) {
    const int column = corner.x + lane_index();
    const int rows = column < window.width ? window.rows - corner.y : 0;
    Sample* at = window.samples + std::int64_t{corner.y} * window.width + column;
#pragma unroll
    for (int top = 0; top < tile_side; top += patch_height) {
        const int count =
            __shfl_sync(all_lanes, verdict, top / patch_height * patches_across + lane_index() / patch_width);
#pragma unroll
        for (int row = top; row < top + patch_height; ++row, at += window.width) {
            if (count >= 0 && row < rows) *at = Sample{static_cast<std::uint32_t>(count)};
        }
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

template <class Job>
__global__ void fill_tiles(const __grid_constant__ Job job, const __grid_constant__ DirectWork work) {
    const int tile = blockIdx.x * (blockDim.x / warp_size) + warp_in_block();
    if (tile >= work.tile_count) return;
    const Two<int> corner{tile % work.tiles_across * tile_side, tile / work.tiles_across * tile_side};
    const Two<int> own_corner = corner_of_patch(corner, lane_index());
    int verdict = work.verdicts[tile];
    if (needs_patch_verdicts(job, verdict)) verdict = verdict_on(job, own_corner, patch_width, patch_height);
    unsigned open = __ballot_sync(all_lanes, verdict < 0 && is_in(job.window, own_corner));
    if (open != all_lanes) fill_patches(job.window, corner, verdict);

    unsigned long_runs = 0;
    for (; open != 0; open &= open - 1) {
        const int patch = __ffs(open) - 1;
        const Two<Int> pixel[] = {pixel_of_patch(corner_of_patch(corner, patch), lane_index())};
        Mask needs_long_run[1];
        run_patch(job, pixel, ~__shfl_sync(all_lanes, verdict, patch), needs_long_run);
        const unsigned mask = __ballot_sync(all_lanes, needs_long_run[0]);
        if (lane_index() == patch) long_runs = mask;
    }
    if (has_long_runs(job.window.limit)) enqueue(work, corner, long_runs);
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

int tunable(const char* name, int value) {  // TEMP
    const char* text = getenv(name);
    return text ? atoi(text) : value;
}

}  // namespace

template <class Job>
void iterate(const Device& device, const Job& job, const DirectWork& work, std::optional<Shape> block) {
    for_each(device, {work.tile_count}, JudgeTile<Job>{job, work});

    // A block's registers are held until its slowest warp ends, so blocks are small.
    const Shape threads = block ? Shape{static_cast<int>(block->count())} : Shape{tunable("FILL", 64)};
    const auto fill = [&](Shape shape) {
        fill_tiles<<<divide_up(work.tile_count, shape.x / warp_size), shape.x, 0, device.stream()>>>(job, work);
    };
    const Kernel filling{.function = reinterpret_cast<const void*>(fill_tiles<Job>), .schedules_itself = true};
    detail::dispatch(device, {filling, {std::int64_t{work.tile_count} * warp_size}, {.block = threads}, fill});
    if (!has_long_runs(job.window.limit)) return;

    // More warps than keep the arithmetic busy would only slow down the longest runs, with which the kernel ends.
    const int warps_a_multiprocessor = tunable("WARPS", 24), long_threads = 128;
    const Kernel running{.function = reinterpret_cast<const void*>(run_long<Job>),
                         .shared_bytes_per_warp = replays_a_warp * sizeof(Replay<Job>),
                         .schedules_itself = true};
    const auto run = [&](Shape shape) {
        const int warps = shape.x / warp_size;
        run_long<<<device.processors() * warps_a_multiprocessor / warps, shape.x, warps * running.shared_bytes_per_warp,
                   device.stream()>>>(job, work);
    };
    detail::dispatch(
        device, {running, {std::int64_t{job.window.width} * job.window.rows}, {.block = Shape{long_threads}}, run});
}

template void iterate(const Device&, const DirectJob<float, std::uint32_t>&, const DirectWork&, std::optional<Shape>);
template void iterate(const Device&, const DirectJob<double, std::uint32_t>&, const DirectWork&, std::optional<Shape>);
template void iterate(const Device&, const DirectJob<float, Escape>&, const DirectWork&, std::optional<Shape>);
template void iterate(const Device&, const DirectJob<double, Escape>&, const DirectWork&, std::optional<Shape>);

}  // namespace gridlight::fractal::cuda
