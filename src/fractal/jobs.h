// What the kernels are given.
#pragma once

#include <atomic>
#include <type_traits>

#include "grid/lanes/doubles.h"
#include "gridlight/fractal.h"

namespace gridlight::fractal {

/// An Escape needs the derivative of the orbit, and a count does not.
template <class Sample>
constexpr bool needs_slope = std::is_same_v<Sample, Escape>;

/// Some rows of an image, and where their samples go.
template <class Sample>
struct Window {
    Sample* samples;
    int width, rows;
    Vec2 middle;  ///< The view's centre, as a column and a row of this window.
    /// A step to the right and one down, in the plane, over the job's `unit`.
    Vec2 across, down;
    int limit;
    int trapped_count;                             ///< For points that are shown never to escape: the limit, or a mark.
    const std::atomic<bool>* cancelled = nullptr;  ///< A CPU's long loops end once this is set.

    GRIDLIGHT_HD bool is_cancelled() const {
#ifdef __CUDA_ARCH__
        return false;
#else
        return cancelled != nullptr && cancelled->load(std::memory_order_relaxed);
#endif
    }
};

/// Iterating the points themselves. A point is center + row * down + column * across, by two fused operations.
template <class NumberType, class SampleType>
struct DirectJob {
    using Number = NumberType;
    using Sample = SampleType;

    Window<Sample> window;
    scalar::Two<Number> center, across, down, julia;
    Number unit;  ///< A power of two near a pixel's size. Slopes are by this, which keeps them in range.
    /// More than the distance from the middle of a tile, or of a patch, to the point of any of its pixels.
    float tile_spread, patch_spread;
    bool is_julia;

    GRIDLIGHT_HD int first_index() const { return is_julia ? 0 : 1; }
};

/// Of numbers with an exponent of their own: that of zero, and the least of any. Its negation is the greatest.
constexpr int least_exponent = -(1 << 28);

/// One value Z of the reference orbit. Its margin is |Z|^2 - 4, found in long numbers.
struct WidePoint {
    TwoDoubles z, margin;  ///< Mantissas. The margin is real.
    FourWords exponents;   ///< Of those two.
};

/// The same in plain doubles.
struct PlainPoint {
    TwoDoubles z, margin;
    /// Offsets d with exponents below x can take the shortest skip from here, if that of dc is below y. Those below z
    /// neither escape here nor need rebasing.
    FourWords reaches;
};

/// Many steps at once: an offset d from the orbit becomes a d (1 + c1 u + c2 u^2 + c3 u^3) + b dc, where u is d times 2
/// to the bend's exponent. That leaves out a share of at most (bend |d|)^4 + 2 drift |dc|.
struct Skip {
    FourWords exponents;  ///< Of a, b, the bend and the drift.
    TwoDoubles a, b, c1, c2, c3;
    TwoDoubles bend_and_drift;
};

constexpr int shortest_skip_bits = 3, shortest_skip = 1 << shortest_skip_bits;

/// A skip holds while the exponents of d and the bend add up to less than the first, and those of dc and the drift to
/// less than the second. Each of the two shares is then under 2^-40.
constexpr int bend_room = -12, drift_room = -43;

struct OrbitView {
    const WidePoint* wide;
    const PlainPoint* plain;
    const Skip* skips;
    int last;          ///< The index of the last value.
    int after_last;    ///< An earlier index with the same value, or `last` if the orbit does not repeat.
    int longest_skip;  ///< The greatest power of two below `last`.
};

/// Iterating differences from the centre's orbit.
template <class SampleType>
struct DeepJob {
    using Sample = SampleType;

    Window<Sample> window;
    OrbitView orbit;
    scalar::Two<double> center, across, down;  ///< The steps are over the unit.
    double unit;                               ///< As in a DirectJob, but 0 if it underflows.
    int unit_exponent;
};

constexpr int palette_size = 256;

/// Turning square grids of samples into pixels.
struct ColorJob {
    const Escape* samples;
    Rgba8* pixels;
    int width, rows, samples_a_side;
    int limit;
    /// A smooth count's place in the palette, in turns, is turns_an_octave * log2(1 + (count - base) * gain).
    int base_count;
    float base_rest, gain, turns_an_octave;
    const Vec4* palette;  ///< One turn in linear light, and its first colour again.
    Shading shading;
};

}  // namespace gridlight::fractal
