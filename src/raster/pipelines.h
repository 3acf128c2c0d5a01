// Both back ends behind one call, for any filter.
#pragma once

#include "raster/cpu/pipeline.h"
#include "raster/draw.h"
#if GRIDLIGHT_WITH_CUDA
#include "raster/cuda/pipeline.h"
#endif

namespace gridlight::raster {

/// With CUDA, some .cu file has to instantiate cuda::Pipeline::draw for each filter.
struct Pipelines {
    explicit Pipelines(Device chosen) : device(std::move(chosen)) {}

    template <class Filter>
    void draw(const DrawTables& tables, Hit* hits, const Filter& filter) {
        const Target target{&hits->key, tables.size};
#if GRIDLIGHT_WITH_CUDA
        if (device.is_cuda()) return gpu.draw(tables, target, filter);
#endif
        cpu.draw(tables, target, filter);
    }

    Device device;
    cpu::Pipeline cpu{device};
#if GRIDLIGHT_WITH_CUDA
    cuda::Pipeline gpu{device};
#endif
};

}  // namespace gridlight::raster
