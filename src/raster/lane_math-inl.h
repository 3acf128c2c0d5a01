// Lane code (see grid/lanes/scalar.h): the arithmetic that decides the bits of a hit.

using namespace raster;

template <class Real>
GRIDLIGHT_LANES Real dot_row(const Vec4& row, const Four<Real>& point) {
    const Real partial = mul_add(Real(row.z), point.z, Real(row.w) * point.w);
    return mul_add(Real(row.x), point.x, mul_add(Real(row.y), point.y, partial));
}

template <class Real>
GRIDLIGHT_LANES Four<Real> to_clip(const ClipMatrix& matrix, const Four<Real>& point) {
    return {dot_row(matrix.x, point), dot_row(matrix.y, point), dot_row(matrix.z, point), dot_row(matrix.w, point)};
}

/// With both sides worked out first, a GPU needs no branch.
GRIDLIGHT_LANES Mask both(Mask a, Mask b) {
    return a && b;
}

/// Whether a vertex lies between the depth planes and within the guard band. False if it is not finite.
GRIDLIGHT_LANES Mask needs_no_clipping(const Float4& clip) {
    const Float reach = clip.w * guard_band;
    const Mask in_band = both(magnitude(clip.x) <= reach, magnitude(clip.y) <= reach);
    const Mask in_depth = both(clip.z >= 0.0F, clip.z <= clip.w);
    const Mask is_divisible = both(clip.w >= least_w, clip.w <= greatest_w);
    return both(both(in_band, in_depth), is_divisible);
}

/// The first column or row, from 0 to `limit`, whose sample is at or past a coordinate.
GRIDLIGHT_LANES Int first_sample(Int coordinate, int limit) {
    return greater(lesser((coordinate + (subpixels - 1)) >> subpixel_bits, limit), 0);
}

struct Snapped {
    Int x, y;
    Float nearness;
    Int column, row;  ///< By first_sample().
};

/// Divides by w and snaps a vertex that needs no clipping.
GRIDLIGHT_LANES Snapped snap(const Float4& clip, SubPixel sample, Size size) {
    const Float scale = reciprocal(clip.w);
    const Int x = round_to_int(clip.x * scale) - sample.x, y = round_to_int(clip.y * scale) - sample.y;
    // Adding zero turns -0 into +0, whose bits order correctly.
    return {x, y, mul_add(clip.z, scale, 0.0F), first_sample(x, size.width), first_sample(y, size.height)};
}

/// The one depth formula of every path. Column and row count from the corner of the triangle's box.
/// It is monotonic in both, so its extremes over a rectangle are at the corners, to the bit.
template <class Real>
GRIDLIGHT_LANES Real nearness_at(const DepthPlane& plane, Real column, Real row) {
    const Real nearness =
        mul_add(Real(plane.per_column), column, mul_add(Real(plane.per_row), row, Real(plane.at_corner)));
    return lesser(greater(nearness, Real(plane.least)), Real(plane.greatest));
}
