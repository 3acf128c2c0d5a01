// What the copies of a Device handle share.
#pragma once

#include <tbb/task_arena.h>

#include <functional>
#include <memory>
#include <string>

#include "grid/cuda_api.h"
#include "grid/shape_cache.h"
#include "gridlight/detail/dispatch.h"
#include "gridlight/device.h"

namespace gridlight::detail {

/// Sees each named launch just before it runs.
using Observer = std::function<void(const Device&, const Launch&)>;

struct DeviceState {
    DeviceState(std::string hardware_name, int processor_count, const std::filesystem::path& tuning_file);

    static DeviceState& of(const Device& device) { return *device.state_; }
    static const Observer* observer_of(const Device& device) { return device.observer_.get(); }
    static Device observed(Device device, Observer observer) {
        device.observer_ = std::make_shared<const Observer>(std::move(observer));
        return device;
    }

    std::string name;
    int processors;
    tbb::task_arena threads;
    cuda::KernelLimitsCache kernel_limits;
    ShapeCache shapes;
};

}  // namespace gridlight::detail
