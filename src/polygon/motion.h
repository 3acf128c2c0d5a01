// The two steps that may round a coordinate before it is taken as exact: turning it, and putting it on a grid.
// They use only operations that have the same bits on every device.
#pragma once

#include <cmath>

#include "gridlight/host_device.h"
#include "gridlight/polygon.h"

namespace gridlight::polygon {

struct Turn {
    double cosine = 1, sine = 0;

    GRIDLIGHT_INLINE DVec2 operator()(DVec2 point) const {
        return {fma(cosine, point.x, -sine * point.y), fma(sine, point.x, cosine * point.y)};
    }
    GRIDLIGHT_INLINE bool is_exact() const { return cosine == 0 || sine == 0; }
    GRIDLIGHT_INLINE Turn inverse() const { return {cosine, -sine}; }
};

/// Counter-clockwise by a finite angle. The cosine and sine are within 2e-16.
GRIDLIGHT_INLINE Turn turn_by(double degrees) {
    constexpr double radians_a_degree = 0.017453292519943295, its_rounding = 2.9486522708701687e-19;
    const double within_circle = fabs(degrees) <= 360 ? degrees : fmod(degrees, 360.0);
    const double quarters = rint(within_circle / 90), rest = within_circle - 90 * quarters;
    const double angle = rest * radians_a_degree, square = angle * angle;
    const double angle_rounding = fma(rest, its_rounding, fma(rest, radians_a_degree, -angle));

    // Taylor's series from their third terms on, by Horner's rule.
    constexpr int last_power = 18;
    double cosine_tail = 1, sine_tail = 1;
    for (int power = last_power; power > 2; power -= 2) {
        cosine_tail = fma(square * (-1.0 / ((power - 1) * power)), cosine_tail, 1.0);
        sine_tail = fma(square * (-1.0 / (power * (power + 1))), sine_tail, 1.0);
    }
    const double cosine = 1 - fma(square / 2, cosine_tail, angle * angle_rounding);
    // Half a quarter turn takes the axes exactly onto the diagonals.
    const double sine = fabs(rest) == 45 ? copysign(cosine, rest)
                                         : angle + fma(angle * square * (-1.0 / 6), sine_tail, angle_rounding * cosine);

    const int quarter = static_cast<int>(quarters) & 3;
    const Turn within_half = quarter % 2 == 0 ? Turn{cosine, sine} : Turn{-sine, cosine};
    return quarter < 2 ? within_half : Turn{-within_half.cosine, -within_half.sine};
}

/// How far, relatively, the quotient of two decimals can be from that of their doubles.
constexpr double quotient_error = 0x1p-51;

/// A quotient that is a half but for rounding is one.
GRIDLIGHT_INLINE double whole_steps(double coordinate, double resolution) {
    const double steps = coordinate / resolution, below = floor(steps);
    return steps - below + fabs(steps) * quotient_error >= 0.5 ? below + 1 : below;
}

}  // namespace gridlight::polygon
