// The path tracer's lane code for one lane, on the CPU and the GPU.
#pragma once

#include "render/pixels.h"
#include "render/trace/records.h"
#include "shade/sampling/sampling.h"

namespace gridlight::trace {

template <class Real>
struct Medium {
    Real part;
};

/// For one lane at a time, since each has its own part.
GRIDLIGHT_INLINE scalar::Float3 absorption_of(Medium<float> medium, const shade::Part* parts) {
    return scalar::in_lanes(parts[static_cast<int>(medium.part)].material->absorption);
}

/// The top-left corner of a pixel, by its row-major number.
GRIDLIGHT_INLINE scalar::Float2 corner_of(std::int32_t pixel, int width) {
    const std::int32_t row = pixel / width;
    return {static_cast<float>(pixel - row * width), static_cast<float>(row)};
}

}  // namespace gridlight::trace

namespace gridlight::scalar {
#include "render/trace/lens-inl.h"
#include "render/trace/queues-inl.h"

#include "render/trace/path-inl.h"
}  // namespace gridlight::scalar
