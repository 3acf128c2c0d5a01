// Writes what lane code has found for one path into a wave's queues.
#pragma once

#include <cstring>

#include "grid/atomics.h"
#include "render/trace/wave.h"

namespace gridlight::trace {

/// The next place in a queue. On the CPU, a wave belongs to one thread.
GRIDLIGHT_INLINE std::uint32_t claim(std::uint32_t& count) {
#ifdef __CUDA_ARCH__
    return atomic_add(count, 1U);
#else
    return count++;
#endif
}

template <class Record, class... Words>
GRIDLIGHT_INLINE void store(Record& record, const Words&... words) {
    static_assert(sizeof record == sizeof...(words) * sizeof(FourWords));
    auto* place = reinterpret_cast<FourWords*>(&record);
#ifdef __CUDA_ARCH__
    ((*reinterpret_cast<int4*>(place++) = int4{words.x, words.y, words.z, words.w}), ...);
#else
    (std::memcpy(place++, &words, sizeof words), ...);
#endif
}

/// The words are those of a Connection.
GRIDLIGHT_INLINE Vec3 light_in(const FourWords& words) {
    return {scalar::float_with_bits(words.x), scalar::float_with_bits(words.y), scalar::float_with_bits(words.z)};
}

struct AddLight {
    const Queues& queues;

    GRIDLIGHT_INLINE void operator()(const FourWords& words) const {
        queues.gathered[words.w].light += light_in(words);
    }
};

struct ShowBackground {
    const Queues& queues;
    bool is_direct;

    GRIDLIGHT_INLINE void operator()(const FourWords& words) const {
        if (is_direct) {
            queues.gathered[words.w].missed = 1;
        } else {
            queues.backgrounds[words.w] = light_in(words);
        }
    }
};

struct PushConnection {
    const Queues& queues;

    GRIDLIGHT_INLINE void operator()(const FourWords& start, const FourWords& along, const FourWords& light) const {
        const std::uint32_t index = claim(queues.counts->connections);
        store(queues.shadow_rays[index], start, along);
        store(queues.connections[index], light);
    }
};

struct PushPath {
    const Queues& queues;

    GRIDLIGHT_INLINE void operator()(const FourWords& start, const FourWords& along, const FourWords& carried,
                                     const FourWords& state) const {
        const std::uint32_t index = claim(queues.counts->paths);
        store(queues.next.rays[index], start, along);
        store(queues.next.paths[index], carried, state);
    }
};

/// Puts a new path in the place of its slot.
struct PlacePath {
    const Queues& queues;

    GRIDLIGHT_INLINE void operator()(const FourWords& start, const FourWords& along, const FourWords& carried,
                                     const FourWords& state) const {
        const std::int32_t slot = state.x;
        store(queues.current.rays[slot], start, along);
        store(queues.current.paths[slot], carried, state);
        store(queues.gathered[slot], FourWords{});
        if (queues.backgrounds != nullptr) queues.backgrounds[slot] = Vec3(0);
    }
};

}  // namespace gridlight::trace
