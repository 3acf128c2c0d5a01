// Compiles the fractals' lane code for each instruction set, and shares its tasks among the CPU's threads.
#include "fractal/kernels.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "fractal/cpu/tasks.h"
#include "grid/atomics.h"
#include "gridlight/detail/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fractal/cpu/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridlight::HWY_NAMESPACE {
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
#include "grid/lanes/one_lane-inl.h"
#else
#include "grid/lanes/simd-inl.h"

#include "grid/lanes/bits-inl.h"
#include "grid/lanes/doubles-inl.h"
#endif

using namespace fractal;
#include "fractal/lanes-inl.h"

#include "fractal/cpu/tasks-inl.h"

#include "fractal/cpu/long_runs-inl.h"

/// Highway dispatches functions and not templates, so it is given a table.
const cpu::Tasks* tasks() {
    static constexpr cpu::Tasks all{{judge_tiles, fill_tiles, run_long},
                                    {judge_tiles, fill_tiles, run_long},
                                    {judge_tiles, fill_tiles, run_long},
                                    {judge_tiles, fill_tiles, run_long},
                                    run_deep_patches,
                                    run_deep_patches,
                                    color_rows};
    return &all;
}
}  // namespace gridlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridlight {

HWY_EXPORT(tasks);

namespace fractal::cpu {
namespace {

template <class Task>
const Task& best_of() {
    return std::get<Task>(*HWY_DYNAMIC_DISPATCH(tasks)());
}

}  // namespace

template <class Job>
void iterate(const Device& device, const Job& job, const DirectWork& work) {
    const auto& direct = best_of<DirectTasks<Job>>();
    *work.counters = {};
    detail::split_among_threads(
        device, divide_up(work.tile_count, tiles_a_task), [&](std::int64_t begin, std::int64_t end) {
            direct.judge_tiles(job, work, begin * tiles_a_task, std::min<int>(end * tiles_a_task, work.tile_count));
        });
    detail::split_among_threads(device, work.tile_count, [&](std::int64_t begin, std::int64_t end) {
        direct.fill_tiles(job, work, begin, end);
    });
    if (work.counters->queued == 0) return;
    detail::split_among_threads(device, device.processors(),
                                [&](std::int64_t, std::int64_t) { direct.run_long(job, work); });
}

template <class Sample>
void iterate(const Device& device, const DeepJob<Sample>& job) {
    const auto run = best_of<DeepTask<Sample>>();
    const Extent patches = grid_of({job.window.width, job.window.rows}, {patch_width, patch_height});
    detail::split_among_threads(device, patches.count(),
                                [&](std::int64_t begin, std::int64_t end) { run(job, begin, end); });
}

void color(const Device& device, const ColorJob& job) {
    const auto run = best_of<ColorTask>();
    detail::split_among_threads(device, job.rows, [&](std::int64_t begin, std::int64_t end) { run(job, begin, end); });
}

template void iterate(const Device&, const DirectJob<float, std::uint32_t>&, const DirectWork&);
template void iterate(const Device&, const DirectJob<double, std::uint32_t>&, const DirectWork&);
template void iterate(const Device&, const DirectJob<float, Escape>&, const DirectWork&);
template void iterate(const Device&, const DirectJob<double, Escape>&, const DirectWork&);
template void iterate(const Device&, const DeepJob<std::uint32_t>&);
template void iterate(const Device&, const DeepJob<Escape>&);

}  // namespace fractal::cpu
}  // namespace gridlight
#endif
