// The names and limits of a fractal's options.
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "gridlight/fractal.h"

namespace gridlight {
namespace {

constexpr std::string_view precision_names[] = {"auto", "float", "double", "deep"};
constexpr std::string_view palette_names[] = {"tide", "ember", "orchid", "moss", "ink"};
constexpr std::string_view shading_names[] = {"none", "outline", "relief"};

template <class Choice>
Choice named(std::string_view name, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) throw Error(fmt::format("\"{:.40}\" is not one of {}", name, fmt::join(names, ", ")));
    return static_cast<Choice>(found - names.begin());
}

}  // namespace

std::string_view name_of(Precision precision) {
    return precision_names[static_cast<int>(precision)];
}

std::string_view name_of(Palette palette) {
    return palette_names[static_cast<int>(palette)];
}

std::string_view name_of(Shading shading) {
    return shading_names[static_cast<int>(shading)];
}

Precision precision_named(std::string_view name) {
    return named<Precision>(name, precision_names);
}

Palette palette_named(std::string_view name) {
    return named<Palette>(name, palette_names);
}

Shading shading_named(std::string_view name) {
    return named<Shading>(name, shading_names);
}

int FractalOptions::samples_a_side() const {
    return static_cast<int>(std::sqrt(std::max(samples, 1)));
}

void FractalOptions::validate() const {
    if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > max_fractal_side) {
        throw Error(
            fmt::format("the size {}x{} does not have sides from 1 to {}", size.width, size.height, max_fractal_side));
    }
    if (iterations && (*iterations < 1 || *iterations > max_iterations)) {
        throw Error(fmt::format("the limit of {} iterations is not from 1 to {}", *iterations, max_iterations));
    }
    if (samples > max_fractal_samples || samples_a_side() * samples_a_side() != samples) {
        throw Error(fmt::format("{} samples are not one of the square grids 1, 4, 9, 16, 25, 36, 49 and 64", samples));
    }
}

}  // namespace gridlight
