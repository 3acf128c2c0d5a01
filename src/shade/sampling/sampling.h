// Sampling surfaces and lights for one lane, on the CPU and the GPU.
#pragma once

#include <cstddef>
#include <glm/matrix.hpp>
#include <limits>

#include "grid/lanes/bits.h"
#include "shade/sampling/tables.h"
#include "shade/shading.h"

namespace gridlight::scalar {
#include "shade/sampling/contact-inl.h"
}

namespace gridlight::shade {

/// A point on an emitter whose light varies, and the cosine at which it is seen.
template <class Real>
struct EmitterSpot {
    Real part, face, second_weight, third_weight, cosine;
};

/// For one lane at a time, since each has its own part.
GRIDLIGHT_LANES_CALLED scalar::Float3 varying_radiance(EmitterSpot<float> spot, const Part* parts) {
    const Part& part = parts[static_cast<int>(spot.part)];
    const auto corners = scalar::load(part.geometry.indices, static_cast<int>(spot.face));
    const scalar::Float2 weights{spot.second_weight, spot.third_weight};
    return emission_at(part, corners, weights, spot.cosine) * coverage_at(part, corners, weights);
}

}  // namespace gridlight::shade

namespace gridlight::scalar {
#include "shade/sampling/sampling-inl.h"
}
