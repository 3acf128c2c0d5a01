// What a picture of the Mandelbrot set or of a Julia set shows.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "gridlight/error.h"

namespace gridlight {

/// A zoom is from 1e-6 to 10 to this power.
constexpr int max_zoom_digits = 100'000;
constexpr std::uint32_t max_iterations = 1'000'000'000;
constexpr int max_fractal_side = 1 << 20;

/// Its parts are decimals of any length, such as "-0.75" or "2.5e-300", from -1e6 to 1e6.
struct DecimalPoint {
    std::string real = "0", imaginary = "0";

    bool operator==(const DecimalPoint&) const = default;
};

/// With no rotation, the middle of pixel (x, y) of W by H is at
///     center + (x + 0.5 - W/2) * s + (H/2 - y - 0.5) * s * i,   where s = 4 / (zoom * H).
struct FractalView {
    DecimalPoint center;
    std::string zoom = "1";  ///< A decimal. The view is 4 / zoom high.
    /// In degrees. The view turns counter-clockwise in the plane, so that what it shows turns the other way.
    double rotation = 0;
    bool flipped = false;          ///< The rows are in reverse order: the imaginary axis points down.
    std::optional<double> aspect;  ///< The view's width over its height, from 1e-9 to 1e9. By default, the image's.
    std::optional<DecimalPoint> julia;  ///< Shows the Julia set of this c in place of the Mandelbrot set.

    /// The rectangle between two corners, stretched to the image, with the greater imaginary part at the top.
    static FractalView between(const DecimalPoint& least, const DecimalPoint& greatest);

    /// Throws if a number is malformed or past its limit.
    void validate() const;

    bool operator==(const FractalView&) const = default;
};

/// The zoom that lies a share of the way from one to another, at a steady rate. 0 and 1 give those two as they are.
std::string zoom_between(const std::string& from, const std::string& to, double share);

}  // namespace gridlight
