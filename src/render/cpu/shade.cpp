// Compiles shading for each instruction set, and shares the patches among the CPU's threads.
#include <cstring>
#include <span>

#include "gridlight/detail/dispatch.h"
#include "render/cpu/batch.h"
#include "render/write_pixel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/shade.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridlight::HWY_NAMESPACE {
#include "grid/lanes/simd-inl.h"

#include "raster/lane_math-inl.h"

#include "raster/fragment-inl.h"
#include "shade/shading-inl.h"

#include "render/develop-inl.h"
#include "render/measures-inl.h"
#include "render/shading-inl.h"

#include "render/cpu/patch-inl.h"
}  // namespace gridlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridlight {

HWY_EXPORT(shade_color_patch);
HWY_EXPORT(shade_geometry_patch);

namespace render::cpu {
namespace {

template <class Visit>
void launch_patches(const Device& device, Extent extent, const LaunchOptions& options, const Visit& visit) {
    const auto run = [&](Shape block) {
        detail::split_into_tiles(device, extent, block,
                                 [&](Index origin, Shape tile) { for_each_patch(origin, tile, visit); });
    };
    detail::dispatch(device, {{}, extent, options, run});
}

}  // namespace

void shade(const Device& device, const ColorJob& job, const LaunchOptions& options) {
    launch_patches(device, job.extent, options,
                   [&](const Patch& patch) { HWY_DYNAMIC_DISPATCH(shade_color_patch)(job, patch); });
}

void shade(const Device& device, const GeometryJob& job, const LaunchOptions& options) {
    launch_patches(device, raster::extent_of(job.tables), options,
                   [&](const Patch& patch) { HWY_DYNAMIC_DISPATCH(shade_geometry_patch)(job, patch); });
}

}  // namespace render::cpu
}  // namespace gridlight
#endif
