// MPFR's numbers, owned.
#pragma once

#include <mpfr.h>

#include <string>

namespace gridlight::fractal {

class BigFloat {
public:
    /// Zero.
    explicit BigFloat(mpfr_prec_t bits) {
        mpfr_init2(value_, bits);
        mpfr_set_zero(value_, 1);
    }
    /// The nearest to a decimal. Throws an Error that begins with `name` if it is not one.
    BigFloat(const std::string& decimal, mpfr_prec_t bits, const std::string& name = "the number");
    BigFloat(const BigFloat&) = delete;
    BigFloat& operator=(const BigFloat&) = delete;
    ~BigFloat() { mpfr_clear(value_); }

    operator mpfr_ptr() { return value_; }
    operator mpfr_srcptr() const { return value_; }
    /// MPFR's macros reach into their arguments.
    mpfr_srcptr operator->() const { return value_; }

    double to_double() const { return mpfr_get_d(value_, MPFR_RNDN); }
    /// With at most so many significant digits.
    std::string to_decimal(int digits) const;

private:
    mpfr_t value_;
};

/// Enough for a double to be rounded from it as if from the exact number, and for a zoom's logarithm.
constexpr mpfr_prec_t ordinary_bits = 192;

/// A decimal as messages show it: in quotes, and shortened.
std::string shown(const std::string& decimal);

}  // namespace gridlight::fractal
