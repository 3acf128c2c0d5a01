// The CPU back end of ray queries.
#pragma once

#include "bvh/batch.h"
#include "bvh/goals.h"
#include "bvh/tree.h"
#include "gridlight/detail/dispatch.h"

namespace gridlight::bvh::cpu {

/// A reference to a filter of any type, so that the walk is compiled only once. The default keeps all.
class AnyFilter {
public:
    AnyFilter() = default;

    template <class Filter>
    explicit AnyFilter(const Filter& filter)
        : filter_(&filter), call_([](const void* self, Candidate& candidate) -> bool {
              return (*static_cast<const Filter*>(self))(candidate);
          }) {}

    bool operator()(Candidate& candidate) const {
        if (call_ == nullptr) return true;
        // Through a copy, so that the candidate stays in registers where there is no filter.
        Candidate copy = candidate;
        const bool counts = call_(filter_, copy);
        candidate.hit.t = copy.hit.t;
        return counts;
    }

private:
    const void* filter_ = nullptr;
    bool (*call_)(const void*, Candidate&) = nullptr;
};

void trace(const Device& device, const TreeView& tree, RayBatch batch, ClosestHits goal, AnyFilter filter);
void trace(const Device& device, const TreeView& tree, RayBatch batch, AnyHits goal, AnyFilter filter);
void trace(const Device& device, const TreeView& tree, RayBatch batch, EveryHit goal, AnyFilter filter);

}  // namespace gridlight::bvh::cpu
