// Compiles the walk for each instruction set, and shares the rays among the CPU's threads.
#include "bvh/cpu/trace.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "bvh/beam.h"
#include "bvh/cpu/stack.h"
#include "grid/shapes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bvh/cpu/trace.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridlight::HWY_NAMESPACE {
#include "grid/lanes/simd-inl.h"

#include "bvh/triangle-inl.h"

using namespace bvh;
using cpu::Stack;
#include "bvh/cpu/box_test-inl.h"
#include "bvh/cpu/lane_test-inl.h"

#include "bvh/cpu/beam-inl.h"
#include "bvh/cpu/run-inl.h"
}  // namespace gridlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridlight {

HWY_EXPORT(run_closest);
HWY_EXPORT(run_any);
HWY_EXPORT(run_every);

namespace bvh::cpu {
namespace {

template <class Run, class Goal>
void share(const Device& device, const TreeView& tree, RayBatch batch, Goal goal, AnyFilter filter, Run run) {
    constexpr std::int64_t rays_per_task = 256;
    const std::int64_t count = batch.count;
    if (count == 0) return;
    detail::split_among_threads(device, divide_up(count, rays_per_task), [&](std::int64_t begin, std::int64_t end) {
        run(tree, batch, begin * rays_per_task, std::min(end * rays_per_task, count), goal, filter);
    });
}

}  // namespace

void trace(const Device& device, const TreeView& tree, RayBatch batch, ClosestHits goal, AnyFilter filter) {
    share(device, tree, batch, goal, filter, HWY_DYNAMIC_DISPATCH(run_closest));
}

void trace(const Device& device, const TreeView& tree, RayBatch batch, AnyHits goal, AnyFilter filter) {
    share(device, tree, batch, goal, filter, HWY_DYNAMIC_DISPATCH(run_any));
}

void trace(const Device& device, const TreeView& tree, RayBatch batch, EveryHit goal, AnyFilter filter) {
    share(device, tree, batch, goal, filter, HWY_DYNAMIC_DISPATCH(run_every));
}

}  // namespace bvh::cpu
}  // namespace gridlight
#endif
