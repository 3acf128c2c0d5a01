// Lane code: a pixel's orbit z as its offset d from the reference orbit Z, which goes d -> (2Z + d) d + dc.
//
// Where z comes nearer to 0 than d, or the reference ends, z becomes the offset from the reference's start (Zhuoran's
// rebasing, 2021). So one reference serves every pixel, with no glitches to find.

/// Below this exponent an offset keeps an exponent of its own, since its square could underflow.
constexpr int least_plain_exponent = -450;

/// Skips have lengths that are powers of two, and start a multiple of that after Z(1). Place 0 is unused.
GRIDLIGHT_LANES Int place_of_skip(Int start, Int length) {
    return (start + (length >> 1)) >> (shortest_skip_bits - 1);
}

template <class Sample>
class DeepOrbit {
public:
    GRIDLIGHT_LANES DeepOrbit(const DeepJob<Sample>& job, const Two<Int>& pixel)
        : job_(job),
          dc_(normalized({point_at(job, to_float(pixel.x), to_float(pixel.y), Two<Double>{0, 0}), job.unit_exponent})),
          plain_dc_(flattened(dc_)),
          count_(job.window.limit),
          is_running_(is_in(job.window, pixel)) {
        land(is_running_, dc_, unit());
    }

    GRIDLIGHT_LANES Four<Int> run() {
        constexpr int moves_a_check = 16;
        Wide mark = offset_;
        Int marked_place = place_;
        for (int checks = 1; any(is_running_) && !job_.window.is_cancelled(); ++checks) {
            GRIDLIGHT_KEEP_LOOP
            for (int move = 0; move < moves_a_check && any(is_running_); ++move) advance();
            // The place and the offset decide all that follows (Brent, 1980).
            const Mask has_cycle = is_running_ && place_ == marked_place && offset_.exponent == mark.exponent &&
                                   same_bits(offset_.mantissa.x, mark.mantissa.x) &&
                                   same_bits(offset_.mantissa.y, mark.mantissa.y);
            count_ = select(has_cycle && count_ == job_.window.limit, Int(job_.window.trapped_count), count_);
            is_running_ = is_running_ && !has_cycle && lesser(index_, count_) < job_.window.limit;
            if ((checks & (checks - 1)) == 0) {
                mark = offset_;
                marked_place = place_;
            }
        }
        const Two<Double> z = Places(job_.orbit.plain, place_)[&PlainPoint::z] + flattened(offset_);
        const Orbit<Double, has_slope> orbit{z, everywhere(job_.center) + plain_dc_, flattened(slope_), job_.unit};
        return sample_of(job_.window, count_ < job_.window.limit, count_, orbit, index_ - count_);
    }

private:
    static constexpr bool has_slope = needs_slope<Sample>;

    GRIDLIGHT_LANES Wide unit() const { return {{1, 0}, job_.unit_exponent}; }

    /// Takes the longest move that each lane can.
    GRIDLIGHT_LANES void advance() {
        const Places point(job_.orbit.plain, place_);
        const Four<Int> reaches = point[&PlainPoint::reaches];
        const Int size = exponent_of(offset_.mantissa) + offset_.exponent;
        const Mask can_skip = (size < reaches.x) & (dc_.exponent < reaches.y), is_tiny = size < least_plain_exponent;
        const Mask is_restless = !(size < reaches.z);
        Two<Double> reference = point[&PlainPoint::z];
        Mask is_plain = is_running_;
        if (any(is_running_ && (can_skip || is_tiny || is_restless))) {
            is_plain = is_running_ && !can_skip && !is_tiny;
            if (const Mask skips = is_running_ && can_skip; any(skips)) skip(skips, size);
            if (const Mask crawls = is_running_ && is_tiny && !can_skip; any(crawls)) step_widely(crawls);
            if (any(is_plain && is_restless)) is_plain = settle(is_plain, reference, point[&PlainPoint::margin].x);
            if (!any(is_plain)) return;
        }
        step_plainly(is_plain, reference);
    }

    /// Notes the escapes, given |z|^2 - 4 and its sign, and returns the lanes that go on. An Escape is measured in
    /// plain doubles, so for that z is followed until they can tell it from 2.
    GRIDLIGHT_LANES Mask test(Mask mask, Mask is_beyond, Double excess) {
        constexpr double clearly_beyond = 1;
        if (!any(mask && is_beyond)) return mask;
        count_ = select(mask && is_beyond, lesser(count_, index_), count_);
        const Mask goes_on = mask && (has_slope ? excess <= Double(clearly_beyond) : !is_beyond);
        is_running_ = goes_on || (is_running_ && !mask);
        return goes_on;
    }

