// Lane code: a pixel's orbit z as its offset d from the reference orbit Z, which goes d -> (2Z + d) d + dc.
//
// Where z comes nearer to 0 than d, or the reference ends, z becomes the offset from the reference's start (Zhuoran's
// rebasing, 2021). So one reference serves every pixel, with no glitches to find.

/// Below this exponent an offset keeps an exponent of its own, since its square could underflow.
constexpr int least_plain_exponent = -450;

/// Skips have lengths that are powers of two, and start a multiple of that after Z(1). Place 0 is unused.
GRIDLIGHT_LANES Int place_of_skip(Int start, Int length) {
    static_assert(shortest_skip == 4);
    return (start + (length >> 1)) >> 1;
}

template <class Sample>
class DeepOrbit {
public:
    GRIDLIGHT_LANES DeepOrbit(const DeepJob<Sample>& job, const Two<Int>& pixel)
        : job_(job),
          dc_(normalized({point_at(job, to_float(pixel.x), to_float(pixel.y), Two<Double>{0, 0}), job.unit_exponent})),
          plain_dc_(flattened(dc_)),
          count_(job.window.limit),
          is_running_(is_in(job.window, pixel) && Int(1) < job.window.limit) {
        land(is_running_, dc_, unit());
    }

    GRIDLIGHT_LANES Four<Int> run() {
        constexpr int moves_a_check = 16;
        Wide mark = offset_;
        Int marked_place = place_;
        for (int checks = 1; any(is_running_); ++checks) {
            GRIDLIGHT_KEEP_LOOP
            for (int move = 0; move < moves_a_check && any(is_running_); ++move) advance();
            // The place and the offset decide all that follows (Brent, 1980).
            const Mask has_cycle = is_running_ && place_ == marked_place && offset_.exponent == mark.exponent &&
                                   same_bits(offset_.mantissa.x, mark.mantissa.x) &&
                                   same_bits(offset_.mantissa.y, mark.mantissa.y);
            count_ = select(has_cycle && count_ == job_.window.limit, Int(job_.window.trapped_count), count_);
            is_running_ = is_running_ && !has_cycle;
            if ((checks & (checks - 1)) == 0) {
                mark = offset_;
                marked_place = place_;
            }
        }
        const Two<Double> z = Places(job_.orbit.plain, place_)[&OrbitRecord::z] + flattened(offset_);
        const Orbit<Double, has_slope> orbit{z, everywhere(job_.center) + plain_dc_, flattened(slope_), job_.unit};
        return sample_of(job_.window, count_ < job_.window.limit, count_, orbit, index_ - count_);
    }

private:
    static constexpr bool has_slope = needs_slope<Sample>;

    GRIDLIGHT_LANES Wide unit() const { return {{1, 0}, job_.unit_exponent}; }

    /// Takes the longest move that each lane can.
    GRIDLIGHT_LANES void advance() {
        const Places record(job_.orbit.plain, place_);
        const Two<Double> rest = record[&OrbitRecord::rest];
        const Int size = exponent_of(offset_.mantissa) + offset_.exponent;
        const Mask can_skip = is_running_ && size < low_word(rest.y) && dc_.exponent < high_word(rest.y);
        const Mask is_tiny = is_running_ && !can_skip && size < least_plain_exponent;
        const Mask is_plain = is_running_ && !can_skip && !is_tiny;
        if (any(is_plain)) step_plainly(is_plain, record[&OrbitRecord::z], rest.x);
        if (any(can_skip)) skip(can_skip, size);
        if (any(is_tiny)) step_widely(is_tiny);
        place_ = select(place_ == job_.orbit.last, Int(job_.orbit.after_last), place_);
        is_running_ = is_running_ && (index_ < job_.window.limit || (has_slope ? count_ : index_) < job_.window.limit);
    }

    /// Notes the escapes, given |z|^2 - 4 and its sign, and returns the lanes that go on. An Escape is measured in
    /// plain doubles, so for that z is followed until they can tell it from 2.
    GRIDLIGHT_LANES Mask test(Mask mask, Mask is_beyond, Double excess) {
        constexpr double clearly_beyond = 1;
        count_ = select(mask && is_beyond, lesser(count_, index_), count_);
        const Mask goes_on = mask && (has_slope ? excess <= Double(clearly_beyond) : !is_beyond);
        is_running_ = goes_on || (is_running_ && !mask);
        index_ = plus_one_where(goes_on, index_);
        return goes_on;
    }

