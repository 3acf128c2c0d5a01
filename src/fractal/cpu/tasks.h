// What one instruction set can do, as ranges of work for one thread.
#pragma once

#include <tuple>

#include "fractal/direct.h"

namespace gridlight::fractal::cpu {

/// Tiles are judged a vector at a time, and no vector is longer than this.
constexpr int tiles_a_task = 16;

template <class Job>
struct DirectTasks {
    void (*judge_tiles)(const Job&, const DirectWork&, int begin, int end);
    void (*fill_tiles)(const Job&, const DirectWork&, int begin, int end);
    /// Returns when the queue is empty.
    void (*run_long)(const Job&, const DirectWork&);
};

template <class Sample>
using DeepTask = void (*)(const DeepJob<Sample>&, std::int64_t first_patch, std::int64_t end_patch);
using ColorTask = void (*)(const ColorJob&, int first_row, int end_row);

using Tasks = std::tuple<DirectTasks<DirectJob<float, std::uint32_t>>, DirectTasks<DirectJob<double, std::uint32_t>>,
                         DirectTasks<DirectJob<float, Escape>>, DirectTasks<DirectJob<double, Escape>>,
                         DeepTask<std::uint32_t>, DeepTask<Escape>, ColorTask>;

}  // namespace gridlight::fractal::cpu
