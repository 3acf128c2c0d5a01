// Numbered frames of a zoom. Each is written whole, so the files that are there say what is done.
#include <algorithm>

#include "gridlight/save.h"
#include "io/failure.h"
#include "io/fractal/fractal_writer.h"
#include "io/fractal/locations.h"
#include "io/limits.h"
#include "io/read_file.h"
#include "io/save/numbered_path.h"

namespace gridlight {
namespace {

namespace fs = std::filesystem;

/// Throws unless the frames that are there have these settings. With none there, it records them.
void claim(const fs::path& record, const std::string& settings, const std::optional<fs::path>& some_frame) {
    const std::string recorded = !fs::exists(record) ? "" : io::within(record.native(), [&] {
        return io::read_regular_file(record, io::max_location_bytes);
    });
    if (recorded == settings) return;
    if (some_frame) {
        io::fail("{} is there, and {} does not show that it has these settings; remove the frames or take another name",
                 some_frame->native(), record.native());
    }
    if (!recorded.empty() && recorded.find("Gridlight.Frames") == std::string::npos) {
        io::fail("{}: it is not the record of a zoom, and would be replaced", record.native());
    }
    OutputFile file(record);
    file.write(settings);
    file.commit();
}

}  // namespace

int save_zoom(Fractal& fractal, const FractalOutput& output, const ZoomOptions& options) {
    io::within("frames", [&] { io::count_up_to(options.frames, max_zoom_frames); });
    FractalOutput frame_output = output;
    const auto path_of = [&](int frame) { return io::numbered_path(output.path, frame, options.frames); };
    const std::string last_zoom = fractal.view().zoom;
    const auto go_to = [&](int frame) {
        const double share = options.frames == 1 ? 1 : static_cast<double>(frame) / (options.frames - 1);
        fractal.set_zoom(zoom_between(options.first_zoom, last_zoom, share));
    };
    // Both ends have to be possible, and the deeper one sets the orbit's precision.
    for (const int end : {0, options.frames - 1}) {
        go_to(end);
        frame_output.path = path_of(end);
        frame_output.validate();
        output.is_picture() ? fractal.picture_precision() : fractal.count_precision();
    }

    std::vector<int> missing;
    std::optional<fs::path> some_frame;
    for (int frame = options.frames; frame-- > 0;) {
        if (fs::exists(path_of(frame))) {
            some_frame = path_of(frame);
        } else {
            missing.push_back(frame);
        }
    }
    std::ranges::reverse(missing);
    claim(fs::path(output.path) += ".kfr",
          io::kfr_text(fractal.view(), fractal.options()) + io::kfr_line("Gridlight.FirstZoom", options.first_zoom) +
              io::kfr_line("Gridlight.Frames", std::to_string(options.frames)),
          some_frame);

    io::FractalWriter writer(fractal.device());
    try {
        for (const int frame : missing) {
            go_to(frame);
            if (options.on_frame) options.on_frame(frame);
            frame_output.path = path_of(frame);
            writer.write(fractal, frame_output);
        }
    } catch (...) {
        fractal.set_zoom(last_zoom);
        throw;
    }
    fractal.set_zoom(last_zoom);
    writer.finish();
    return static_cast<int>(missing.size());
}

}  // namespace gridlight
