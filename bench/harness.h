// How a row is registered and timed.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "gridlight/device.h"

namespace gridlight::bench {

struct Result {
    double milliseconds = 0;
    std::map<std::string, double> counters;
    std::string note;
};

/// Adds the row "cpu/NAME" or "cuda/NAME". If `measure` throws, the row shows the message and the run fails.
void add_row(const Device& device, const std::string& name, std::function<Result()> measure);

/// A row that cannot run here throws this. It shows the reason, and the run goes on.
struct Unavailable : Error {
    using Error::Error;
};

/// The median of what `time_once` returns, after a warm-up, over as many runs as fit in about a quarter of a second.
double median_milliseconds(const std::function<double()>& time_once);

/// By the device's own clock.
inline double median_milliseconds(const Device& device, const std::function<void()>& work) {
    return median_milliseconds([&] { return device.time(work); });
}

/// By the wall clock.
inline double wall_milliseconds(const std::function<void()>& work) {
    return median_milliseconds(Device::cpu(), work);
}

/// On the CPU, one core of it.
inline Device timed_device(const Device& device) {
    return device.is_cuda() ? device : Device::cpu(1);
}

void add_raster_rows(const Device& device);
void add_ray_rows(const Device& device);
void add_render_rows(const Device& device);
void add_trace_rows(const Device& device);
void add_fractal_rows(const Device& device);
void add_relate_rows(const Device& device);
void add_file_rows(const Device& device);
void add_launch_rows(const Device& device);
void add_lesson_rows(const Device& device);

}  // namespace gridlight::bench
