// The exact sign of a polynomial in doubles, however far apart their exponents are.
//
// Three stages each take what the one before leaves in doubt: floating point with an error bound (after Shewchuk,
// "Adaptive Precision Floating-Point Arithmetic and Fast Robust Geometric Predicates", 1997), the same with its
// roundings added up, and whole numbers.
#pragma once

#include "polygon/whole_sign.h"

namespace gridlight::polygon {

/// Above this, a product has not underflowed, and neither has its rounding.
constexpr double least_safe_product = 0x1p-900;

/// That of 32 roundings, which no estimate here reaches.
constexpr double relative_error = 0x1p-48;

/// A number as an estimate, and a correction that is off by at most `relative_error` times `doubt`.
struct Compensated {
    double value, correction = 0, doubt = 0;
    bool is_exact = true;

    /// The correction of a sum is at most two roundings of its value.
    GRIDLIGHT_INLINE static Compensated of(Sum sum) {
        const Sum parts = distilled(sum);
        const double rest = rounding_of_sum(parts.a, parts.c) + parts.b;
        return {parts.a + parts.c, rest, fabs(rest), rest == 0};
    }

    GRIDLIGHT_INLINE void multiply(const Compensated& sum) {
        const double product = value * sum.value, rounding = fma(value, sum.value, -product);
        const bool is_zero = sum.value == 0 || (value == 0 && is_exact);
        is_exact = is_zero || (is_exact && sum.is_exact && rounding == 0 && fabs(product) >= least_safe_product);
        correction = correction * sum.value + value * sum.correction + rounding;
        doubt = doubt * fabs(sum.value) + fabs(value) * sum.doubt + fabs(rounding) + least_safe_product;
        value = product;
    }

    GRIDLIGHT_INLINE void add(const Compensated& other) {
        const double rounding = rounding_of_sum(value, other.value);
        is_exact = is_exact && other.is_exact && rounding == 0;
        correction += other.correction + rounding;
        doubt += other.doubt + fabs(rounding);
        value += other.value;
    }
};

/// This is enough for contacts on a lattice or along the axes, and for nearly all near misses.
template <class Formula>
GRIDLIGHT_LANES_CALLED int doubtful_sign(Formula formula) {
    Compensated total{0};
    GRIDLIGHT_UNROLL
    for (const auto& factors : formula.polynomial()) {
        Compensated product = Compensated::of(factors[0]);
        GRIDLIGHT_UNROLL
        for (std::size_t index = 1; index < factors.size(); ++index) product.multiply(Compensated::of(factors[index]));
        total.add(product);
    }
    const double estimate = total.value + total.correction;
    const bool is_certain = fabs(estimate) > total.doubt * relative_error || (total.is_exact && estimate == 0);
    return is_certain ? sign(estimate) : sign_by_whole_numbers(formula.polynomial());
}

/// The sign of `formula.polynomial()`, whose sums have to be finite. It may have up to 6 products of up to 4 factors.
template <class Formula>
GRIDLIGHT_INLINE int exact_sign(const Formula& formula) {
    double total = 0, total_size = 0;
    GRIDLIGHT_UNROLL
    for (const auto& factors : formula.polynomial()) {
        double product = 1, size = 1;
        GRIDLIGHT_UNROLL
        for (const Sum& factor : factors) {
            const double first = factor.a + factor.b, estimate = first + factor.c;
            product *= estimate;
            size = size * (fabs(first) + fabs(estimate)) + least_safe_product;
        }
        total += product;
        total_size += size;
    }
    // After an overflow, this is false too.
    return fabs(total) > total_size * relative_error ? sign(total) : doubtful_sign(formula);
}

}  // namespace gridlight::polygon
