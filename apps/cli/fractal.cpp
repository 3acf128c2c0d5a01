// gridlight fractal.
#include <fmt/core.h>

#include "commands.h"
#include "interrupts.h"
#include "messages.h"

namespace gridlight::cli {
namespace {

/// The file's location, or else the whole set, with what the options change.
FractalLocation location_of(const FractalCommand& command) {
    FractalLocation location = command.location ? load_location(*command.location, warn) : FractalLocation{};
    FractalView& view = location.view;
    if (!command.location && !command.center && !command.zoom) {
        view = {.center = {command.julia ? "0" : "-0.7"}, .zoom = "1.5"};
    }
    if (command.bounds) {
        view = {.center = command.bounds->center,
                .zoom = command.bounds->zoom,
                .aspect = command.bounds->aspect,
                .julia = view.julia};
    }
    if (command.center || command.zoom) view.aspect.reset();
    view.center = command.center.value_or(view.center);
    view.zoom = command.zoom.value_or(view.zoom);
    view.rotation = command.rotation.value_or(view.rotation);
    if (command.julia) view.julia = command.julia;

    FractalOptions& options = location.options;
    options.size = command.size.value_or(options.size);
    options.iterations = command.iterations.value_or(options.iterations);
    options.precision = command.precision.value_or(options.precision);
    options.samples = command.samples.value_or(options.samples);
    options.palette = command.palette.value_or(options.palette);
    options.shading = command.shading.value_or(options.shading);
    options.block = command.block;
    return location;
}

/// Says what was left to the library to choose.
void report_choices(Fractal& fractal, const FractalOutput& output) {
    if (fractal.options().precision == Precision::automatic) {
        say(fmt::format("chose {} precision",
                        name_of(output.is_picture() ? fractal.picture_precision() : fractal.count_precision())));
    }
    if (!fractal.options().iterations) say(fmt::format("chose a limit of {} iterations", fractal.iterations()));
}

/// The status line, and Ctrl-C.
struct Watch {
    int frame = 0, frames = 0;

    bool operator()(const FractalProgress& progress) const {
        constexpr std::string_view stages[] = {"reference orbit", "surveying", "drawing"};
        show_status(fmt::format("{}{}, {:.0f}%", frames > 0 ? fmt::format("frame {} of {}: ", frame + 1, frames) : "",
                                stages[static_cast<int>(progress.stage)], 100 * progress.share));
        return !is_interrupted();
    }
};

}  // namespace

void FractalCommand::run() const {
    FractalOutput files{output};
    if (location) files.inputs = {*location};
    if (!frames) files.validate();
    if (!files.is_picture() && (samples || palette || shading)) {
        throw UsageError("--samples, --palette and --shading are only for .png");
    }
    auto [view, options] = location_of(*this);

    Watch watch{.frames = frames.value_or(0)};
    int warned_frame = -1;
    options.on_progress = std::ref(watch);
    // Later frames would say the same again.
    options.on_warning = [&](const std::string& message) {
        if (warned_frame < 0 || warned_frame == watch.frame) warn(message);
        if (warned_frame < 0) warned_frame = watch.frame;
    };
    const Device chosen = Device::named(device, warn);
    Fractal fractal(chosen, view, options);
    handle_interrupts();
    try {
        if (!frames) {
            report_choices(fractal, files);
            save_fractal(fractal, files);
        } else {
            std::uint32_t least = max_iterations, most = 0;
            const auto on_frame = [&](int frame) {
                watch.frame = frame;
                least = std::min(least, fractal.iterations());
                most = std::max(most, fractal.iterations());
            };
            const int written = save_zoom(fractal, files, {*frames, first_zoom, on_frame});
            if (written < *frames) say(fmt::format("{} of {} frames were already there", *frames - written, *frames));
            if (written > 0 && !options.iterations)
                say(fmt::format("chose limits from {} to {} iterations", least, most));
        }
    } catch (const Interrupted&) {
        throw Error(frames ? "interrupted: the same command writes the frames that are missing"
                           : "interrupted: nothing is written");
    }
    show_status("");
    announce(chosen, device);
}

}  // namespace gridlight::cli
