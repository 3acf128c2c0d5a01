#include "fractal/exact.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

#include "fractal/big_float.h"

namespace gridlight::test {
namespace {

using fractal::BigFloat;

class ExactView {
public:
    ExactView(const FractalView& view, Size size)
        : view_(view),
          size_(size),
          bits_(128 + std::max(0L, mpfr_get_exp(BigFloat(view.zoom, 64)))),
          step_(view.zoom, bits_) {
        mpfr_mul_si(step_, step_, size.height, MPFR_RNDN);
        mpfr_ui_div(step_, 4, step_, MPFR_RNDN);
    }

    int count(double column, double row, int limit) const {
        BigFloat real(view_.center.real, bits_), imaginary(view_.center.imaginary, bits_);
        move_to(column, row, real, imaginary);
        BigFloat x(bits_), y(bits_), xx(bits_), yy(bits_), sum(bits_);
        for (int n = 0; n < limit; ++n) {
            mpfr_sqr(xx, x, MPFR_RNDN);
            mpfr_sqr(yy, y, MPFR_RNDN);
            mpfr_add(sum, xx, yy, MPFR_RNDN);
            if (mpfr_cmp_ui(sum, 4) > 0) return n;
            mpfr_mul_2ui(x, x, 1, MPFR_RNDN);
            mpfr_fma(y, x, y, imaginary, MPFR_RNDN);
            mpfr_sub(x, xx, yy, MPFR_RNDN);
            mpfr_add(x, x, real, MPFR_RNDN);
        }
        return limit;
    }

    DecimalPoint point(int column, int row) const {
        BigFloat real(view_.center.real, bits_), imaginary(view_.center.imaginary, bits_);
        move_to(column, row, real, imaginary);
        const int digits = static_cast<int>(bits_ / 4);
        return {real.to_decimal(digits + digits / 8), imaginary.to_decimal(digits + digits / 8)};
    }

private:
    void move_to(double column, double row, BigFloat& real, BigFloat& imaginary) const {
        const double stretch = view_.aspect ? *view_.aspect * size_.height / size_.width : 1;
        const double right = (column + 0.5 - size_.width / 2.0) * stretch;
        const double up = (size_.height / 2.0 - row - 0.5) * (view_.flipped ? -1 : 1);
        const double angle = view_.rotation * std::numbers::pi / 180;
        BigFloat shift(bits_);
        mpfr_mul_d(shift, step_, right * std::cos(angle) - up * std::sin(angle), MPFR_RNDN);
        mpfr_add(real, real, shift, MPFR_RNDN);
        mpfr_mul_d(shift, step_, right * std::sin(angle) + up * std::cos(angle), MPFR_RNDN);
        mpfr_add(imaginary, imaginary, shift, MPFR_RNDN);
    }

    FractalView view_;
    Size size_;
    mpfr_prec_t bits_;
    BigFloat step_;
};

}  // namespace

std::vector<std::uint32_t> counts_of(const Device& device, const FractalView& view, const FractalOptions& options) {
    return Fractal(device, view, options).counts().download();
}

Comparison compare_with_exact(const std::vector<std::uint32_t>& counts, const FractalView& view, Size size, int limit) {
    constexpr double shift = 1e-6;
    const ExactView exact(view, size);
    Comparison result;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const int count = exact.count(x, y, limit);
            const bool is_right = static_cast<int>(counts[y * size.width + x]) == count;
            // Only a mismatch is worth two more orbits.
            if (!is_right && (exact.count(x + shift, y, limit) != count || exact.count(x, y + shift, limit) != count))
                continue;
            ++result.stable;
            result.wrong += is_right ? 0 : 1;
        }
    }
    return result;
}

FractalView wander(Random& random, int zoom_digits) {
    constexpr Size size{24, 24};
    FractalView view;
    for (int digits = 1; digits <= zoom_digits; ++digits) {
        std::vector<Escape> escapes(size.area());
        Fractal(Device::cpu(1), view, {.size = size, .iterations = 100'000}).measure(escapes);
        std::vector<int> near;
        for (int pixel = 0; pixel < size.area(); ++pixel) {
            const float distance = std::hypot(escapes[pixel].distance_x, escapes[pixel].distance_y);
            if (distance > 0 && distance < 0.5F) near.push_back(pixel);
        }
        if (near.empty()) throw Error("the boundary is lost at zoom " + view.zoom);
        // Low counts keep brute force quick.
        std::ranges::stable_sort(near, {}, [&](int pixel) { return escapes[pixel].count; });
        const int pixel = near[random.integer(0, static_cast<int>(near.size() - 1) / (digits == 1 ? 1 : 2))];
        view = {.center = ExactView(view, size).point(pixel % size.width, pixel / size.width),
                .zoom = "1e" + std::to_string(digits)};
    }
    return view;
}

}  // namespace gridlight::test
