// Ranges of items that lie end to end, each given by its first.
#pragma once

#include "gridlight/host_device.h"

namespace gridlight {

/// The last of `count` rising numbers that is not above `item`.
template <class Number>
GRIDLIGHT_INLINE int range_of(const Number* firsts, int count, Number item) {
    int low = 0;
    for (int high = count - 1; low < high;) {
        const int middle = high - (high - low) / 2;
        if (firsts[middle] <= item) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

}  // namespace gridlight
