// Skips are Zhuoran's bilinear approximations (2021) with three more powers of the offset, which make them hold for
// offsets that are 2^30 times as large.
//
// One step is d -> 2Z d (1 + d / 2Z). Term by term, that is at most 2Z d / (1 - d / 2Z), and such maps compose into one
// of their kind: a d / (1 - bend d). So the bend's powers bound all coefficients, those that are left out too.
#include "fractal/orbit_tables.h"

#include <bit>

#include "fractal/lanes.h"
#include "grid/algorithms.h"
#include "gridlight/for_each.h"

namespace gridlight::fractal {
namespace {

using namespace scalar;
using namespace scalar::escape;
using Complex = Two<double>;

GRIDLIGHT_INLINE Wide real(double mantissa, int exponent) {
    return normalized({{mantissa, 0}, exponent});
}

GRIDLIGHT_INLINE Wide size_of(const Wide& value) {
    return {{sqrt(dot(value.mantissa, value.mantissa)), 0}, value.exponent};
}

GRIDLIGHT_INLINE TwoDoubles stored(const Complex& value) {
    return {value.x, value.y};
}

GRIDLIGHT_INLINE Complex loaded(const TwoDoubles& value) {
    return {value.x, value.y};
}

/// A Skip as numbers.
struct Series {
    Wide a, b, bend, drift;
    Complex c1, c2, c3;

    GRIDLIGHT_HD static Series of(const Skip& skip) {
        return {{loaded(skip.a), skip.exponents.x},
                {loaded(skip.b), skip.exponents.y},
                {{skip.bend_and_drift.x, 0}, skip.exponents.z},
                {{skip.bend_and_drift.y, 0}, skip.exponents.w},
                loaded(skip.c1),
                loaded(skip.c2),
                loaded(skip.c3)};
    }

    GRIDLIGHT_HD Skip packed() const {
        return {{a.exponent, b.exponent, bend.exponent, drift.exponent},
                stored(a.mantissa),
                stored(b.mantissa),
                stored(c1),
                stored(c2),
                stored(c3),
                {bend.mantissa.x, drift.mantissa.x}};
    }

    /// The step from one value of the orbit. Near 2 its bend is raised, so that no offset for which it holds escapes.
    GRIDLIGHT_HD static Series of(const WidePoint& wide) {
        constexpr int escape_room = 6;
        const Wide a{loaded(wide.z), wide.exponents.x + 1};
        const double squared = dot(a.mantissa, a.mantissa), margin = wide.margin.x;
        if (squared == 0 || margin >= 0) return {a, real(1, 0), real(1, -least_exponent), real(0, 0), {}, {}, {}};
        const Wide inverse{Complex{a.mantissa.x, -a.mantissa.y} * (1 / squared), -a.exponent};
        const Wide bend = sum(size_of(inverse), {{-1 / margin, 0}, -wide.exponents.y - escape_room});
        return {a,  real(1, 0), bend, real(0, 0), flattened({inverse.mantissa, inverse.exponent - bend.exponent}),
                {}, {}};
    }

    /// This, and then `next`.
    GRIDLIGHT_HD Series then(const Series& next) const {
        Series both{normalized(product(next.a, a)), sum(product(next.a, b), next.b),
                    sum(bend, product(size_of(a), next.bend)),
                    sum(sum(drift, next.drift), product(size_of(b), next.bend))};
        // In terms of the new u, this gives d g with g = 1 + g1 u + g2 u^2 + g3 u^3, and the next one's own u is h u g.
        const double scale = power_of_two(bend.exponent - both.bend.exponent);
        const Complex g1 = c1 * scale, g2 = c2 * (scale * scale), g3 = c3 * (scale * scale * scale);
        const Complex h = flattened({a.mantissa, a.exponent + next.bend.exponent - both.bend.exponent});
        const Complex h_squared = times(h, h);
        const Complex k1 = times(next.c1, h), k2 = times(next.c2, h_squared), k3 = times(next.c3, times(h_squared, h));
        // The whole is g + k1 u g^2 + k2 u^2 g^3 + k3 u^3 g^4.
        both.c1 = g1 + k1;
        both.c2 = times_plus(k1, g1 * 2, g2 + k2);
        both.c3 = times_plus(k1, times_plus(g1, g1, g2 * 2), times_plus(k2, g1 * 3, g3 + k3));
        return both;
    }
};

/// Below every exponent.
constexpr int no_reach = 2 * least_exponent;

struct MakePlain {
    const WidePoint* wide;
    PlainPoint* plain;
    int last;

    GRIDLIGHT_HD void operator()(Index at) const {
        const WidePoint& point = wide[at.x];
        // The greater part of such an offset is under half of Z's, and its length under a quarter of the margin.
        const int calm =
            point.margin.x < 0 && at.x < last ? lesser(point.exponents.x - 1, point.exponents.y - 3) : no_reach;
        plain[at.x] = {stored(flattened({loaded(point.z), point.exponents.x})),
                       stored(flattened({loaded(point.margin), point.exponents.y})),
                       {no_reach, no_reach, calm, 0}};
    }
};

struct MakeShortestSkip {
    const WidePoint* wide;
    PlainPoint* plain;
    Skip* skips;

    GRIDLIGHT_HD void operator()(Index at) const {
        const int start = static_cast<int>(at.x) * shortest_skip;
        Series series = Series::of(wide[start + 1]);
        GRIDLIGHT_KEEP_LOOP
        for (int step = 2; step <= shortest_skip; ++step) series = series.then(Series::of(wide[start + step]));
        skips[place_of_skip(start, shortest_skip)] = series.packed();
        if (series.bend.exponent == -least_exponent) return;
        plain[start + 1].reaches.x = bend_room - series.bend.exponent;
        plain[start + 1].reaches.y = drift_room - series.drift.exponent;
    }
};

struct JoinSkips {
    Skip* skips;
    int length;

    GRIDLIGHT_HD void operator()(Index at) const {
        const int start = static_cast<int>(at.x) * length, half = length / 2;
        const Series first = Series::of(skips[place_of_skip(start, half)]);
        skips[place_of_skip(start, length)] = first.then(Series::of(skips[place_of_skip(start + half, half)])).packed();
    }
};

}  // namespace

OrbitTables::OrbitTables(const Device& device, std::span<const WidePoint> points, int after_last)
    : wide_(device, points),
      plain_(device, points.size()),
      skips_(device, 2 * points.size() / shortest_skip + 1),
      after_last_(after_last) {
    const int last = static_cast<int>(points.size()) - 1;
    clear(device, skips_.data(), 1);
    for_each(device, {last + 1}, MakePlain{wide_.data(), plain_.data(), last});
    for_each(device, {(last - 1) / shortest_skip}, MakeShortestSkip{wide_.data(), plain_.data(), skips_.data()});
    for (int length = 2 * shortest_skip; length < last; length *= 2) {
        for_each(device, {(last - 1) / length}, JoinSkips{skips_.data(), length});
    }
}

OrbitView OrbitTables::view() const {
    const int last = static_cast<int>(wide_.size()) - 1;
    return {wide_.data(), plain_.data(), skips_.data(),
            last,         after_last_,   static_cast<int>(std::bit_floor(static_cast<unsigned>(last - 1)))};
}

}  // namespace gridlight::fractal
