// Lane code: the short and long runs of direct.h. A CPU hides latency by taking several vectors at once, so these work
// on arrays of `Count`.

template <class Job>
using OrbitOf = Orbit<RealOf<typename Job::Number>, needs_slope<typename Job::Sample>>;

template <class Job>
GRIDLIGHT_LANES OrbitOf<Job> orbit_at(const Job& job, const Two<Int>& pixel) {
    const auto point = point_at(job, to_float(pixel.x), to_float(pixel.y), everywhere(job.center));
    return {point, job.is_julia ? everywhere(job.julia) : point, {job.unit, 0}, job.is_julia ? 0 : job.unit};
}

GRIDLIGHT_LANES Int queue_entry(const DirectWork& work, const Two<Int>& pixel) {
    return pixel.y << work.column_bits | pixel.x;
}

GRIDLIGHT_LANES Two<Int> pixel_of_entry(const DirectWork& work, Int entry) {
    return {entry & ((1 << work.column_bits) - 1), entry >> work.column_bits};
}

GRIDLIGHT_LANES Two<int> corner_of_tile(const DirectWork& work, int tile) {
    return {tile % work.tiles_across * tile_side, tile / work.tiles_across * tile_side};
}

GRIDLIGHT_LANES Two<Int> corner_of_patch(const Two<Int>& tile_corner, Int patch) {
    static_assert(patches_across == 4);
    return {tile_corner.x + (patch & 3) * patch_width, tile_corner.y + (patch >> 2) * patch_height};
}

GRIDLIGHT_LANES Two<Int> pixel_of_patch(const Two<Int>& corner, Int index) {
    static_assert(patch_width == 8);
    return {corner.x + (index & 7), corner.y + (index >> 3)};
}

/// Whether the patches of a tile with this verdict may fare better alone.
template <class Job>
GRIDLIGHT_LANES bool needs_patch_verdicts(const Job& job, int verdict) {
    return verdict < 0 && !(has_long_runs(job.window.limit) && ~verdict == short_run_end);
}

template <int Count>
GRIDLIGHT_LANES bool any_of(const Mask (&masks)[Count]) {
    Mask some = masks[0];
    GRIDLIGHT_UNROLL
    for (int at = 1; at < Count; ++at) some = some || masks[at];
    return any(some);
}

/// An even number of steps, with no tests.
template <class AnyOrbit, int Count>
GRIDLIGHT_LANES void step_all(AnyOrbit (&orbits)[Count], int steps) {
    for (int step = 0; step < steps; step += 2) {
        GRIDLIGHT_UNROLL
        for (int at = 0; at < Count; ++at) orbits[at].step_twice();
    }
}

/// Orbits that are tested at every step.
template <class Job, int Count>
struct ShortRuns {
    OrbitOf<Job> orbits[Count];
    Int indices[Count];
    Mask is_running[Count];

    GRIDLIGHT_LANES ShortRuns(const Job& job, const Two<Int> (&pixels)[Count]) {
        GRIDLIGHT_UNROLL
        for (int at = 0; at < Count; ++at) {
            orbits[at] = orbit_at(job, pixels[at]);
            indices[at] = job.first_index();
            is_running[at] = is_in(job.window, pixels[at]);
        }
    }

    /// Goes on to the index `end`. No orbit escapes before `safe_index`, so none is tested before that.
    GRIDLIGHT_LANES void run_from_start(const Job& job, int safe_index, int end) {
        constexpr int steps_a_round = 4;
        const int rounds = static_cast<unsigned>(safe_index - job.first_index()) / steps_a_round;
        GRIDLIGHT_KEEP_LOOP
        for (int round = 0; round < rounds; ++round) step_all(orbits, steps_a_round);
        const int index = job.first_index() + rounds * steps_a_round;
        GRIDLIGHT_UNROLL
        for (int at = 0; at < Count; ++at) indices[at] = index;
        run(job, end - index);
    }

    /// Takes so many steps in the lanes that do not escape by then. It is for orbits that escape for good.
    GRIDLIGHT_LANES void leap_if_within(int steps) {
        OrbitOf<Job> ahead[Count];
        GRIDLIGHT_UNROLL
        for (int at = 0; at < Count; ++at) ahead[at] = orbits[at];
        step_all(ahead, steps);
        GRIDLIGHT_UNROLL
        for (int at = 0; at < Count; ++at) {
            const Mask stays = is_within(ahead[at].z);
            orbits[at].follow_where(stays, ahead[at]);
            indices[at] = select(stays, indices[at] + steps, indices[at]);
        }
    }

    /// Takes at least so many steps, or fewer if all escape. An index stops where its orbit does, or at the limit.
    GRIDLIGHT_LANES void run(const Job& job, int steps) {
        constexpr int steps_a_check = needs_slope<typename Job::Sample> ? 2 : 4;
        GRIDLIGHT_KEEP_LOOP
        for (; steps > 0 && any_of(is_running); steps -= steps_a_check) {
            GRIDLIGHT_UNROLL
            for (int step = 0; step < steps_a_check; ++step) {
                GRIDLIGHT_UNROLL
                for (int at = 0; at < Count; ++at) {
                    const Mask stays = is_within(orbits[at].z);
                    is_running[at] = is_running[at] && stays;
                    indices[at] = plus_one_where(is_running[at], indices[at]);
                    orbits[at].step_where(is_running[at]);
                }
            }
        }
        GRIDLIGHT_UNROLL
        for (int at = 0; at < Count; ++at) indices[at] = lesser(indices[at], Int(job.window.limit));
    }

