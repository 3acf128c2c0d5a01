// A walk's stack on the CPU, which takes no branch.
#pragma once

#include "bvh/walk.h"

namespace gridlight::bvh::cpu {

struct Stack {
    /// Whole words, since a load that spans two recent stores stalls.
    using Entry = std::uint64_t;

    Entry* top;

    void push(ChildGroup group) { *top++ = packed(group); }
    ChildGroup pop() { return unpacked(*--top); }

    ChildGroup first_of(ChildGroup below, ChildGroup siblings) {
        *top = packed(siblings);
        top += siblings.is_empty() ? 0 : 1;
        *top = packed(below);
        top -= below.is_empty() ? 1 : 0;
        return unpacked(*top);
    }

    static Entry packed(ChildGroup group) { return group.first | Entry{group.bits} << 32; }
    static ChildGroup unpacked(Entry entry) {
        return {static_cast<std::uint32_t>(entry), static_cast<std::uint32_t>(entry >> 32)};
    }
};

}  // namespace gridlight::bvh::cpu
