// Numbered frames of a zoom. Each is written whole, so the files that are there say what is done.
#include <optional>

#include "gridlight/save.h"
#include "io/failure.h"
#include "io/fractal/fractal_writer.h"
#include "io/fractal/locations.h"
#include "io/limits.h"
#include "io/read_file.h"
#include "io/save/input_files.h"
#include "io/save/numbered_path.h"

namespace gridlight {
namespace {

namespace fs = std::filesystem;

/// The first file with the name of a frame, of however many.
std::optional<fs::path> any_frame_of(const fs::path& path) {
    const std::string start = path.stem().native() + '_';
    std::optional<fs::path> first;
    for (const fs::path& file : fs::directory_iterator(fs::absolute(path).parent_path())) {
        const std::string stem = file.stem();
        const bool is_frame = file.extension() == path.extension() && stem.starts_with(start) &&
                              stem.size() >= start.size() + io::least_digits &&
                              stem.find_first_not_of("0123456789", start.size()) == std::string::npos;
        if (const fs::path frame = path.parent_path() / file.filename(); is_frame && (!first || frame < *first))
            first = frame;
    }
    return first;
}

/// Throws unless the frames that are there have these settings. With none there, it records them.
void claim(const FractalOutput& output, const std::string& settings) {
    const fs::path record = fs::path(output.path) += ".kfr";
    const std::string recorded = !fs::exists(record) ? "" : io::within(record.native(), [&] {
        return io::read_regular_file(record, io::max_location_bytes);
    });
    if (recorded == settings) return;
    if (const std::optional<fs::path> some_frame = any_frame_of(output.path)) {
        io::fail("{} is there, and {} does not show that it has these settings; remove the frames or take another name",
                 some_frame->native(), record.native());
    }
    if (!recorded.empty() && recorded.find("Gridlight.Frames") == std::string::npos) {
        io::fail("{}: it is not the record of a zoom, and would be replaced", record.native());
    }
    io::InputFiles inputs;
    inputs.add(output.inputs);
    inputs.check_output(record);
    OutputFile file(record);
    file.write(settings);
    file.commit();
}

int write_frames(Fractal& fractal, const FractalOutput& output, const ZoomOptions& options) {
    const FractalLocation last{fractal.view(), fractal.options()};
    const auto output_of = [&](int frame) {
        return FractalOutput{io::numbered_path(output.path, frame, options.frames), output.inputs, output.strip_pixels};
    };
    const auto go_to = [&](int frame) {
        const double share = options.frames == 1 ? 1 : static_cast<double>(frame) / (options.frames - 1);
        fractal.set_zoom(zoom_between(options.first_zoom, last.view.zoom, share));
    };
    // Both ends have to be possible, and the deeper one sets the orbit's precision.
    output_of(0).validate();
    for (const int end : {0, options.frames - 1}) {
        go_to(end);
        output.is_picture() ? fractal.picture_precision() : fractal.count_precision();
    }
    claim(output, io::kfr_text(last) + io::kfr_line("Gridlight.FirstZoom", options.first_zoom) +
                      io::kfr_line("Gridlight.Frames", std::to_string(options.frames)));

    int written = 0;
    io::FractalWriter writer(fractal.device());
    for (int frame = 0; frame < options.frames; ++frame) {
        if (fs::exists(output_of(frame).path)) continue;
        go_to(frame);
        if (options.on_frame) options.on_frame(frame);
        writer.write(fractal, output_of(frame));
        ++written;
    }
    writer.finish();
    return written;
}

}  // namespace

int save_zoom(Fractal& fractal, const FractalOutput& output, const ZoomOptions& options) {
    io::within("frames", [&] { io::count_up_to(options.frames, max_zoom_frames); });
    const std::string own_zoom = fractal.view().zoom;
    try {
        const int written = write_frames(fractal, output, options);
        fractal.set_zoom(own_zoom);
        return written;
    } catch (...) {
        fractal.set_zoom(own_zoom);
        throw;
    }
}

}  // namespace gridlight
