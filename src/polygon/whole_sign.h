// A polynomial's sign by arithmetic on whole numbers, which is slow and never in doubt.
#pragma once

#include <climits>

#include "polygon/polynomial.h"

namespace gridlight::polygon {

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

}  // namespace gridlight::polygon
