// Traces one view after another, and writes each as soon as it is done.
#include <algorithm>
#include <chrono>

#include "gridlight/render_to_files.h"
#include "io/save/view_writer.h"
#include "render/trace/budget.h"
#include "render/trace/lens.h"

namespace gridlight {

std::size_t trace_to_files(const Device& device, const Scene& scene, std::span<const Camera> cameras,
                           const OutputOptions& output, const TraceOptions& options, const WarningHandler& on_warning) {
    trace::check(options);
    const io::ViewPlan plan(scene, cameras, output, trace::check_camera);
    PathTracer tracer(device, scene, {.on_warning = on_warning});
    io::ViewWriter writer(scene, plan, output);

    TraceOptions view_options = options;
    view_options.passes = io::passes_of(plan.files_of(0));
    bool goes_on = true;
    TraceProgress latest;
    if (options.on_progress) {
        view_options.on_progress = [&](const TraceProgress& progress) {
            latest = {progress.samples,
                      (static_cast<double>(writer.written()) + progress.share) / static_cast<double>(cameras.size())};
            return goes_on = options.on_progress(latest);
        };
    }
    const auto start = std::chrono::steady_clock::now();
    for (std::size_t view = 0; view < cameras.size() && goes_on; ++view) {
        view_options.size = plan.views()[view].size;
        if (options.seconds) {
            const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
            view_options.seconds =
                std::max(*options.seconds - spent.count(), 0.0) / static_cast<double>(cameras.size() - view);
        }
        const Frame frame = tracer.render_to_host(cameras[view], view_options);
        writer.write({&view, 1}, io::HostFrame(frame, view_options.passes));
        // A stop during the writing must not cost the next view's old files.
        if (goes_on && options.on_progress) goes_on = options.on_progress(latest);
    }
    writer.finish();
    return writer.written();
}

}  // namespace gridlight
