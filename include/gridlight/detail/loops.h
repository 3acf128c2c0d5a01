// The loops in which a CPU thread runs a body. Not part of the API.
#pragma once

#include <climits>
#include <cstdint>

#include "gridlight/launch.h"

namespace gridlight::detail {

template <class Counter, class Body>
void visit_counting_in(Index origin, Shape size, const Body& body) {
    const auto begin = static_cast<Counter>(origin.x), end = static_cast<Counter>(origin.x + size.x);
    for (std::int64_t z = origin.z; z < origin.z + size.z; ++z) {
        for (std::int64_t y = origin.y; y < origin.y + size.y; ++y) {
            for (Counter x = begin; x < end; ++x) body(Index{x, y, z});
        }
    }
}

/// Counts x in an int where it fits, because a body that casts a wider counter to int cannot be vectorised.
template <class Body>
void visit_in_order(Index origin, Shape size, const Body& body) {
    if (origin.x + size.x <= INT_MAX) return visit_counting_in<int>(origin, size, body);
    visit_counting_in<std::int64_t>(origin, size, body);
}

/// No store can alias the captures of a local copy of the body, so the loop can be vectorised.
template <class Body>
__attribute__((flatten)) void visit_plainly(Index origin, Shape size, const Body& body) {
    const Body local = body;
    visit_in_order(origin, size, local);
}

#ifdef __x86_64__
/// The same, compiled for the vector units that x86 processors have had since 2013.
template <class Body>
__attribute__((flatten, target("avx2,fma"))) void visit_with_avx2(Index origin, Shape size, const Body& body) {
    visit_plainly(origin, size, body);
}
#endif

template <class Body>
void visit_on_cpu(Index origin, Shape size, const Body& body) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return visit_with_avx2(origin, size, body);
#endif
    visit_plainly(origin, size, body);
}

/// What GRIDLIGHT_BODY makes: a lambda over a whole run of indices, with the loop inside it.
template <class Lambda>
struct RunBody {
    Lambda over_run;

    GRIDLIGHT_HD void operator()(Index at) const { over_run(at, Shape{}); }
};

template <class Lambda>
RunBody(Lambda) -> RunBody<Lambda>;

template <class Lambda>
void visit_on_cpu(Index origin, Shape size, const RunBody<Lambda>& body) {
    body.over_run(origin, size);
}

/// On a GPU, a run is one index.
template <class Body>
GRIDLIGHT_HD void visit_run(Index origin, [[maybe_unused]] Shape size, const Body& body) {
#ifdef __CUDA_ARCH__
    body(origin);
#else
    visit_on_cpu(origin, size, body);
#endif
}

}  // namespace gridlight::detail