    /// `margin` is |Z|^2 - 4. Testing the rounded Z + d instead would fail where Z stays near 2.
    GRIDLIGHT_LANES void step_plainly(Mask mask, const Two<Double>& reference, Double margin) {
        Two<Double> offset = offset_.mantissa;
        const Two<Double> z = reference + offset;
        Two<Double> factor = reference + z;
        const Double excess = mul_add(factor.x, offset.x, mul_add(factor.y, offset.y, margin));
        const Mask goes_on = test(mask, Int(0) < high_word(excess), excess);
        const Mask rebases = goes_on && (exponent_of(z) < exponent_of(offset) || place_ == job_.orbit.last);
        if (any(rebases)) {
            offset = select(rebases, z, offset);
            factor = select(rebases, z, factor);
            place_ = select(rebases, Int(0), place_);
        }
        offset_.mantissa = select(goes_on, times_plus(factor, offset, plain_dc_), offset_.mantissa);
        place_ = plus_one_where(goes_on, place_);
        if constexpr (has_slope) {
            slope_.mantissa = select(goes_on, times_plus(z + z, slope_.mantissa, {job_.unit, 0}), slope_.mantissa);
        }
    }

    /// The same step for tiny offsets.
    GRIDLIGHT_LANES void step_widely(Mask mask) {
        const Places record(job_.orbit.wide, place_);
        const Two<Double> rest = record[&OrbitRecord::rest];
        const Wide reference{record[&OrbitRecord::z], low_word(rest.y)}, margin{{rest.x, 0}, high_word(rest.y)};
        const Wide offset = normalized(offset_), z = sum(reference, offset), factor = sum(reference, z);
        const Wide excess =
            sum(margin, {{dot(factor.mantissa, offset.mantissa), 0}, factor.exponent + offset.exponent});
        const Mask goes_on = test(mask, Int(0) < high_word(excess.mantissa.x), flattened(excess).x);
        const Mask rebases = z.exponent < offset.exponent || place_ == job_.orbit.last;
        place_ = plus_one_where(goes_on, select(goes_on && rebases, Int(0), place_));
        land(goes_on, sum(product(either(rebases, z, factor), either(rebases, z, offset)), dc_),
             has_slope ? sum(product(doubled(z), normalized(slope_)), unit()) : slope_);
    }

    /// Takes the longest skip that holds, where the shortest does. No orbit escapes or needs rebasing within one.
    GRIDLIGHT_LANES void skip(Mask mask, Int size) {
        const Int start = place_ - 1;
        Int length = select(start == 0, Int(job_.orbit.longest_skip), start & (Int(0) - start));
        for (;;) {
            const Mask fits = mask && start + length < job_.orbit.last;
            const Places skip(job_.orbit.skips, select(fits, place_of_skip(start, length), Int(0)));
            const Four<Int> exponents = skip[&Skip::exponents];
            const Mask fails =
                mask && !(fits && size + exponents.z < bend_room && dc_.exponent + exponents.w < drift_room);
            if (!any(fails)) return take_skip(mask, skip, exponents, length);
            length = select(fails, length >> 1, length);
        }
    }

    GRIDLIGHT_LANES void take_skip(Mask mask, const Places<Skip>& skip, const Four<Int>& exponents, Int length) {
        const Wide a{skip[&Skip::a], exponents.x}, b{skip[&Skip::b], exponents.y}, offset = normalized(offset_);
        const Two<Double> u = flattened({offset.mantissa, offset.exponent + exponents.z});
        const Two<Double> curve =
            times(times_plus(times_plus(skip[&Skip::c3], u, skip[&Skip::c2]), u, skip[&Skip::c1]), u);
        const Wide gain{times_plus(a.mantissa, curve, a.mantissa), a.exponent};
        // The derivative leaves out a share of about u^2.
        const Wide slope_gain{gain.mantissa + gain.mantissa - a.mantissa, a.exponent};
        land(mask, sum(product(gain, offset), product(b, dc_)),
             has_slope ? sum(product(slope_gain, normalized(slope_)), {b.mantissa, b.exponent + job_.unit_exponent})
                       : slope_);
        place_ = select(mask, place_ + length, place_);
        index_ = select(mask, index_ + length, index_);
    }

    /// Takes over values in normal form. Unless the offset is tiny, they become plain: their exponents are 0.
    GRIDLIGHT_LANES void land(Mask mask, const Wide& offset, const Wide& slope) {
        const Mask is_tiny = offset.exponent < least_plain_exponent;
        offset_ = either(mask, flattened_unless(is_tiny, offset), offset_);
        if constexpr (has_slope) slope_ = either(mask, flattened_unless(is_tiny, slope), slope_);
    }

    const DeepJob<Sample>& job_;
    Wide dc_;
    Two<Double> plain_dc_;
    Wide offset_{{0, 0}, 0}, slope_{{0, 0}, 0};
    Int place_ = 1;  ///< In the reference orbit.
    Int index_ = 1;  ///< In the pixel's own.
    Int count_;
    Mask is_running_;
};

template <class Sample>
GRIDLIGHT_LANES void run_deep(const DeepJob<Sample>& job, const Two<Int>& pixel) {
    deliver(job.window, is_in(job.window, pixel), pixel, DeepOrbit<Sample>(job, pixel).run());
}
