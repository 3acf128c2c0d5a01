// Counting how often a launch visits each index.
#pragma once

#include <algorithm>

#include "gridlight/buffer.h"
#include "gridlight/launch.h"

namespace gridlight::test {

/// An index outside the extent is counted in one more place, at the end.
struct CountVisit {
    Extent extent;
    int* counts;

    GRIDLIGHT_HD void operator()(Index at) const {
        const bool is_inside =
            at.x >= 0 && at.y >= 0 && at.z >= 0 && at.x < extent.x && at.y < extent.y && at.z < extent.z;
        int* count = counts + (is_inside ? (at.z * extent.y + at.y) * extent.x + at.x : extent.count());
#ifdef __CUDA_ARCH__
        atomicAdd(count, 1);
#else
        __atomic_fetch_add(count, 1, __ATOMIC_RELAXED);
#endif
    }
};

class Visits {
public:
    Visits(const Device& device, Extent extent)
        : counts_(device, std::vector<int>(extent.count() + 1)), counter_{extent, counts_.data()} {}

    CountVisit counter() const { return counter_; }

    bool are_all(int expected) const {
        const std::vector<int> counts = counts_.download();
        return counts.back() == 0 &&
               std::all_of(counts.begin(), counts.end() - 1, [&](int count) { return count == expected; });
    }

private:
    Buffer<int> counts_;
    CountVisit counter_;
};

}  // namespace gridlight::test
