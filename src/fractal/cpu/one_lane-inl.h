// For processors without vectors that fuse: plain numbers, and what the tasks need besides lane code.

using namespace scalar;

constexpr int lane_count = 1;

HWY_INLINE Int lane_numbers() {
    return 0;
}

HWY_INLINE Int load_lanes(const std::int32_t* values) {
    return *values;
}

HWY_INLINE void store_lanes(Int lanes, std::int32_t* values) {
    *values = lanes;
}

HWY_INLINE std::uint32_t lanes_of(Mask mask) {
    return mask ? 1 : 0;
}
