#include "fractal/big_float.h"

#include <fmt/core.h>

#include <cstdlib>
#include <memory>

#include "gridlight/error.h"

namespace gridlight::fractal {

BigFloat::BigFloat(const std::string& decimal, mpfr_prec_t bits, const std::string& name) : BigFloat(bits) {
    // MPFR would also take "inf", "nan", other exponent marks and the locale's own point.
    const std::size_t stray = decimal.find_first_not_of("0123456789+-.eE");
    if (stray == std::string::npos && mpfr_set_str(value_, decimal.c_str(), 10, MPFR_RNDN) == 0) return;
    const std::string place = stray == std::string::npos ? "" : fmt::format("; see its character {}", stray + 1);
    throw Error(fmt::format("{} {} is not a decimal number such as -0.75 or 2.5e300{}", name, shown(decimal), place));
}

std::string BigFloat::to_decimal(int digits) const {
    if (mpfr_zero_p(value_) != 0) return "0";
    // Unlike mpfr_printf, this knows no locale.
    mpfr_exp_t point = 0;
    const std::unique_ptr<char, decltype(&mpfr_free_str)> owned(
        mpfr_get_str(nullptr, &point, 10, digits, value_, MPFR_RNDN), mpfr_free_str);
    std::string text = owned.get();
    text.insert(text.begin() + (text.starts_with('-') ? 2 : 1), '.');
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return point == 1 ? text : fmt::format("{}e{}", text, point - 1);
}

std::string shown(const std::string& decimal) {
    constexpr std::size_t half = 24;
    if (decimal.size() <= 2 * half) return fmt::format("\"{}\"", decimal);
    return fmt::format("\"{}...{}\"", decimal.substr(0, half), decimal.substr(decimal.size() - half));
}

}  // namespace gridlight::fractal
