// Which launch shapes are possible, and which one to take.
#pragma once

#include <string>
#include <vector>

#include "gridlight/launch.h"

namespace gridlight {

constexpr std::int64_t divide_up(std::int64_t value, std::int64_t divisor) {
    return value / divisor + (value % divisor != 0 ? 1 : 0);
}

/// Blocks along each axis.
constexpr Extent grid_of(Extent extent, Shape block) {
    return {divide_up(extent.x, block.x), divide_up(extent.y, block.y), divide_up(extent.z, block.z)};
}

struct ShapeChoice {
    Shape block;
    Plan::Source source;
};

/// The pinned shape, or else the tuned one, or else the standard one. Throws as plan() does.
ShapeChoice choose_shape(const Device& device, Extent extent, const LaunchOptions& options, const Kernel& kernel);

/// The shapes that the tuner tries, with the standard one first.
std::vector<Shape> candidate_shapes(const Device& device, Extent extent, const Kernel& kernel);

}  // namespace gridlight
