// Sweeps the launch shapes of the kernels in a workload.
#include "gridlight/tune.h"

#include <algorithm>
#include <mutex>

#include "grid/device_state.h"
#include "grid/dispatch.h"
#include "grid/shapes.h"

namespace gridlight {
namespace {

/// Every shape is timed briefly; the leaders and the standard shape are then timed in turns, so that a change in the
/// clock rate or a lucky run does not pick the winner.
constexpr int gpu_heats = 3;
constexpr int cpu_heats = 1;
constexpr std::size_t finalists = 6;
constexpr int final_rounds = 9;

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

/// The median time of each shape, in the order given.
std::vector<Timing> race(const Device& device, const detail::Launch& launch, const std::vector<Shape>& shapes,
                         int rounds) {
    std::vector<std::vector<double>> times(shapes.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t index = 0; index < shapes.size(); ++index) {
            times[index].push_back(device.time([&] { detail::run_in_shape(device, launch, shapes[index]); }));
        }
    }
    std::vector<Timing> timings(shapes.size());
    for (std::size_t index = 0; index < shapes.size(); ++index) timings[index] = {shapes[index], median(times[index])};
    return timings;
}

Sweep sweep(const Device& device, const detail::Launch& launch) {
    const std::vector<Shape> shapes = candidate_shapes(device, launch.extent, launch.kernel);
    const Shape standard = shapes.front();
    detail::run_in_shape(device, launch, standard);  // Loads the code and warms the caches.
    std::vector<Timing> timings = race(device, launch, shapes, device.is_cuda() ? gpu_heats : cpu_heats);

    std::ranges::sort(timings.begin() + 1, timings.end(), {}, &Timing::milliseconds);
    std::vector<Shape> leaders(std::min(finalists, timings.size()));
    for (std::size_t index = 0; index < leaders.size(); ++index) leaders[index] = timings[index].block;
    std::ranges::copy(race(device, launch, leaders, final_rounds), timings.begin());

    const Timing standard_timing = timings.front();
    std::ranges::sort(timings, {}, &Timing::milliseconds);
    return {std::string(launch.options.name), launch.extent, standard_timing, std::move(timings)};
}

/// Runs `work` on a handle that shows its named launches to `observer`, one at a time. Copies of the handle may
/// outlive the call, inside buffers for instance; they are then ordinary handles.
void observe(const Device& device, const Workload& work, const detail::Observer& observer) {
    struct Watch {
        std::recursive_mutex mutex;
        const detail::Observer& observer;
    };
    const std::shared_ptr<Watch> watch(new Watch{{}, observer});
    work(detail::DeviceState::observed(
        device, [weak = std::weak_ptr(watch)](const Device& launcher, const detail::Launch& launch) {
            if (const std::shared_ptr<Watch> live = weak.lock()) {
                const std::scoped_lock lock(live->mutex);
                live->observer(launcher, launch);
            }
        }));
    device.synchronize();
}

}  // namespace

std::vector<Sweep> tune(const Device& device, const Workload& work, const WarningHandler& on_warning) {
    ShapeCache& cache = detail::DeviceState::of(device).shapes;
    std::vector<Sweep> sweeps;
    observe(device, work, [&](const Device& launcher, const detail::Launch& launch) {
        const auto is_same = [&](const Sweep& done) {
            return done.kernel == launch.options.name && size_class(done.extent) == size_class(launch.extent);
        };
        if (!launch.options.repeatable || launch.options.block || std::ranges::any_of(sweeps, is_same)) return;
        sweeps.push_back(sweep(launcher, launch));
        cache.remember(launch.options.name, launch.extent, sweeps.back().timings.front().block);
    });
    if (!cache.save() && on_warning) {
        on_warning(cache.file().string() + " cannot be written, so later runs will not use the tuned shapes");
    }
    return sweeps;
}

std::vector<NamedKernel> list_kernels(const Device& device, const Workload& work) {
    std::vector<NamedKernel> kernels;
    observe(device, work, [&](const Device&, const detail::Launch& launch) {
        if (std::ranges::find(kernels, launch.options.name, &NamedKernel::name) != kernels.end()) return;
        kernels.push_back({std::string(launch.options.name), launch.kernel});
    });
    return kernels;
}

}  // namespace gridlight
