// gridlight devices, plan and tune
#include <fmt/core.h>

#include <map>

#include "commands.h"
#include "gridlight/renderer.h"
#include "gridlight/tune.h"
#include "messages.h"

namespace gridlight::cli {
namespace {

constexpr const char* plan_columns = "{:<20}{:<13}{:<10}{:<17}{:>7}{:>11}{:>11}\n";

/// A kernel that shares out its work by itself has no grid over the extent.
void print_plan(std::string_view name, const Plan& planned, bool has_grid) {
    constexpr const char* sources[] = {"pinned", "tuned", "standard"};
    const auto cell = [](bool is_known, const std::string& text) { return is_known ? text : "-"; };
    const bool is_gpu_kernel = planned.registers > 0;
    fmt::print(plan_columns, name, to_string(planned.block) + " ", sources[static_cast<int>(planned.source)],
               cell(has_grid, to_string(planned.grid) + " "),
               cell(has_grid, fmt::format("{:.1f}%", 100 * planned.idle_share)),
               cell(is_gpu_kernel, std::to_string(planned.registers)),
               cell(is_gpu_kernel, fmt::format("{:.0f}%", 100 * planned.occupancy)));
}

/// One row for each block size, with its shapes from the fastest on.
void print_sweep(const Sweep& sweep) {
    constexpr int shapes_shown = 4;
    const auto describe = [](const Timing& timing) {
        return fmt::format("{:>9.4f} {:<9}", timing.milliseconds, to_string(timing.block));
    };
    std::map<std::int64_t, std::vector<Timing>> by_size;
    for (const Timing& timing : sweep.timings) by_size[timing.block.count()].push_back(timing);

    fmt::print("\n{} over {}\n  threads  milliseconds and shape: the fastest, and at the end the slowest\n",
               sweep.kernel, to_string(sweep.extent));
    for (auto& [threads, timings] : by_size) {
        if (timings.size() > shapes_shown) timings.erase(timings.begin() + shapes_shown - 1, timings.end() - 1);
        std::string row;
        for (const Timing& timing : timings) row += describe(timing);
        fmt::print("{:>9}{}\n", threads, row.substr(0, row.find_last_not_of(' ') + 1));
    }
}

void print_winners(const std::vector<Sweep>& sweeps) {
    constexpr const char* columns = "{:<20}{:<12}{:<11}{:>9}   {:<11}{:>9}\n";
    fmt::print("\n");
    fmt::print(columns, "kernel", "extent", "best", "ms", "standard", "ms");
    for (const Sweep& sweep : sweeps) {
        const Timing& best = sweep.timings.front();
        fmt::print(columns, sweep.kernel, to_string(sweep.extent), to_string(best.block),
                   fmt::format("{:.4f}", best.milliseconds), to_string(sweep.standard.block),
                   fmt::format("{:.4f}", sweep.standard.milliseconds));
    }
}

}  // namespace

void DevicesCommand::run() const {
    const std::vector<Device> devices = device == "auto" ? Device::all(warn) : std::vector{Device::named(device)};
    const std::string best = Device::best().id();
    for (const Device& listed : devices) {
        constexpr double gibibyte = 1 << 30;
        fmt::print("{:<8}{}, {} {}, {:.1f} GiB free{}\n", listed.id(), listed.name(), listed.processors(),
                   listed.is_cuda() ? "multiprocessors" : "threads",
                   static_cast<double>(listed.free_memory()) / gibibyte, listed.id() == best ? " (auto)" : "");
    }
}

void PlanCommand::run() const {
    const Device chosen = Device::named(device, warn);
    const Plan light = plan(chosen, extent, {.block = block});
    announce(chosen, device);
    fmt::print("{} is {} items\n\n", to_string(extent), extent.count());
    fmt::print(plan_columns, "kernel", "block", "choice", "grid", "idle", "registers", "occupancy");
    print_plan("any light kernel", light, true);
    for (const auto& [name, kernel] : list_kernels(chosen, rendering_workload({8, 8}))) {
        try {
            const Extent items = kernel.schedules_itself ? Extent{extent.count()} : extent;
            print_plan(name, plan(chosen, items, {name, block}, kernel), !kernel.schedules_itself);
        } catch (const Error& refusal) {
            fmt::print("{:<20}{}\n", name, refusal.what());
        }
    }
}

void TuneCommand::run() const {
    const Device chosen = Device::named(device, warn);
    announce(chosen, device);
    std::vector<Size> wanted = sizes;
    if (wanted.empty()) wanted = {{256, 256}, {512, 512}, {1920, 1080}};
    if (sizes.empty() && chosen.is_cuda()) wanted.push_back({3840, 2160});

    bool is_saved = !chosen.tuning_file().empty();
    const auto on_warning = [&](const std::string& message) {
        if (std::exchange(is_saved, false)) warn(message);
    };
    if (!is_saved) warn("neither XDG_CACHE_HOME nor HOME is set, so later runs will not use the tuned shapes");
    std::vector<Sweep> all;
    for (const Size size : wanted) {
        for (const Sweep& sweep : tune(chosen, rendering_workload(size), on_warning))
            print_sweep(all.emplace_back(sweep));
        std::fflush(stdout);
    }
    print_winners(all);
    if (is_saved) say("the best shapes are kept in " + chosen.tuning_file().string());
}

}  // namespace gridlight::cli
