// Lane code: complex numbers with an exponent of their own, for what a double's range cannot hold.

constexpr int exponent_bias = 1023, exponent_shift = 20;

/// The value is `mantissa` times 2 to the `exponent`. In normal form, the greater part is from 1 to 2.
struct Wide {
    Two<Double> mantissa;
    Int exponent;
};

/// The exponent of the greater part. Zero has that of -exponent_bias.
GRIDLIGHT_LANES Int exponent_of(const Two<Double>& value) {
    constexpr int magnitude_bits = 0x7FFFFFFF;
    return (greater(high_word(value.x) & magnitude_bits, high_word(value.y) & magnitude_bits) >> exponent_shift) -
           exponent_bias;
}

/// 0 below the range of doubles, and their greatest power above it.
GRIDLIGHT_LANES Double power_of_two(Int exponent) {
    const Int biased = lesser(greater(exponent + exponent_bias, Int(0)), Int(2 * exponent_bias));
    return double_with_high_word(biased << exponent_shift);
}

GRIDLIGHT_LANES Two<Double> flattened(const Wide& value) {
    return value.mantissa * power_of_two(value.exponent);
}

/// The same value, with an exponent of 0 outside the mask.
GRIDLIGHT_LANES Wide flattened_unless(Mask mask, const Wide& value) {
    const Int exponent = select(mask, value.exponent, Int(0));
    return {flattened({value.mantissa, value.exponent - exponent}), exponent};
}

GRIDLIGHT_LANES Wide normalized(const Wide& value) {
    const Int shift = exponent_of(value.mantissa);
    const Int exponent = lesser(greater(value.exponent + shift, Int(least_exponent)), Int(-least_exponent));
    return {value.mantissa * power_of_two(Int(0) - shift),
            select(shift == -exponent_bias, Int(least_exponent), exponent)};
}

GRIDLIGHT_LANES Wide product(const Wide& a, const Wide& b) {
    return {times(a.mantissa, b.mantissa), a.exponent + b.exponent};
}

/// With the exponent that is given.
GRIDLIGHT_LANES Wide sum_at(Int exponent, const Wide& a, const Wide& b) {
    return {mul_add(a.mantissa, power_of_two(a.exponent - exponent), b.mantissa * power_of_two(b.exponent - exponent)),
            exponent};
}

/// In normal form. The terms are in that form, or products of a few that are.
GRIDLIGHT_LANES Wide sum(const Wide& a, const Wide& b) {
    return normalized(sum_at(greater(a.exponent, b.exponent), a, b));
}

GRIDLIGHT_LANES Wide doubled(const Wide& value) {
    return {value.mantissa, value.exponent + 1};
}

GRIDLIGHT_LANES Wide either(Mask mask, const Wide& if_set, const Wide& otherwise) {
    return {select(mask, if_set.mantissa, otherwise.mantissa), select(mask, if_set.exponent, otherwise.exponent)};
}
