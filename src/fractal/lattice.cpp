#include "fractal/lattice.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "fractal/big_float.h"
#include "fractal/direct.h"

namespace gridlight::fractal {
namespace {

using glm::dvec2;

dvec2 rounded(const DecimalPoint& point) {
    return {BigFloat(point.real, ordinary_bits).to_double(), BigFloat(point.imaginary, ordinary_bits).to_double()};
}

/// Exact for quarter turns.
dvec2 direction_of(double degrees) {
    constexpr int turn = 360;
    BigFloat angle(ordinary_bits), cosine(ordinary_bits), sine(ordinary_bits);
    mpfr_set_d(angle, degrees, MPFR_RNDN);
    mpfr_cosu(cosine, angle, turn, MPFR_RNDN);
    mpfr_sinu(sine, angle, turn, MPFR_RNDN);
    return {cosine.to_double(), sine.to_double()};
}

/// The exponent of the spacing at which rounding moves a sample as far as its neighbour.
int rounding_exponent(Precision precision) {
    return 1 -
           (precision == Precision::float32 ? std::numeric_limits<float>::digits : std::numeric_limits<double>::digits);
}

/// Parts so small that an orbit could underflow become 0. They are far below any spacing that the type is used for.
template <class Number>
scalar::Two<Number> in_type(dvec2 value) {
    constexpr double least = std::is_same_v<Number, float> ? 0x1p-60 : 0x1p-200;
    const auto part = [](double exact) { return static_cast<Number>(std::abs(exact) < least ? 0 : exact); };
    return {part(value.x), part(value.y)};
}

}  // namespace

Lattice::Lattice(const FractalView& view, Size size) : size_(size), center_(rounded(view.center)) {
    if (view.julia) julia_ = rounded(*view.julia);
    BigFloat step(view.zoom, ordinary_bits);
    mpfr_mul_si(step, step, size.height, MPFR_RNDN);
    mpfr_ui_div(step, 4, step, MPFR_RNDN);
    long exponent = 0;
    const double vertical = mpfr_get_d_2exp(&exponent, step, MPFR_RNDN);
    const double horizontal = view.aspect ? vertical * (*view.aspect * size.height / size.width) : vertical;
    unit_exponent_ = static_cast<int>(exponent);
    spacing_exponent_ = unit_exponent_ + std::ilogb(std::min(horizontal, vertical));

    const dvec2 right = direction_of(view.rotation);
    across_ = right * horizontal;
    down_ = dvec2(right.y, -right.x) * (view.flipped ? -vertical : vertical);
}

bool Lattice::is_resolved_by(Precision precision, Tolerance tolerance) const {
    const int spare_bits = tolerance == Tolerance::counts ? 26 : 8;
    return precision == Precision::deep || spacing_exponent_ >= rounding_exponent(precision) + spare_bits;
}

Precision Lattice::choose(Precision wanted, Tolerance tolerance) const {
    constexpr int blockiest = 4;  // 16 neighbours along a side round to one point.
    if (wanted == Precision::deep && julia_) throw Error("a Julia set has no deep precision, only float and double");
    Precision chosen = wanted;
    if (wanted == Precision::automatic) {
        if (is_resolved_by(Precision::float32, tolerance)) return Precision::float32;
        chosen = julia_ || is_resolved_by(Precision::float64, tolerance) ? Precision::float64 : Precision::deep;
    }
    if (chosen != Precision::deep && spacing_exponent_ < rounding_exponent(chosen) - blockiest) {
        throw Error(fmt::format("this zoom is too deep for {}: its samples are about 1e{:.0f} apart{}", name_of(chosen),
                                spacing_exponent_ * std::log10(2.0),
                                julia_ ? ", and a Julia set has no deep precision" : ""));
    }
    return chosen;
}

template <class Sample>
Window<Sample> Lattice::window_of(const Rows<Sample>& rows) const {
    return {.samples = rows.samples,
            .width = size_.width,
            .rows = rows.count,
            .middle = dvec2(size_.width - 1, size_.height - 1 - 2 * rows.first) / 2.0,
            .across = across_,
            .down = down_,
            .limit = rows.limit,
            .trapped_count = rows.trapped_count};
}

template <class Number, class Sample>
DirectJob<Number, Sample> Lattice::direct_job(const Rows<Sample>& rows) const {
    const double unit = std::ldexp(1.0, unit_exponent_);
    // The last tiles may reach past the image.
    const dvec2 reach = abs(center_) + unit * (abs(across_) * (size_.width / 2.0 + tile_side) +
                                               abs(down_) * (size_.height / 2.0 + tile_side));
    const double rounding = 4 * std::numeric_limits<Number>::epsilon() * (reach.x + reach.y);
    const auto spread_of = [&](int width, int height) {
        constexpr double slack = 1 + 0x1p-16;
        const dvec2 diagonal = across_ * (width - 1.0) + down_ * (height - 1.0);
        return static_cast<float>(slack * (unit * length(diagonal) / 2 + rounding));
    };
    return {.window = window_of(rows),
            .center = in_type<Number>(center_),
            .across = in_type<Number>(across_ * unit),
            .down = in_type<Number>(down_ * unit),
            .julia = in_type<Number>(julia_.value_or(dvec2(0))),
            .unit = static_cast<Number>(unit),
            .tile_spread = spread_of(tile_side, tile_side),
            .patch_spread = spread_of(patch_width, patch_height),
            .is_julia = julia_.has_value()};
}

template <class Sample>
DeepJob<Sample> Lattice::deep_job(const Rows<Sample>& rows, const OrbitView& orbit) const {
    const bool underflows = unit_exponent_ < std::numeric_limits<double>::min_exponent;
    return {.window = window_of(rows),
            .orbit = orbit,
            .center = {center_.x, center_.y},
            .across = {across_.x, across_.y},
            .down = {down_.x, down_.y},
            .unit = underflows ? 0 : std::ldexp(1.0, unit_exponent_),
            .unit_exponent = unit_exponent_};
}

template DirectJob<float, std::uint32_t> Lattice::direct_job(const Rows<std::uint32_t>&) const;
template DirectJob<double, std::uint32_t> Lattice::direct_job(const Rows<std::uint32_t>&) const;
template DirectJob<float, Escape> Lattice::direct_job(const Rows<Escape>&) const;
template DirectJob<double, Escape> Lattice::direct_job(const Rows<Escape>&) const;
template DeepJob<std::uint32_t> Lattice::deep_job(const Rows<std::uint32_t>&, const OrbitView&) const;
template DeepJob<Escape> Lattice::deep_job(const Rows<Escape>&, const OrbitView&) const;

}  // namespace gridlight::fractal
