// Lane code: from a place on the image to the ray that it sees.

using namespace trace;

/// A Ray in each lane.
struct RayLanes {
    Float3 origin, direction;
    Float t_min, t_max;
};

/// 1 + k1 x + k2 x^2 and so on, and its derivative.
template <int Count>
GRIDLIGHT_LANES Float2 series_of(const float (&coefficients)[Count], Float x) {
    Float value = coefficients[Count - 1], slope = 0.0F;
    for (int index = Count - 2; index >= -1; --index) {
        slope = mul_add(slope, x, value);
        value = mul_add(value, x, index < 0 ? 1.0F : coefficients[index]);
    }
    return {value, slope};
}

/// How far a point's distorted image is from a wanted place, and Newton's step towards that.
struct Mismatch {
    Float squared;
    Float2 step;
};

GRIDLIGHT_LANES Mismatch mismatch_of(const Lens& lens, const Float2& point, const Float2& wanted) {
    const Float x = point.x, y = point.y, squared = dot(point, point);
    const Float2 above = series_of(lens.radial, squared), below = series_of(lens.rational, squared);
    const Float scale = above.x / below.x, slope = 2.0F * (above.y - scale * below.y) / below.x;
    const float p1 = lens.tangential[0], p2 = lens.tangential[1];
    const Float2 lack{wanted.x - (x * scale + 2 * p1 * x * y + p2 * (squared + 2.0F * x * x)),
                      wanted.y - (y * scale + 2 * p2 * x * y + p1 * (squared + 2.0F * y * y))};
    // The Jacobian is symmetric.
    const Float xx = scale + slope * x * x + 2 * p1 * y + 6 * p2 * x,
                yy = scale + slope * y * y + 2 * p2 * x + 6 * p1 * y;
    const Float xy = slope * x * y + 2 * p1 * x + 2 * p2 * y;
    return {dot(lack, lack),
            Float2{yy * lack.x - xy * lack.y, xx * lack.y - xy * lack.x} * (1.0F / (xx * yy - xy * xy))};
}

struct Undistorted {
    Float2 point;
    Mask exists;
};

/// Newton's method from the axis. A step that does not help, or that leaves the model's range, is halved.
GRIDLIGHT_LANES Undistorted undistort(const Lens& lens, const Float2& wanted) {
    constexpr int most_steps = 40;
    constexpr float converged = 0x1p-44F, close_enough = 0x1p-34F;
    const Float size = dot(wanted, wanted);
    Float2 point{0.0F, 0.0F};
    Mismatch best{size, wanted};
    GRIDLIGHT_KEEP_LOOP
    for (int step = 0; step < most_steps && any(best.squared > converged * size); ++step) {
        const Float2 trial = point + best.step;
        const Mismatch found = mismatch_of(lens, trial, wanted);
        const Mask helps = best.squared > converged * size && found.squared < best.squared &&
                           dot(trial, trial) <= lens.most_squared_radius;
        point = select(helps, trial, point);
        best = {select(helps, found.squared, best.squared), select(helps, found.step, best.step * 0.5F)};
    }
    return {point, best.squared <= close_enough * size};
}

/// In the lens's axes, the step along a ray that adds 1 to its depth, or for a fisheye to its distance. It is zero for
/// a place that the lens does not reach.
GRIDLIGHT_LANES Float3 step_through(const Lens& lens, const Float2& on_plane) {
    if (lens.kind == Lens::Kind::orthographic) return {0.0F, 0.0F, 1.0F};
    if (lens.kind == Lens::Kind::pinhole) return {on_plane.x, on_plane.y, 1.0F};
    const auto [point, exists] = undistort(lens, on_plane);
    if (lens.kind == Lens::Kind::distorting) return select(exists, Float3{point.x, point.y, 1.0F}, grey(0.0F));
    const Float angle = greater(square_root(dot(point, point)), 0x1p-20F);
    const Float2 turned = on_circle(angle * (0.5F / pi)), across = point * (turned.y / angle);
    return select(exists, Float3{across.x, across.y, turned.x}, grey(0.0F));
}

/// `place` is in pixels from the image's corner, and `on_lens` within the unit circle. The direction has unit length,
/// or is zero if there is no ray.
GRIDLIGHT_LANES RayLanes camera_ray(const Lens& lens, const Float2& place, const Float2& on_lens) {
    const Float2 on_plane =
        (place - Float2{lens.principal_point.x, lens.principal_point.y}) * Float2{lens.per_pixel.x, lens.per_pixel.y};
    Float3 step = step_through(lens, on_plane), start = grey(0.0F);
    const Mask exists = dot(step, step) > 0.0F;
    if (lens.kind == Lens::Kind::orthographic) start = {on_plane.x, on_plane.y, 0.0F};
    if (lens.aperture_radius > 0) {
        // Rays from all over the lens meet the one from its middle where that is in focus.
        Float3 shift = Float3{on_lens.x, on_lens.y, 0.0F} * lens.aperture_radius;
        if (lens.kind == Lens::Kind::fisheye) shift = Basis(step).to_world(shift);
        step = mul_add(shift, -1 / lens.focus, step);
        start = mul_add(shift, 1 - lens.first_depth / lens.focus, start);
    }
    const Float3 in_world = lens.to_world * step;
    const Float length = select(exists, square_root(dot(in_world, in_world)), 1.0F);
    return {lens.to_world * start + in_lanes(lens.position), in_world * select(exists, 1.0F / length, 0.0F),
            lens.near * length, lens.far * length};
}
