// Running independent jobs, such as decoding one image each, on all cores.
#pragma once

#include <cstddef>
#include <functional>

namespace gridlight::io {

/// Calls `job` for each index below `count`. If some throw, the caller gets the exception of the lowest index, so
/// that a message does not depend on the schedule.
void run_jobs(std::size_t count, const std::function<void(std::size_t)>& job);

}  // namespace gridlight::io
