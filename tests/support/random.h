// Seeded random numbers for tests and benchmarks, the same with every standard library.
#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <random>

#include "gridlight/math.h"

namespace gridlight::test {

class Random {
public:
    explicit Random(std::uint32_t seed) : engine_(seed) {}

    double uniform(double low, double high) { return low + (high - low) * static_cast<double>(engine_()) * 0x1p-32; }
    double log_uniform(double low, double high) { return std::exp(uniform(std::log(low), std::log(high))); }
    /// From `low` to `high`, both included.
    int integer(int low, int high) { return static_cast<int>(std::floor(uniform(low, high + 1.0))); }
    DVec3 in_cube(double half_side) {
        return {uniform(-half_side, half_side), uniform(-half_side, half_side), uniform(-half_side, half_side)};
    }
    /// Of unit length.
    DVec3 direction() {
        const double height = uniform(-1, 1), angle = uniform(0, 2 * std::numbers::pi),
                     ring = std::sqrt(1 - height * height);
        return {ring * std::cos(angle), ring * std::sin(angle), height};
    }

private:
    std::mt19937 engine_;
};

}  // namespace gridlight::test
