// Lane code: showing, without iterating them, what the plain loop would give for pixels. Every bound allows for that
// loop's own rounding, so these decide only how much work is done.

/// More than one step can round away within a radius of 2.
template <class Number>
constexpr float rounding_of = 16 * std::numeric_limits<Number>::epsilon();

/// What is known of a rectangle of pixels: their one count, or else the complement of an index before which none
/// escapes.
GRIDLIGHT_LANES Mask is_settled(Int verdict) {
    return Int(-1) < verdict;
}

GRIDLIGHT_LANES Int complement(Int value) {
    return Int(-1) - value;
}

/// Follows the orbit of the rectangle's middle, and a disc around it that holds the orbits of all its pixels. Unlike a
/// box, a disc does not grow by being turned, so it also holds inside the set.
template <class Job>
GRIDLIGHT_LANES Int verdict_on(const Job& job, const Two<Int>& corner, int width, int height) {
    constexpr float slack = 1 + 0x1p-16F;  // For the arithmetic of the radius.
    constexpr float rounding = 2 * rounding_of<typename Job::Number>;
    const Window<typename Job::Sample>& window = job.window;
    const float half_width = 0.5F * static_cast<float>(width - 1), half_height = 0.5F * static_cast<float>(height - 1);
    const Vec2 across = window.across * half_width, down = window.down * half_height;
    const float half_diagonal = sqrtf(dot(across, across) + dot(down, down) + 2 * fabsf(dot(across, down)));
    const float spread = slack * static_cast<float>(job.unit) * half_diagonal + 2 * job.point_error;

    auto z = point_at(job, to_float(corner.x) + half_width, to_float(corner.y) + half_height, everywhere(job.center));
    const auto c = job.is_julia ? everywhere(job.julia) : z;
    const float growth = rounding + (job.is_julia ? 0 : spread);
    const int end = has_long_runs(window.limit) ? short_run_end : window.limit;
    Float radius = spread;
    Int index = job.first_index();
    Mask is_inside = radius > 0.0F, is_outside = !is_inside;
    GRIDLIGHT_KEEP_LOOP
    for (int step = job.first_index(); step < end; ++step) {
        const Float length = estimate_root(narrowed(dot(z, z)));
        is_outside = is_outside || (is_inside && length > mul_add(radius, slack, 2 * slack));
        is_inside = is_inside && length + radius < 2 / slack;
        if (!any(is_inside)) break;
        index = plus_one_where(is_inside, index);
        radius = mul_add(mul_add(length, 2 * slack, radius), radius, growth);
        z = squared_plus(z, c);
    }
    // Escapes differ from pixel to pixel even where counts do not.
    const Mask has_one_sample = index == window.limit;
    return select(needs_slope<typename Job::Sample> ? has_one_sample : has_one_sample || is_outside, index,
                  complement(index));
}

/// Whether c has a cycle of one or two points that attracts too strongly for rounding to shake an orbit out of it.
template <class Number>
GRIDLIGHT_LANES Mask is_in_main_bulbs(const Two<RealOf<Number>>& c) {
    using Real = RealOf<Number>;
    // A multiplier of 1 - m withstands errors of about m^2 / 4.
    constexpr Number multiplier = 1 - (std::is_same_v<Number, float> ? 0x1p-7F : 0x1p-16F);
    constexpr Number squared = multiplier * multiplier;
    const Two<Real> from_cusp{c.x - squared / 4, c.y}, from_bulb{c.x + 1, c.y};
    const Real length = dot(from_cusp, from_cusp), limacon = mul_add(from_cusp.x, Real(squared / 2), length);
    return (limacon * limacon <= length * (squared / 4) && length <= Real(1)) || is_within(from_bulb, squared / 16);
}

/// Whether an orbit that is once beyond 2 stays there. Rounding can bring it back only if |c| is near 2 or more.
template <class Number>
GRIDLIGHT_LANES Mask escapes_for_good(const Two<RealOf<Number>>& c) {
    return is_within(c, 4 - 32 * Number{rounding_of<Number>});
}
