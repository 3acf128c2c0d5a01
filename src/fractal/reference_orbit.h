// The orbit of a deep view's centre, in long numbers.
#pragma once

#include <functional>
#include <vector>

#include "fractal/big_float.h"
#include "fractal/jobs.h"

namespace gridlight::fractal {

class ReferenceOrbit {
public:
    /// For samples that are at least 2 to this power apart.
    ReferenceOrbit(const DecimalPoint& center, int spacing_exponent);

    int spacing_exponent() const { return spacing_exponent_; }
    const std::vector<WidePoint>& points() const { return points_; }
    /// The earlier index whose value the last one repeats, or else the last itself.
    int after_last() const { return is_periodic_ ? marked_index_ : static_cast<int>(points_.size()) - 1; }

    /// Goes on until it serves that limit, is of no more use, or repeats. Now and then it reports its share; that may
    /// throw.
    void extend(int limit, const std::function<void(double)>& on_progress);

private:
    /// A square of a size, as a mantissa and an exponent.
    struct Scale {
        double mantissa;
        long exponent;
    };

    void step();
    void record();
    void look_for_cycle();

    int spacing_exponent_;
    BigFloat real_, imaginary_, x_, y_, x_squared_, y_squared_, scratch_, marked_x_, marked_y_;
    /// How far the orbits of neighbouring samples have drawn apart, at least, squared. It is at most 1.
    Scale apart_, marked_apart_{};
    int marked_index_ = 0;
    bool is_spent_ = false, is_periodic_ = false;
    std::vector<WidePoint> points_;
};

}  // namespace gridlight::fractal
