// The exact sign of a polynomial in doubles, however far apart their exponents are.
//
// Three stages each take what the one before leaves in doubt: floating point with an error bound (after Shewchuk,
// "Adaptive Precision Floating-Point Arithmetic and Fast Robust Geometric Predicates", 1997), the same with its
// roundings added up, and whole numbers.
#pragma once

#include <array>
#include <climits>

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

/// A product of doubles as a whole number in base 2^32, times a power of that base.
template <std::size_t Degree>
struct WholeProduct {
    static constexpr int digit_bits = 32, digits_of_double = 3, most_digits = digits_of_double * Degree + 1;

    std::uint32_t digits[most_digits] = {1};  ///< From the lowest.
    int count = 1;
    int place = 0;  ///< Of the lowest digit, but for a constant.
    bool is_negative = false;

    GRIDLIGHT_HD void multiply(double factor) {
        constexpr int fraction_bits = 52;
        constexpr std::uint64_t leading_bit = std::uint64_t{1} << fraction_bits;
        const auto bits = static_cast<std::uint64_t>(scalar::signed_bits_of(fabs(factor)));
        const int exponent = scalar::greater(static_cast<int>(bits >> fraction_bits), 1);
        const std::uint64_t mantissa = bits < leading_bit ? bits : bits % leading_bit + leading_bit;
        const int shift = exponent % digit_bits;
        const std::uint64_t low = static_cast<std::uint32_t>(mantissa << shift),
                            high = mantissa >> (digit_bits - shift);

        // A digit times the factor has up to 117 bits.
        __uint128_t carry = 0;
        for (int index = 0; index < count + digits_of_double; ++index, carry >>= digit_bits) {
            carry += digits[index] * ((__uint128_t{high} << digit_bits) + low);
            digits[index] = static_cast<std::uint32_t>(carry);
        }
        count += digits_of_double;
        place += exponent / digit_bits;
        is_negative = is_negative != (factor < 0);
    }
};

/// Calls `visit(WholeProduct)` for each term of a product of sums, multiplied out, that is not 0.
template <std::size_t Degree, class Visit>
GRIDLIGHT_INLINE void for_each_term(const std::array<Sum, Degree>& factors, const Visit& visit) {
    double parts[Degree][3];
    int part_counts[Degree] = {}, term_count = 1;
    for (std::size_t factor = 0; factor < Degree; ++factor) {
        const Sum sum = distilled(factors[factor]);
        for (const double part : {sum.a, sum.b, sum.c}) {
            if (part != 0) parts[factor][part_counts[factor]++] = part;
        }
        term_count *= part_counts[factor];
    }
    for (int term = 0; term < term_count; ++term) {
        WholeProduct<Degree> product;
        for (int factor = 0, choices = term; factor < int{Degree}; choices /= part_counts[factor++]) {
            product.multiply(parts[factor][choices % part_counts[factor]]);
        }
        visit(product);
    }
}

/// Adds the terms up in a window of columns that moves from their lowest digit to their highest, so that it needs
/// little memory.
template <std::size_t Count, std::size_t Degree>
GRIDLIGHT_LANES_CALLED int sign_by_whole_numbers(const Polynomial<Count, Degree>& polynomial) {
    using Term = WholeProduct<Degree>;
    constexpr int window = 2 * Term::most_digits;
    int lowest = INT_MAX, end = INT_MIN;
    GRIDLIGHT_KEEP_LOOP
    for (const auto& factors : polynomial) {
        for_each_term(factors, [&](const Term& term) {
            lowest = scalar::lesser(lowest, term.place);
            end = scalar::greater(end, term.place + term.count);
        });
    }
    std::int64_t carry = 0;
    bool has_digits = false;
    for (int start = lowest; start < end; start += window) {
        std::int64_t columns[window] = {};
        GRIDLIGHT_KEEP_LOOP
        for (const auto& factors : polynomial) {
            for_each_term(factors, [&](const Term& term) {
                for (int index = 0; index < Term::most_digits; ++index) {
                    const int column = term.place + index - start;
                    const std::int64_t digit = term.digits[index];
                    if (column >= 0 && column < window) columns[column] += term.is_negative ? -digit : digit;
                }
            });
        }
        for (const std::int64_t column : columns) {
            carry += column;
            has_digits = has_digits || static_cast<std::uint32_t>(carry) != 0;
            carry >>= Term::digit_bits;
        }
    }
    return carry < 0 ? -1 : int{carry > 0 || has_digits};
}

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
