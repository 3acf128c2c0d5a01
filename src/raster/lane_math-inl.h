// The arithmetic that decides a result's bits, as templates over a lane type: a float, or a SIMD vector of them.
//
// This file has no guard and no namespace. It is included inside a namespace that defines GRIDLIGHT_LANES and, for its
// lane types, splat, mul_add, magnitude, reciprocal, round_to_int, whole_pixels, both, lesser and greater.

template <class Float>
struct Homogeneous {
    Float x, y, z, w;
};

template <class Float>
GRIDLIGHT_LANES Float dot_row(const Vec4& row, const Homogeneous<Float>& point) {
    const Float like = point.x;
    const Float partial = mul_add(splat(like, row.z), point.z, splat(like, row.w) * point.w);
    return mul_add(splat(like, row.x), point.x, mul_add(splat(like, row.y), point.y, partial));
}

template <class Float>
GRIDLIGHT_LANES Homogeneous<Float> to_clip(const ClipMatrix& matrix, const Homogeneous<Float>& point) {
    return {dot_row(matrix.x, point), dot_row(matrix.y, point), dot_row(matrix.z, point), dot_row(matrix.w, point)};
}

/// Whether a vertex lies between the depth planes and within the guard band. False if it is not finite.
template <class Float>
GRIDLIGHT_LANES auto needs_no_clipping(const Homogeneous<Float>& clip) {
    const Float reach = clip.w * splat(clip.w, guard_band);
    const auto in_band = both(magnitude(clip.x) <= reach, magnitude(clip.y) <= reach);
    const auto in_depth = both(clip.z >= splat(clip.z, 0.0F), clip.z <= clip.w);
    const auto is_divisible = both(clip.w >= splat(clip.w, least_w), clip.w <= splat(clip.w, greatest_w));
    return both(both(in_band, in_depth), is_divisible);
}

/// The first column or row, from 0 to `limit`, whose sample is at or past a coordinate.
template <class Int>
GRIDLIGHT_LANES Int first_sample(Int coordinate, int limit) {
    const Int sample = whole_pixels(coordinate + splat(coordinate, subpixels - 1));
    return greater(lesser(sample, splat(sample, limit)), splat(sample, 0));
}

template <class Float, class Int>
struct Snapped {
    Int x, y;
    Float nearness;
    Int column, row;  ///< By first_sample().
};

/// Divides by w and snaps a vertex that needs no clipping.
template <class Float>
GRIDLIGHT_LANES auto snap(const Homogeneous<Float>& clip, SubPixel sample, Size size) {
    const Float scale = reciprocal(clip.w);
    auto x = round_to_int(clip.x * scale), y = round_to_int(clip.y * scale);
    x = x - splat(x, sample.x);
    y = y - splat(y, sample.y);
    // Adding zero turns -0 into +0, whose bits order correctly.
    const Float nearness = mul_add(clip.z, scale, splat(scale, 0.0F));
    return Snapped<Float, decltype(x)>{x, y, nearness, first_sample(x, size.width), first_sample(y, size.height)};
}

/// The one depth formula of every path. Column and row count from the corner of the triangle's box.
/// It is monotonic in both, so its extremes over a rectangle are at the corners, to the bit.
template <class Float>
GRIDLIGHT_LANES Float nearness_at(const DepthPlane& plane, Float column, Float row) {
    const Float at_row = mul_add(splat(row, plane.per_row), row, splat(row, plane.at_corner));
    const Float nearness = mul_add(splat(column, plane.per_column), column, at_row);
    return lesser(greater(nearness, splat(nearness, plane.least)), splat(nearness, plane.greatest));
}