    GRIDLIGHT_LANES Four<Int> sample(const Job& job, int at) const {
        return sample_of(job.window, indices[at] < job.window.limit, indices[at], orbits[at]);
    }
};

/// For a limit that has long runs. It marks the pixels that need one, and leaves them at the limit.
template <class Job, int Count>
GRIDLIGHT_LANES void run_unless_long(const Job& job, ShortRuns<Job, Count>& runs, int safe_index,
                                     Mask (&needs_long_run)[Count]) {
    using Number = typename Job::Number;
    Mask is_trapped[Count];
    GRIDLIGHT_UNROLL
    for (int at = 0; at < Count; ++at) {
        is_trapped[at] = is_in_main_bulbs<Number>(runs.orbits[at].c) && Int(0) < job.first_index();
        runs.is_running[at] = runs.is_running[at] && !is_trapped[at];
    }
    if (safe_index < short_run_end && any_of(runs.is_running)) runs.run_from_start(job, safe_index, short_run_end);

    GRIDLIGHT_UNROLL
    for (int at = 0; at < Count; ++at) {
        needs_long_run[at] = runs.is_running[at] & escapes_for_good<Number>(runs.orbits[at].c);
        runs.is_running[at] = runs.is_running[at] && !needs_long_run[at];
    }
    runs.run(job, job.window.limit);

    GRIDLIGHT_UNROLL
    for (int at = 0; at < Count; ++at) {
        const Int count = select(needs_long_run[at], Int(job.window.limit), runs.indices[at]);
        runs.indices[at] = select(is_trapped[at], Int(job.window.trapped_count), count);
    }
}

/// An orbit that is tested once a stride, for an escape and for a cycle of its exact bits (Brent, 1980).
template <class Job>
struct LongRun {
    using Real = RealOf<typename Job::Number>;

    OrbitOf<Job> orbit;
    Two<Real> mark;  ///< What z was after the last number of strides that is a power of two.
    Int strides;

    GRIDLIGHT_LANES static LongRun from(const Job& job, const Two<Int>& pixel) {
        const OrbitOf<Job> orbit = orbit_at(job, pixel);
        return {orbit, orbit.z, 0};
    }

    GRIDLIGHT_LANES void restart_where(Mask mask, const Job& job, const Two<Int>& pixel) {
        if (!any(mask)) return;
        const LongRun fresh = from(job, pixel);
        orbit.follow_where(mask, fresh.orbit);
        orbit.c = select(mask, fresh.orbit.c, orbit.c);
        mark = select(mask, fresh.mark, mark);
        strides = select(mask, fresh.strides, strides);
    }

    GRIDLIGHT_LANES Int index(const Job& job) const { return strides * stride_steps + job.first_index(); }

    struct Outcome {
        Mask has_escaped, has_cycle, is_over;

        /// Of a run that is over and has not escaped.
        GRIDLIGHT_LANES Four<Int> sample(const Job& job) const {
            return {select(has_cycle, Int(job.window.trapped_count), Int(job.window.limit)), 0, 0, 0};
        }
    };

    /// Follows stride_steps steps of the orbit.
    GRIDLIGHT_LANES Outcome end_stride(const Job& job) {
        const Mask has_escaped = !is_within(orbit.z);
        const Mask has_cycle = same_bits(orbit.z.x, mark.x) && same_bits(orbit.z.y, mark.y);
        mark = select((strides & (strides + 1)) == 0, orbit.z, mark);
        strides = strides + 1;
        return {has_escaped, has_cycle, has_escaped || has_cycle || !(index(job) < job.window.limit)};
    }
};

/// The last stride of a long run that has escaped, which is taken again to find where. Runs wait until there are
/// enough of them to fill all lanes.
template <class Job>
struct Replay {
    using Real = RealOf<typename Job::Number>;

    Two<Real> z, slope;
    Int index, entry;
};

template <class Job, int Count>
GRIDLIGHT_LANES void run_replays(const Job& job, const DirectWork& work, const Replay<Job> (&replays)[Count],
                                 const Mask (&is_used)[Count]) {
    Two<Int> pixels[Count];
    GRIDLIGHT_UNROLL
    for (int at = 0; at < Count; ++at) pixels[at] = pixel_of_entry(work, replays[at].entry);
    ShortRuns<Job, Count> runs(job, pixels);
    GRIDLIGHT_UNROLL
    for (int at = 0; at < Count; ++at) {
        runs.orbits[at].z = replays[at].z;
        runs.orbits[at].slope = replays[at].slope;
        runs.indices[at] = replays[at].index;
        runs.is_running[at] = is_used[at];
    }
    constexpr int tested_steps = 4;
    GRIDLIGHT_UNROLL
    for (int steps = stride_steps / 2; steps >= tested_steps; steps /= 2) runs.leap_if_within(steps);
    runs.run(job, tested_steps);
    GRIDLIGHT_UNROLL
    for (int at = 0; at < Count; ++at) {
        deliver(job.window, is_used[at], pixels[at], runs.sample(job, at));
    }
}
