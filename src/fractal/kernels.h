// What each back end does with a job. Templates are there for float and double, and for counts and Escapes.
#pragma once

#include <optional>

#include "fractal/direct.h"

namespace gridlight::fractal {

namespace cpu {
template <class Job>
void iterate(const Device& device, const Job& job, const DirectWork& work);
template <class Sample>
void iterate(const Device& device, const DeepJob<Sample>& job);
void color(const Device& device, const ColorJob& job);
}  // namespace cpu

namespace cuda {
template <class Job>
void iterate(const Device& device, const Job& job, const DirectWork& work, std::optional<Shape> block);
template <class Sample>
void iterate(const Device& device, const DeepJob<Sample>& job, std::optional<Shape> block);
void color(const Device& device, const ColorJob& job);
}  // namespace cuda

}  // namespace gridlight::fractal
