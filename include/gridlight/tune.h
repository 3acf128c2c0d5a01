// Finding the fastest launch shapes by measuring them.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "gridlight/launch.h"

namespace gridlight {

/// Real work, done on the device handle that it is given. Buffers may come from outside; anything that launches,
/// such as a Renderer, has to be made from that handle.
using Workload = std::function<void(const Device&)>;

struct Timing {
    Shape block;
    double milliseconds = 0;
};

/// One kernel at one size, timed in every candidate shape.
struct Sweep {
    std::string kernel;
    Extent extent;
    Timing standard;              ///< The shape that is used without tuning.
    std::vector<Timing> timings;  ///< Fastest first.
};

/// Runs `work` once. Each launch in it that is named, repeatable and not pinned is first timed in blocks of 32 to 1024
/// threads and their 2D and 3D shapes; all others run exactly once. The winners are kept by device, kernel and size
/// class in Device::tuning_file(). If that cannot be written they still hold for this device, and a warning says so.
std::vector<Sweep> tune(const Device& device, const Workload& work, const WarningHandler& on_warning = {});

struct NamedKernel {
    std::string name;
    Kernel kernel;
};

/// Runs `work` once and lists the named kernels that it launches, to be given to plan().
std::vector<NamedKernel> list_kernels(const Device& device, const Workload& work);

}  // namespace gridlight
