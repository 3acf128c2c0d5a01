// Rounding the orbit is harmless while it is far less than the distance between the orbits of neighbouring samples.
// That distance grows from the spacing to about 1, so each step has only the bits that it needs.
#include "fractal/reference_orbit.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "grid/memory.h"

namespace gridlight::fractal {
namespace {

constexpr long spare_bits = 64;

/// Whole limbs, for values that are 2 to this power apart.
mpfr_prec_t bits_for(long apart_exponent) {
    return (spare_bits - std::min(apart_exponent, 0L) + GMP_NUMB_BITS - 1) / GMP_NUMB_BITS * GMP_NUMB_BITS;
}

/// The value is lost.
void set_bits(BigFloat& number, mpfr_prec_t bits) {
    if (mpfr_get_prec(number) != bits) mpfr_set_prec(number, bits);
}

void copy(BigFloat& target, const BigFloat& source) {
    set_bits(target, mpfr_get_prec(source));
    mpfr_set(target, source, MPFR_RNDN);
}

/// A mantissa from 1 to 2, or zero with the least exponent.
std::pair<double, std::int32_t> split(const BigFloat& number) {
    long exponent = 0;
    const double mantissa = mpfr_get_d_2exp(&exponent, number, MPFR_RNDN);
    if (mantissa == 0 || exponent <= least_exponent) return {0, least_exponent};
    return {2 * mantissa, exponent - 1};
}

}  // namespace

ReferenceOrbit::ReferenceOrbit(const DecimalPoint& center, int spacing_exponent)
    : spacing_exponent_(std::min(spacing_exponent, 0)),
      real_(center.real, bits_for(spacing_exponent)),
      imaginary_(center.imaginary, bits_for(spacing_exponent)),
      x_(spare_bits),
      y_(spare_bits),
      x_squared_(spare_bits),
      y_squared_(spare_bits),
      scratch_(spare_bits),
      marked_x_(spare_bits),
      marked_y_(spare_bits),
      apart_{0.5, 2L * spacing_exponent_} {
    record();
}

void ReferenceOrbit::extend(int limit, const std::function<void(double)>& on_progress) {
    // An orbit that passes 2 by the spacing is followed until it is well out. Each step gains two bits.
    const std::int64_t length = std::int64_t{limit} - spacing_exponent_ + spare_bits;
    const std::int64_t steps_a_report = std::max<std::int64_t>(1, (1 << 24) / bits_for(spacing_exponent_));
    constexpr double bytes_with_tables =
        2 * sizeof(WidePoint) + sizeof(PlainPoint) + 2.0 * sizeof(Skip) / shortest_skip;
    while (!is_spent_ && !is_periodic_ && std::ssize(points_) < length) {
        if (std::ssize(points_) % steps_a_report == 0) {
            require_memory(Device::cpu(), static_cast<double>(points_.size()) * bytes_with_tables,
                           "the reference orbit");
            on_progress(static_cast<double>(points_.size()) / static_cast<double>(length));
        }
        step();
        record();
        look_for_cycle();
    }
}

/// Three squares cost less than two products. record() has found two of them.
void ReferenceOrbit::step() {
    const mpfr_prec_t bits = mpfr_get_prec(scratch_);
    const bool is_real = mpfr_zero_p(y_) != 0;
    mpfr_add(scratch_, x_, y_, MPFR_RNDN);
    set_bits(x_, bits);
    set_bits(y_, bits);
    if (is_real) {
        // Rounding would lift it off the axis, on which whole intervals never escape.
        mpfr_set_zero(y_, 1);
    } else {
        mpfr_sqr(y_, scratch_, MPFR_RNDN);
        mpfr_sub(y_, y_, x_squared_, MPFR_RNDN);
        mpfr_sub(y_, y_, y_squared_, MPFR_RNDN);
    }
    mpfr_add(y_, y_, imaginary_, MPFR_RNDN);
    mpfr_sub(x_, x_squared_, y_squared_, MPFR_RNDN);
    mpfr_add(x_, x_, real_, MPFR_RNDN);
}

/// Adds the present value to the points, and squares its parts with the bits that it and the next one need.
void ReferenceOrbit::record() {
    const auto [x, x_exponent] = split(x_);
    const auto [y, y_exponent] = split(y_);
    const int exponent = std::max(x_exponent, y_exponent);
    WidePoint point{.z = {std::ldexp(x, x_exponent - exponent), std::ldexp(y, y_exponent - exponent)},
                    .exponents = {exponent}};
    const double squared = point.z.x * point.z.x + point.z.y * point.z.y;

    // A step multiplies distances by |2z|, and adds the spacing.
    const long apart_before = apart_.exponent;
    int shift = 0;
    apart_.mantissa = std::frexp(apart_.mantissa * squared, &shift);
    apart_.exponent += shift + 2L * (exponent + 1);
    if (const long held = std::clamp(apart_.exponent, 2L * spacing_exponent_, 0L); held != apart_.exponent)
        apart_ = {0.5, held};

    const mpfr_prec_t bits = bits_for(std::min(apart_before, apart_.exponent) / 2);
    for (BigFloat* number : {&x_squared_, &y_squared_, &scratch_}) set_bits(*number, bits);
    mpfr_sqr(x_squared_, x_, MPFR_RNDN);
    mpfr_sqr(y_squared_, y_, MPFR_RNDN);

    constexpr double near_circle = 0x1p-4, far_out = 60;
    const double margin = std::ldexp(squared, 2 * exponent) - 4;
    if (std::abs(margin) < near_circle) {
        mpfr_sub_ui(scratch_, x_squared_, 4, MPFR_RNDN);
        mpfr_add(scratch_, scratch_, y_squared_, MPFR_RNDN);
        std::tie(point.margin.x, point.exponents.y) = split(scratch_);
    } else {
        point.exponents.y = std::ilogb(margin);
        point.margin.x = std::ldexp(margin, -point.exponents.y);
    }
    points_.push_back(point);
    // Once the orbits of a view spread over more than |Z|, rebasing them all loses nothing, and most need it anyway.
    constexpr int view_bits = 20;
    is_spent_ = margin > far_out || (points_.size() > 1 && exponent < apart_before / 2 + view_bits);
}

/// By Brent's method. A cycle is taken several times over if it is too short for long skips, and only once its bits are
/// enough for all later rounds.
void ReferenceOrbit::look_for_cycle() {
    constexpr int shortest_loop = 1024;
    const int index = static_cast<int>(points_.size()) - 1;
    if (index < shortest_loop) return;
    is_periodic_ = marked_index_ > 0 && index - marked_index_ >= shortest_loop &&
                   apart_.exponent >= marked_apart_.exponent && mpfr_equal_p(x_, marked_x_) != 0 &&
                   mpfr_equal_p(y_, marked_y_) != 0;
    if (is_periodic_ || !std::has_single_bit(static_cast<unsigned>(index))) return;
    copy(marked_x_, x_);
    copy(marked_y_, y_);
    marked_apart_ = apart_;
    marked_index_ = index;
}

}  // namespace gridlight::fractal
