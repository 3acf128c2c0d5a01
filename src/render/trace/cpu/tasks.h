// A wave's hits, in the order of their parts.
#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

#include "render/trace/wave.h"

namespace gridlight::trace::cpu {

struct alignas(FourWords) Task {
    std::int32_t index;  ///< In the queue.
    std::int32_t part;   ///< -1 for a miss.
    std::int32_t face;
    std::int32_t unused;
};

/// Returns one of the two arrays, with a task for each hit. A radix sort takes one pass for most scenes.
inline std::span<Task> list_by_part(const Wave& wave, std::span<Task> tasks, std::span<Task> spare) {
    constexpr int digit_bits = 6, digits = 1 << digit_bits;
    std::int64_t greatest_key = 0;
    for (std::int32_t index = 0; index < std::ssize(tasks); ++index) {
        const RayHit& hit = wave.queues.hits[index];
        const Owner owner = hit.triangle < 0 ? Owner{-1, 0} : wave.scene.owners.of(hit);
        tasks[index] = {index, owner.part, owner.face, 0};
        greatest_key = std::max<std::int64_t>(greatest_key, owner.part + 1);
    }
    for (int shift = 0; greatest_key >> shift != 0; shift += digit_bits) {
        const auto digit_of = [&](const Task& task) { return (task.part + 1) >> shift & (digits - 1); };
        std::array<int, digits> starts{};
        for (const Task& task : tasks) ++starts[digit_of(task)];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0);
        for (const Task& task : tasks) spare[starts[digit_of(task)]++] = task;
        std::swap(tasks, spare);
    }
    return tasks;
}

}  // namespace gridlight::trace::cpu
