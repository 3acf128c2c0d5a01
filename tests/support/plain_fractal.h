// The loop that defines a count in floats or doubles, as docs/fractals.md states it.
#pragma once

#include <cmath>

#include "fractal/lattice.h"

namespace gridlight::test {

template <class Number>
class PlainFractal {
public:
    PlainFractal(const FractalView& view, Size size, int limit)
        : job_(
              fractal::Lattice(view, size).direct_job<Number, std::uint32_t>({nullptr, 0, size.height, limit, limit})) {
    }

    GRIDLIGHT_INLINE std::uint32_t count(int column, int row) const {
        using std::fma;
        const Number right = static_cast<Number>(column) - job_.window.middle.x,
                     down = static_cast<Number>(row) - job_.window.middle.y;
        Number x = fma(job_.across.x, right, fma(job_.down.x, down, job_.center.x));
        Number y = fma(job_.across.y, right, fma(job_.down.y, down, job_.center.y));
        const Number real = job_.is_julia ? job_.julia.x : x, imaginary = job_.is_julia ? job_.julia.y : y;
        int n = job_.is_julia ? 0 : 1;
        for (; n < job_.window.limit && fma(x, x, y * y) <= 4; ++n) {
            const Number next_x = fma(x, x, fma(-y, y, real));
            y = fma(x + x, y, imaginary);
            x = next_x;
        }
        return n;
    }

private:
    fractal::DirectJob<Number, std::uint32_t> job_;
};

}  // namespace gridlight::test
