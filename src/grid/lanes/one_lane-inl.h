// For code that spreads its own items over the lanes, where there is one lane: on a GPU, and on processors without
// vectors that fuse. It follows doubles.h, in a namespace of its own.

using namespace scalar;

constexpr int lane_count = 1;

GRIDLIGHT_INLINE Int lane_numbers() {
    return 0;
}

template <class Number>
GRIDLIGHT_INLINE Number load_lanes(const Number* values) {
    return *values;
}

GRIDLIGHT_INLINE Int load_byte(const std::int8_t* bytes, Int index) {
    return read_only(bytes[index]);
}

GRIDLIGHT_INLINE void store_lanes(Int lanes, std::int32_t* values) {
    *values = lanes;
}

GRIDLIGHT_INLINE std::uint32_t lanes_of(Mask mask) {
    return mask ? 1 : 0;
}
