// Polynomials in doubles, kept as their terms so that nothing is rounded.
#pragma once

#include <array>

#include "grid/lanes/doubles.h"

namespace gridlight::polygon {

/// The real number a + b + c. It is estimated best where a and b nearly cancel.
struct Sum {
    double a, b = 0, c = 0;

    GRIDLIGHT_INLINE Sum operator-() const { return {-a, -b, -c}; }
};

/// The sum of `Count` products of `Degree` factors.
template <std::size_t Count, std::size_t Degree>
using Polynomial = std::array<std::array<Sum, Degree>, Count>;

GRIDLIGHT_INLINE int sign(double value) {
    return int{value > 0} - int{value < 0};
}

/// What rounding takes from a + b (Knuth's TwoSum).
GRIDLIGHT_INLINE double rounding_of_sum(double a, double b) {
    const double sum = a + b, b_part = sum - a;
    return (a - (sum - b_part)) + (b - b_part);
}

/// The same number, as its estimate and two roundings, which are mostly 0.
GRIDLIGHT_INLINE Sum distilled(Sum sum) {
    const double first = sum.a + sum.b;
    return {first + sum.c, rounding_of_sum(first, sum.c), rounding_of_sum(sum.a, sum.b)};
}

}  // namespace gridlight::polygon
