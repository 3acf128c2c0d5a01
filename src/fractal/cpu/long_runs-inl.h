// A CPU thread's long runs. Whenever a lane's run ends, the lane takes the next pixel of the queue.

/// Copies one lane between structs of lanes.
template <class Lanes>
HWY_INLINE void copy_lane(Lanes& to, int to_lane, const Lanes& from, int from_lane) {
    constexpr std::size_t size = sizeof(Lanes) / lane_count;
    std::memcpy(reinterpret_cast<char*>(&to) + to_lane * size, reinterpret_cast<const char*>(&from) + from_lane * size,
                size);
}

template <class Real>
HWY_INLINE void copy_lane(Two<Real>& to, int to_lane, const Two<Real>& from, int from_lane) {
    copy_lane(to.x, to_lane, from.x, from_lane);
    copy_lane(to.y, to_lane, from.y, from_lane);
}

template <class Job>
class LongRunner {
public:
    LongRunner(const Job& job, const DirectWork& work) : job_(job), work_(work) {
        for (int at = 0; at < count; ++at) {
            runs_[at] = LongRun<Job>::from(job, {0, 0});
            entries_[at] = no_entry;
            replays_[at] = {runs_[at].orbit.z, runs_[at].orbit.slope, 0, 0};
        }
    }

    void run() {
        for (int at = 0; at < count; ++at) refill(at, (1U << lane_count) - 1);
        while (busy_ > 0 && !job_.window.is_cancelled()) {
            Replay<Job> before[count];
            OrbitOf<Job> orbits[count];
            GRIDLIGHT_UNROLL
            for (int at = 0; at < count; ++at) {
                orbits[at] = runs_[at].orbit;
                before[at] = {orbits[at].z, orbits[at].slope, runs_[at].index(job_), entries_[at]};
            }
            step_all(orbits, stride_steps);
            GRIDLIGHT_UNROLL
            for (int at = 0; at < count; ++at) {
                runs_[at].orbit.z = orbits[at].z;
                runs_[at].orbit.slope = orbits[at].slope;
            }
            for (int at = 0; at < count; ++at) {
                const auto outcome = runs_[at].end_stride(job_);
                const Mask ends = outcome.is_over && Int(no_entry) < entries_[at];
                if (!any(ends)) continue;
                deliver(job_.window, ends && !outcome.has_escaped, pixel_of_entry(work_, entries_[at]),
                        outcome.sample(job_));
                put_off(before[at], lanes_of(ends && outcome.has_escaped));
                busy_ -= std::popcount(lanes_of(ends));
                refill(at, lanes_of(ends));
            }
        }
        replay();
    }

private:
    /// Enough vectors to hide the latency of a step, and no more than stay in registers.
    static constexpr int count =
        needs_slope<typename Job::Sample> ? 2 : 6 * sizeof(float) / sizeof(typename Job::Number);
    static constexpr int no_entry = -1;

    /// Gives each of these lanes a new run, or no entry once the queue is empty.
    HWY_INLINE void refill(int at, std::uint32_t lanes) {
        constexpr int entries_a_turn = 32;
        std::int32_t entries[lane_count], is_new[lane_count]{};
        store_lanes(entries_[at], entries);
        for (; lanes != 0; lanes &= lanes - 1) {
            if (next_ == end_) {
                next_ = std::min(atomic_add(work_.counters->taken, entries_a_turn), work_.counters->queued);
                end_ = std::min(next_ + entries_a_turn, work_.counters->queued);
            }
            const int lane = std::countr_zero(lanes);
            is_new[lane] = 1;
            busy_ += next_ < end_ ? 1 : 0;
            entries[lane] = next_ < end_ ? work_.queue[next_++] : no_entry;
        }
        entries_[at] = load_lanes(entries);
        runs_[at].restart_where(Int(0) < load_lanes(is_new), job_, pixel_of_entry(work_, entries_[at]));
    }

    HWY_INLINE void put_off(const Replay<Job>& from, std::uint32_t lanes) {
        for (; lanes != 0; lanes &= lanes - 1) {
            Replay<Job>& to = replays_[waiting_ / lane_count];
            const int to_lane = waiting_ % lane_count, lane = std::countr_zero(lanes);
            copy_lane(to.z, to_lane, from.z, lane);
            if constexpr (needs_slope<typename Job::Sample>) copy_lane(to.slope, to_lane, from.slope, lane);
            copy_lane(to.index, to_lane, from.index, lane);
            copy_lane(to.entry, to_lane, from.entry, lane);
            if (++waiting_ == count * lane_count) replay();
        }
    }

    HWY_NOINLINE void replay() {
        Mask is_used[count];
        for (int at = 0; at < count; ++at) is_used[at] = lane_numbers() + at * lane_count < waiting_;
        run_replays(job_, work_, replays_, is_used);
        waiting_ = 0;
    }

    const Job& job_;
    const DirectWork& work_;
    LongRun<Job> runs_[count];
    Int entries_[count];
    Replay<Job> replays_[count];
    int next_ = 0, end_ = 0;  ///< The part of the queue that this thread has taken.
    int busy_ = 0, waiting_ = 0;
};

template <class Job>
void run_long(const Job& job, const DirectWork& work) {
    LongRunner<Job>(job, work).run();
}
