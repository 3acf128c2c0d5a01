#include "trace.h"

#include <fmt/core.h>

#include <utility>

#include "interrupts.h"
#include "messages.h"

namespace gridlight::cli {
namespace {

std::string count_of_samples(int samples) {
    return fmt::format("{} sample{} a pixel", samples, samples == 1 ? "" : "s");
}

}  // namespace

void trace_until_interrupted(const Device& device, const Scene& scene, std::span<const Camera> cameras,
                             OutputOptions output, TraceOptions options) {
    std::size_t written = 0;
    int samples = 0;
    bool has_begun = false;
    output.on_progress = [&](std::size_t count, std::size_t /*of*/) { written = count; };
    options.on_progress = [&](const TraceProgress& progress) {
        // Until there is a sample to keep, Ctrl-C ends the process as usual.
        if (!std::exchange(has_begun, true)) handle_interrupts();
        samples = progress.samples;
        const std::string view =
            cameras.size() > 1 ? fmt::format("{} of {} views written, ", written, cameras.size()) : "";
        show_status(fmt::format("{:.0f}%, {}{}; Ctrl-C writes what there is", 100 * progress.share, view,
                                count_of_samples(samples)));
        return !is_interrupted();
    };
    trace_to_files(device, scene, cameras, output, options, warn);
    show_status("");
    if (written < cameras.size()) {
        throw Error(fmt::format("interrupted: {} of {} views are written, the last with {}", written, cameras.size(),
                                count_of_samples(samples)));
    }
    if (is_interrupted() || options.seconds) {
        say(fmt::format("{}the {} has {}", is_interrupted() ? "interrupted: " : "",
                        cameras.size() > 1 ? "last view" : "picture", count_of_samples(samples)));
    }
}

}  // namespace gridlight::cli
