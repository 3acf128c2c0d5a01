// Compiles a path's steps for each instruction set. Hits are sorted by part, so that a vector's lanes share a mesh and
// a material.
#include "render/trace/stages.h"

#include <algorithm>
#include <bit>
#include <concepts>
#include <span>

#include "render/trace/cpu/tasks.h"
#include "render/trace/paths.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/trace/cpu/stages.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridlight::HWY_NAMESPACE {
#include "grid/lanes/simd-inl.h"

#include "grid/lanes/bits-inl.h"
#include "shade/shading-inl.h"

#include "render/develop-inl.h"
#include "shade/sampling/contact-inl.h"
#include "shade/sampling/sampling-inl.h"

#include "render/trace/lens-inl.h"
#include "render/trace/queues-inl.h"

#include "render/trace/path-inl.h"

#include "render/trace/cpu/stages-inl.h"
}  // namespace gridlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridlight {

HWY_EXPORT(start_wave);
HWY_EXPORT(shade_run);

void trace::cpu::start_paths(const Wave& wave) {
    HWY_DYNAMIC_DISPATCH(start_wave)(wave);
}

void trace::cpu::shade_hits(const Wave& wave, std::uint32_t count) {
    Task tasks[most_paths], spare[most_paths];
    for (std::span<const Task> rest = list_by_part(wave, {tasks, count}, {spare, count}); !rest.empty();) {
        const std::span<const Task> run(rest.begin(), std::ranges::upper_bound(rest, rest[0].part, {}, &Task::part));
        HWY_DYNAMIC_DISPATCH(shade_run)(wave, run);
        rest = rest.subspan(run.size());
    }
}

}  // namespace gridlight
#endif
