// Lane code: showing, without iterating them, what the plain loop would give for pixels. Every bound allows for that
// loop's own rounding, so these decide only how much work is done.

/// More than one step can round away within a radius of 2.
template <class Number>
constexpr float rounding_of = 16 * std::numeric_limits<Number>::epsilon();

/// What is known of a rectangle of pixels: their one count, or else the complement of an index before which none
/// escapes. `spread` is more than the distance from the rectangle's middle to any pixel's point.
///
/// It follows the orbit of the middle, and a disc around it that holds those of all the pixels. Unlike a box, a disc
/// does not grow by being turned, so it also holds inside the set.
template <class Job>
GRIDLIGHT_LANES Int verdict_on(const Job& job, const Two<Int>& corner, int width, int height, float spread) {
    constexpr float slack = 1 + 0x1p-16F;  // For the arithmetic of the radius.
    constexpr float rounding = 2 * rounding_of<typename Job::Number>;
    const float half_width = 0.5F * static_cast<float>(width - 1), half_height = 0.5F * static_cast<float>(height - 1);
    auto z = point_at(job, to_float(corner.x) + half_width, to_float(corner.y) + half_height, everywhere(job.center));
    const auto c = job.is_julia ? everywhere(job.julia) : z;
    const float growth = rounding + (job.is_julia ? 0 : spread);
    const int end = short_run_end_for(job.window.limit);
    Float radius = spread, nearest = 0;
    Int index = job.first_index();
    Mask is_inside = radius > 0.0F;
    GRIDLIGHT_KEEP_LOOP
    for (int step = job.first_index(); step < end; ++step) {
        const Float length = estimate_root(narrowed(dot(z, z)));
        nearest = select(is_inside, mul_add(radius, -slack, length), nearest);
        const Mask stays_inside = length + radius < 2 / slack;
        is_inside = is_inside && stays_inside;
        if (!any(is_inside)) break;
        index = plus_one_where(is_inside, index);
        radius = mul_add(mul_add(length, 2 * slack, radius), radius, growth);
        z = squared_plus(z, c);
    }
    // Escapes differ from pixel to pixel even where counts do not.
    const Mask stays = index == job.window.limit;
    return select(needs_slope<typename Job::Sample> ? stays : stays || nearest > 2 * slack, index, Int(-1) - index);
}

template <class Job>
GRIDLIGHT_LANES Int verdict_on_tile(const Job& job, const Two<Int>& corner) {
    return verdict_on(job, corner, tile_side, tile_side, job.tile_spread);
}

template <class Job>
GRIDLIGHT_LANES Int verdict_on_patch(const Job& job, const Two<Int>& corner) {
    return verdict_on(job, corner, patch_width, patch_height, job.patch_spread);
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
    return ((limacon * limacon <= length * (squared / 4)) & (length <= Real(1))) || is_within(from_bulb, squared / 16);
}

/// Whether an orbit that is once beyond 2 stays there. Rounding can bring it back only if |c| is near 2 or more.
template <class Number>
GRIDLIGHT_LANES Mask escapes_for_good(const Two<RealOf<Number>>& c) {
    return is_within(c, 4 - 32 * Number{rounding_of<Number>});
}
