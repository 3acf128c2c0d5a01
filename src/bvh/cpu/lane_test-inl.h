// Tests a ray against a triangle in each lane. Included for each of Highway's instruction sets.

class LaneTest {
public:
    HWY_INLINE explicit LaneTest(const Encounter& pair) : pair_(pair) {
        const Sheared<Float> seen(pair);
        areas_ = seen.areas();
        error_ = area_error(seen);
    }

    /// A bit for each lane whose ray does not surely pass beside its triangle.
    HWY_INLINE std::uint32_t near_lanes() const { return lanes_of(!differ_in_sign(areas_, error_)); }

    /// Calls `visit(lane, estimate)` for those of some lanes that may have a hit up to `t_max`.
    template <class Visit>
    HWY_INLINE void for_each_candidate(std::uint32_t lanes, Float t_max, const Visit& visit) const {
        const Estimate estimate = estimate_crossing(pair_, areas_, error_);
        const std::uint32_t sure = lanes_of(estimate.is_sure);
        lanes &= ~lanes_of(estimate.is_behind || (estimate.is_sure && estimate.t > t_max));
        for (; lanes != 0; lanes &= lanes - 1) {
            const int lane = std::countr_zero(lanes);
            visit(lane, scalar::Estimate{lane_of<float>(estimate.t, lane),
                                         lane_of<scalar::Float2>(estimate.barycentrics, lane),
                                         lane_of<float>(estimate.facing, lane), (sure >> lane & 1) != 0, false});
        }
    }

private:
    const Encounter& pair_;
    Float3 areas_;
    Float error_;
};
