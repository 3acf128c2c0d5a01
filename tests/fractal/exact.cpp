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

/// The orbit of c and its derivative by c.
struct SlopedOrbit {
    explicit SlopedOrbit(mpfr_prec_t bits) : x(bits), y(bits), dx(bits), dy(bits), next(bits) {}

    void step(const BigFloat& real, const BigFloat& imaginary) {
        multiply_by_z(dx, dy);
        mpfr_mul_2ui(dx, dx, 1, MPFR_RNDN);
        mpfr_mul_2ui(dy, dy, 1, MPFR_RNDN);
        mpfr_add_ui(dx, dx, 1, MPFR_RNDN);
        multiply_by_z(x, y);
        mpfr_add(x, x, real, MPFR_RNDN);
        mpfr_add(y, y, imaginary, MPFR_RNDN);
    }

    void multiply_by_z(BigFloat& a, BigFloat& b) {
        mpfr_fmms(next, a, x, b, y, MPFR_RNDN);
        mpfr_fmma(b, a, y, b, x, MPFR_RNDN);
        mpfr_swap(a, next);
    }

    double log_size() const { return std::log10(std::hypot(x.to_double(), y.to_double())); }
    double log_slope() const { return std::log10(std::hypot(dx.to_double(), dy.to_double())); }

    BigFloat x, y, dx, dy, next;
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
            if (static_cast<int>(counts[y * size.width + x]) == count) continue;
            const bool is_stable =
                exact.count(x + shift, y, limit) == count && exact.count(x, y + shift, limit) == count;
            ++(is_stable ? result.wrong : result.unstable);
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
        std::ranges::sort(near, {}, [&](int pixel) { return std::pair(escapes[pixel].count, pixel); });
        const int pixel = near[random.integer(0, static_cast<int>(near.size() - 1) / (digits == 1 ? 1 : 2))];
        view = {.center = ExactView(view, size).point(pixel % size.width, pixel / size.width),
                .zoom = "1e" + std::to_string(digits)};
    }
    return view;
}

Minibrot minibrot_in(const FractalView& view) {
    const double log_zoom = std::log10(std::stod(view.zoom));
    const int digits = static_cast<int>(3 * log_zoom) + 40;
    const mpfr_prec_t bits = 4 * digits;
    BigFloat real(view.center.real, bits), imaginary(view.center.imaginary, bits), squared(bits), change(bits);
    int period = 0;
    for (SlopedOrbit orbit(bits); period == 0 || orbit.log_size() > orbit.log_slope() - log_zoom + 0.3; ++period)
        orbit.step(real, imaginary);

    // Newton's method for the c whose orbit is back at 0 after the period.
    double log_scale = 0;
    for (int round = 0; round < 40; ++round) {
        SlopedOrbit orbit(bits);
        log_scale = 0;
        for (int n = 0; n < period; ++n) {
            if (n > 0) log_scale += orbit.log_size() + std::log10(2);
            orbit.step(real, imaginary);
        }
        log_scale += orbit.log_slope();
        mpfr_fmma(squared, orbit.dx, orbit.dx, orbit.dy, orbit.dy, MPFR_RNDN);
        mpfr_fmma(change, orbit.x, orbit.dx, orbit.y, orbit.dy, MPFR_RNDN);
        mpfr_div(change, change, squared, MPFR_RNDN);
        mpfr_sub(real, real, change, MPFR_RNDN);
        mpfr_fmms(change, orbit.y, orbit.dx, orbit.x, orbit.dy, MPFR_RNDN);
        mpfr_div(change, change, squared, MPFR_RNDN);
        mpfr_sub(imaginary, imaginary, change, MPFR_RNDN);
    }
    const double whole = std::floor(log_scale);
    return {{{real.to_decimal(digits), imaginary.to_decimal(digits)},
             std::to_string(std::pow(10, log_scale - whole)) + "e" + std::to_string(static_cast<int>(whole))},
            period};
}

}  // namespace gridlight::test
