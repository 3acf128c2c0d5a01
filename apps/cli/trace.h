// The path tracer on a terminal: its progress, and Ctrl-C.
#pragma once

#include "gridlight/render_to_files.h"

namespace gridlight::cli {

/// Ctrl-C ends the view under way and writes it, and a later one ends the process. Throws if views are left out.
void trace_until_interrupted(const Device& device, const Scene& scene, std::span<const Camera> cameras,
                             OutputOptions output, TraceOptions options);

}  // namespace gridlight::cli
