// gridlight-bench: every row on every kind of device that is there. Takes Google Benchmark's options.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <numeric>
#include <regex>
#include <vector>

#include "harness.h"

namespace gridlight::bench {
namespace {

/// Shows a row under its own name, without the marks of how it is run.
class Table : public benchmark::ConsoleReporter {
public:
    Table() : ConsoleReporter(OO_None) {}

    void ReportRuns(const std::vector<Run>& runs) override {
        std::vector<Run> renamed = runs;
        for (Run& run : renamed) {
            run.run_name.iterations.clear();
            run.run_name.time_type.clear();
            if (run.GetAdjustedRealTime() < 1) run.time_unit = benchmark::kMicrosecond;
        }
        ConsoleReporter::ReportRuns(renamed);
    }
};

bool has_failed = false;

}  // namespace

void add_row(const Device& device, const std::string& name, std::function<Result()> measure) {
    const auto run = [measure = std::move(measure)](benchmark::State& state) {
        while (state.KeepRunning()) {
            try {
                const Result result = measure();
                state.SetIterationTime(result.milliseconds / 1000);
                state.SetLabel(result.note);
                state.counters.insert(result.counters.begin(), result.counters.end());
            } catch (const Unavailable& reason) {
                state.SkipWithError((std::string("skipped: ") + reason.what()).c_str());
            } catch (const std::exception& error) {
                state.SkipWithError(error.what());
                has_failed = true;
            }
        }
    };
    const std::string row = (device.is_cuda() ? "cuda/" : "cpu/") + name;
    benchmark::RegisterBenchmark(row.c_str(), run)->UseManualTime()->Iterations(1)->Unit(benchmark::kMillisecond);
}

double median_milliseconds(const std::function<double()>& time_once) {
    constexpr double budget = 250, too_slow_to_repeat = 2000;
    constexpr std::size_t fewest_runs = 5, most_runs = 301;
    if (const double first = time_once(); first > too_slow_to_repeat) return time_once();
    std::vector<double> times;
    while (times.size() < fewest_runs ||
           (times.size() < most_runs && std::reduce(times.begin(), times.end()) < budget)) {
        times.push_back(time_once());
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

}  // namespace gridlight::bench

int main(int argc, char** argv) {
    using namespace gridlight;
    const bool has_format =
        std::any_of(argv, argv + argc, [](std::string_view word) { return word.starts_with("--benchmark_format"); });
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;

    std::vector<Device> devices{Device::best()};
    if (devices.front().is_cuda()) devices.push_back(Device::cpu());
    for (const Device& device : devices) {
        benchmark::AddCustomContext(device.id(), device.name());
        bench::add_raster_rows(device);
        bench::add_ray_rows(device);
        bench::add_render_rows(device);
        bench::add_trace_rows(device);
        bench::add_fractal_rows(device);
        bench::add_relate_rows(device);
        bench::add_file_rows(device);
        bench::add_launch_rows(device);
#if GRIDLIGHT_WITH_CUDA
        if (device.is_cuda()) bench::add_lesson_rows(device);
#endif
    }
    bench::Table table;
    // A filter's `$` means the end of the row's own name, and not of those marks.
    const std::string filter = std::regex_replace(benchmark::GetBenchmarkFilter(), std::regex("[$]"), "/iterations");
    benchmark::RunSpecifiedBenchmarks(has_format ? nullptr : &table, filter);
    benchmark::ClearRegisteredBenchmarks();  // They hold device memory, which has to go before the CUDA runtime does.
    benchmark::Shutdown();
    return bench::has_failed ? 1 : 0;
}
