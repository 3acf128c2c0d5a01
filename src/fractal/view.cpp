// Checking views, and arithmetic on their decimals.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "fractal/big_float.h"
#include "gridlight/fractal_view.h"

namespace gridlight {
namespace {

using fractal::BigFloat;
using fractal::ordinary_bits;
using fractal::shown;

constexpr double farthest = 1e6, most_aspect = 1e9;
/// A zoom with these digits places the pixels as well as a double can.
constexpr int zoom_digits = 20;

void check_part(const std::string& decimal, const std::string& name) {
    if (std::abs(BigFloat(decimal, ordinary_bits, name).to_double()) > farthest) {
        throw Error(fmt::format("{} {} is not from -1e6 to 1e6", name, shown(decimal)));
    }
}

void check_point(const DecimalPoint& point, const std::string& name) {
    check_part(point.real, name + " real part");
    check_part(point.imaginary, name + " imaginary part");
}

void check_zoom(const std::string& decimal) {
    const BigFloat zoom(decimal, ordinary_bits, "the zoom");
    const BigFloat least("1e-6", ordinary_bits), most(fmt::format("1e{}", max_zoom_digits), ordinary_bits);
    if (mpfr_less_p(zoom, least) != 0 || mpfr_greater_p(zoom, most) != 0) {
        throw Error(fmt::format("the zoom {} is not from 1e-6 to 1e{}", shown(decimal), max_zoom_digits));
    }
}

/// The middle of an interval, as a decimal that is exact or as good as that, and the interval's length.
std::string middle_of(const std::string& least, const std::string& greatest, const char* axis, BigFloat& length) {
    constexpr int spare_digits = 40, bits_a_digit = 4;
    const int digits = static_cast<int>(std::max(least.size(), greatest.size())) + spare_digits;
    const mpfr_prec_t bits = mpfr_prec_t{bits_a_digit} * digits;
    BigFloat low(least, bits), high(greatest, bits);
    mpfr_sub(length, high, low, MPFR_RNDN);
    if (mpfr_sgn(length) <= 0) {
        throw Error(
            fmt::format("the least {} part, {}, is not below the greatest, {}", axis, shown(least), shown(greatest)));
    }
    mpfr_add(low, low, high, MPFR_RNDN);
    mpfr_div_2ui(low, low, 1, MPFR_RNDN);
    return low.to_decimal(digits - spare_digits / 4);
}

}  // namespace

FractalView FractalView::between(const DecimalPoint& least, const DecimalPoint& greatest) {
    check_point(least, "the least");
    check_point(greatest, "the greatest");
    BigFloat width(ordinary_bits), height(ordinary_bits), ratio(ordinary_bits);
    FractalView view{.center = {middle_of(least.real, greatest.real, "real", width),
                                middle_of(least.imaginary, greatest.imaginary, "imaginary", height)}};
    mpfr_ui_div(ratio, 4, height, MPFR_RNDN);
    view.zoom = ratio.to_decimal(zoom_digits);
    mpfr_div(ratio, width, height, MPFR_RNDN);
    view.aspect = ratio.to_double();
    view.validate();
    return view;
}

void FractalView::validate() const {
    check_point(center, "the centre's");
    check_zoom(zoom);
    if (julia) check_point(*julia, "the Julia set's");
    if (!std::isfinite(rotation)) throw Error(fmt::format("the rotation {} is not finite", rotation));
    if (aspect && !(*aspect >= 1 / most_aspect && *aspect <= most_aspect)) {
        throw Error(fmt::format("the view's width over its height, {}, is not from 1e-9 to 1e9", *aspect));
    }
}

std::string zoom_between(const std::string& from, const std::string& to, double share) {
    check_zoom(from);
    check_zoom(to);
    if (share == 0 || share == 1) return share == 0 ? from : to;
    const BigFloat start(from, ordinary_bits);
    BigFloat zoom(to, ordinary_bits), power(ordinary_bits);
    mpfr_set_d(power, share, MPFR_RNDN);
    mpfr_div(zoom, zoom, start, MPFR_RNDN);
    mpfr_pow(zoom, zoom, power, MPFR_RNDN);
    mpfr_mul(zoom, zoom, start, MPFR_RNDN);
    return zoom.to_decimal(zoom_digits);
}

}  // namespace gridlight
