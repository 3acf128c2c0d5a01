// How many samples to take next: within a number and a time, and few enough to report progress and to stop soon.
#pragma once

#include <chrono>

#include "gridlight/path_tracer.h"

namespace gridlight::trace {

/// Throws if the samples, seconds, bounces or display are out of range.
void check(const TraceOptions& options);

class Budget {
public:
    /// The time counts from now, and is shared among the tiles.
    Budget(const TraceOptions& options, int tile_count);

    /// Calls `add_samples(count)`, which has to wait for its work, until the next tile has had its share. `batch`
    /// samples are as many as fill the device.
    void spend_on_tile(int batch, const std::function<void(int count)>& add_samples);

private:
    double elapsed() const;

    const TraceOptions& options_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    int tile_ = 0, tile_count_;
    bool is_stopped_ = false;
};

}  // namespace gridlight::trace
