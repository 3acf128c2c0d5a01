// Compiles the polygons' lane code for each instruction set, and shares the queries among the CPU's threads.
#include <algorithm>

#include "gridlight/detail/dispatch.h"
#include "polygon/job.h"
#include "polygon/locate.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "polygon/cpu/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridlight::HWY_NAMESPACE {
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
#include "grid/lanes/one_lane-inl.h"
#else
#include "grid/lanes/simd-inl.h"

#include "grid/lanes/bits-inl.h"
#include "grid/lanes/doubles-inl.h"
#endif

namespace relating {
using namespace polygon;
static_assert(lane_count <= fan_out);
#include "polygon/screen-inl.h"
#include "polygon/tree_pair-inl.h"

#include "polygon/cpu/tasks-inl.h"
}  // namespace relating

/// Highway dispatches functions and not templates, so it is given a table.
const polygon::cpu::Tasks* polygon_tasks() {
    static constexpr polygon::cpu::Tasks all{relating::answer_queries, relating::answer_queries};
    return &all;
}
}  // namespace gridlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridlight {

HWY_EXPORT(polygon_tasks);

namespace polygon::cpu {

template <class Question>
void run(const Device& device, const Job<Question>& job) {
    const auto task = std::get<Task<Question>>(*HWY_DYNAMIC_DISPATCH(polygon_tasks)());
    detail::split_among_threads(device, std::ssize(job.answers),
                                [&](std::int64_t begin, std::int64_t end) { task(job, begin, end); });
}

template void run(const Device&, const Job<Relating>&);
template void run(const Device&, const Job<Clearing>&);

}  // namespace polygon::cpu
}  // namespace gridlight
#endif