    /// Moves the lanes that have to be rebased to the reference's start, and returns them. Those at the end of one that
    /// repeats go back to the same value.
    GRIDLIGHT_LANES Mask turn_back(Mask mask, Mask is_nearer_to_zero) {
        place_ = select(mask && place_ == job_.orbit.last, Int(job_.orbit.after_last), place_);
        const Mask rebases = mask && (is_nearer_to_zero || place_ == job_.orbit.last);
        place_ = select(rebases, Int(0), place_);
        return rebases;
    }

    /// Tests and rebases plain offsets. Testing the rounded Z + d instead would fail where Z stays near 2.
    GRIDLIGHT_LANES Mask settle(Mask mask, Two<Double>& reference, Double margin) {
        const Two<Double> offset = offset_.mantissa, z = reference + offset, factor = mul_add(reference, 2, offset);
        const Double excess = mul_add(factor.x, offset.x, mul_add(factor.y, offset.y, margin));
        const Mask goes_on = test(mask, Int(0) < high_word(excess), excess);
        const Mask rebases = turn_back(goes_on, exponent_of(z) < exponent_of(offset));
        offset_.mantissa = select(rebases, z, offset);
        reference = select(rebases, {0, 0}, reference);
        return goes_on;
    }

    GRIDLIGHT_LANES void step_plainly(Mask mask, const Two<Double>& reference) {
        const Two<Double> offset = offset_.mantissa, factor = mul_add(reference, 2, offset);
        offset_.mantissa = select(mask, times_plus(factor, offset, plain_dc_), offset);
        if constexpr (has_slope) {
            slope_.mantissa =
                select(mask, times_plus(factor + offset, slope_.mantissa, {job_.unit, 0}), slope_.mantissa);
        }
        place_ = plus_one_where(mask, place_);
        index_ = plus_one_where(mask, index_);
    }

    /// Those two for tiny offsets.
    GRIDLIGHT_LANES void step_widely(Mask mask) {
        const Places point(job_.orbit.wide, place_);
        const Four<Int> exponents = point[&WidePoint::exponents];
        const Wide reference{point[&WidePoint::z], exponents.x}, margin{point[&WidePoint::margin], exponents.y};
        const Wide offset = normalized(offset_), z = sum(reference, offset), factor = sum(reference, z);
        const Wide excess =
            sum(margin, {{dot(factor.mantissa, offset.mantissa), 0}, factor.exponent + offset.exponent});
        const Mask goes_on = test(mask, Int(0) < high_word(excess.mantissa.x), flattened(excess).x);
        const Mask rebases = turn_back(goes_on, z.exponent < offset.exponent);
        land(goes_on, sum(product(either(rebases, z, factor), either(rebases, z, offset)), dc_),
             has_slope ? sum(product(doubled(z), normalized(slope_)), unit()) : slope_);
        place_ = plus_one_where(goes_on, place_);
        index_ = plus_one_where(goes_on, index_);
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
            if (!any(fails)) return take_skip(mask, size, skip, exponents, length);
            length = select(fails, length >> 1, length);
        }
    }

    GRIDLIGHT_LANES void take_skip(Mask mask, Int size, const Places<Skip>& skip, const Four<Int>& exponents,
                                   Int length) {
        const Wide a{skip[&Skip::a], exponents.x}, b{skip[&Skip::b], exponents.y};
        const Two<Double> u = flattened({offset_.mantissa, offset_.exponent + exponents.z});
        const Two<Double> curve = times_plus(times_plus(skip[&Skip::c3], u, skip[&Skip::c2]), u, skip[&Skip::c1]);
        const Wide gain{times_plus(times(a.mantissa, u), curve, a.mantissa), a.exponent};

        // The result's size is known well enough beforehand to spare bringing it into normal form.
        constexpr int uncertainty = 8;
        const Int estimate = greater(greater(a.exponent + size, b.exponent + dc_.exponent), Int(least_exponent));
        const Mask is_tiny = estimate < least_plain_exponent - uncertainty;
        offset_ =
            either(mask, sum_at(select(is_tiny, estimate, Int(0)), product(gain, offset_), product(b, dc_)), offset_);
        if constexpr (has_slope) {
            // This derivative leaves out a share of about u^2.
            const Wide slope_gain{gain.mantissa + gain.mantissa - a.mantissa, a.exponent};
            const Wide slope =
                sum(product(slope_gain, normalized(slope_)), {b.mantissa, b.exponent + job_.unit_exponent});
            slope_ = either(mask, flattened_unless(is_tiny, slope), slope_);
        }
        place_ = select(mask, place_ + length, place_);
        index_ = select(mask, lesser(index_ + length, Int(job_.window.limit)), index_);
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
