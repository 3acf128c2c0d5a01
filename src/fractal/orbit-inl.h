// Lane code: iterating z -> z^2 + c in floats or doubles, and measuring how an orbit leaves.

template <class Number>
using RealOf = std::conditional_t<std::is_same_v<Number, float>, Float, Double>;

template <class Real>
GRIDLIGHT_LANES Real widened(Float value) {
    if constexpr (std::is_same_v<Real, Float>) {
        return value;
    } else {
        return to_double(value);
    }
}

template <class Real>
GRIDLIGHT_LANES Float narrowed(Real value) {
    if constexpr (std::is_same_v<Real, Float>) {
        return value;
    } else {
        return to_float(value);
    }
}

template <class Number>
GRIDLIGHT_LANES Two<RealOf<Number>> everywhere(const scalar::Two<Number>& value) {
    return {value.x, value.y};
}

/// The complex a b, and a b + c.
template <class Real>
GRIDLIGHT_LANES Two<Real> times(const Two<Real>& a, const Two<Real>& b) {
    return {neg_mul_add(a.y, b.y, a.x * b.x), mul_add(a.x, b.y, a.y * b.x)};
}

template <class Real>
GRIDLIGHT_LANES Two<Real> times_plus(const Two<Real>& a, const Two<Real>& b, const Two<Real>& c) {
    return {mul_add(a.x, b.x, neg_mul_add(a.y, b.y, c.x)), mul_add(a.x, b.y, mul_add(a.y, b.x, c.y))};
}

/// The point at a column and row of a job's window, with `origin` for the view's centre.
template <class Job, class Real>
GRIDLIGHT_LANES Two<Real> point_at(const Job& job, Float column, Float row, const Two<Real>& origin) {
    const Two<Real> on_row = mul_add(everywhere(job.down), widened<Real>(row - job.window.middle.y), origin);
    return mul_add(everywhere(job.across), widened<Real>(column - job.window.middle.x), on_row);
}

/// The step and the test that define a count. NaN is beyond.
template <class Real>
GRIDLIGHT_LANES Two<Real> squared_plus(const Two<Real>& z, const Two<Real>& c) {
    return {mul_add(z.x, z.x, neg_mul_add(z.y, z.y, c.x)), mul_add(z.x + z.x, z.y, c.y)};
}

template <class Real>
GRIDLIGHT_LANES Mask is_within(const Two<Real>& z, Factor<Real> squared_radius = 4) {
    return dot(z, z) <= squared_radius;
}

template <class Real, bool HasSlope>
struct Orbit {
    Two<Real> z, c;
    Two<Real> slope;  ///< The derivative of z by the pixel's point, times the job's unit.
    Real slope_of_c;

    GRIDLIGHT_LANES void step() {
        step_slope(z + z);
        z = squared_plus(z, c);
    }

    /// The bits of two steps, in seven operations for eight: the first finds only half of y, and so doubles nothing.
    GRIDLIGHT_LANES void step_twice() {
        step_slope(z + z);
        const Real x = mul_add(z.x, z.x, neg_mul_add(z.y, z.y, c.x));
        const Real half_y = mul_add(z.x, z.y, c.y * 0.5F), twice_y = half_y * 4;
        step_slope({x + x, twice_y});
        z = {mul_add(x, x, neg_mul_add(half_y, twice_y, c.x)), mul_add(x, twice_y, c.y)};
    }

    GRIDLIGHT_LANES void follow_where(Mask mask, const Orbit& other) {
        z = select(mask, other.z, z);
        if constexpr (HasSlope) slope = select(mask, other.slope, slope);
    }

    /// Lanes outside the mask keep their z only if there is a slope, and so an Escape to measure.
    GRIDLIGHT_LANES void step_where(Mask mask) {
        if constexpr (HasSlope) {
            Orbit next = *this;
            next.step();
            follow_where(mask, next);
        } else {
            step();
        }
    }

    GRIDLIGHT_LANES void step_slope(const Two<Real>& twice_z) {
        if constexpr (HasSlope) slope = times_plus(twice_z, slope, {slope_of_c, 0});
    }
};

/// The words of a sample. `orbit` is `steps_past` steps beyond its count, in the lanes that have escaped.
template <class Real>
GRIDLIGHT_LANES Four<Int> sample_of(const Window<Escape>& window, Mask has_escaped, Int count, Orbit<Real, true> orbit,
                                    Int steps_past = 0) {
    // From the least double above 2, the radius is 30 steps away.
    constexpr int most_steps = 40;
    constexpr float radius = 625, log_log_radius = 3.2153245F, ln_2 = 0.69314718F, farthest = 1e18F;
    if (!any(has_escaped)) return {count, 0, 0, 0};
    GRIDLIGHT_KEEP_LOOP
    for (int step = 0; step < most_steps; ++step) {
        const Mask is_near = has_escaped && is_within(orbit.z, radius * radius);
        if (!any(is_near)) break;
        orbit.step_where(is_near);
        steps_past = plus_one_where(is_near, steps_past);
    }
    const Float2 z{narrowed(orbit.z.x), narrowed(orbit.z.y)}, slope{narrowed(orbit.slope.x), narrowed(orbit.slope.y)};
    const Float squared = greater(dot(z, z), Float(4)), log_z = binary_log(squared) * 0.5F;
    const Float rest = to_float(steps_past) + (1 + log_log_radius) - binary_log(log_z);

    // The gradient of ln|z| in the plane is the conjugate of slope / z.
    const Float2 in_plane = times(z * (1.0F / squared), Float2{slope.x, -slope.y});
    const Float2 gradient{dot(in_plane, Float2{window.across.x, window.across.y}),
                          dot(in_plane, Float2{window.down.x, window.down.y})};
    const Float steepness = dot(gradient, gradient);
    const Mask has_distance = has_escaped && steepness < farthest * farthest;
    const Float2 distance = gradient * (log_z * ln_2 / greater(steepness, Float(1 / (farthest * farthest))));
    return {count, signed_bits_of(select(has_escaped, rest, Float(0))),
            signed_bits_of(select(has_distance, distance.x, Float(0))),
            signed_bits_of(select(has_distance, distance.y, Float(0)))};
}

template <class Real>
GRIDLIGHT_LANES Four<Int> sample_of(const Window<std::uint32_t>& /*window*/, Mask /*has_escaped*/, Int count,
                                    const Orbit<Real, false>& /*orbit*/, Int /*steps_past*/ = 0) {
    return {count, 0, 0, 0};
}

template <class Sample>
GRIDLIGHT_LANES Sample sample_from(const FourWords& words) {
    if constexpr (needs_slope<Sample>) {
        return {scalar::as_bits(words.x), scalar::float_with_bits(words.y), scalar::float_with_bits(words.z),
                scalar::float_with_bits(words.w)};
    } else {
        return words.x;
    }
}

/// Stores the samples of scattered pixels.
template <class Sample>
GRIDLIGHT_LANES void deliver(const Window<Sample>& window, Mask mask, const Two<Int>& pixel, const Four<Int>& sample) {
    Sample* const samples = window.samples;
    const std::int64_t width = window.width;
    const auto store = [&](FourWords at, FourWords words) {
        samples[at.y * width + at.x] = sample_from<Sample>(words);
    };
    for_each_lane(mask, store, Four<Int>{pixel.x, pixel.y, 0, 0}, sample);
}

template <class Sample>
GRIDLIGHT_LANES Mask is_in(const Window<Sample>& window, const Two<Int>& pixel) {
    return pixel.x < window.width && pixel.y < window.rows;
}
